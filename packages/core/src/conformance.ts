/** Named checks that a Selector or a Criterion keeps its contract, for any test runner. */
export type { Check, CheckOptions } from './conformance/check'
export { type CriterionCheckOptions, criterionChecks } from './conformance/criterion'
export { type SelectorCheckOptions, selectorChecks } from './conformance/selector'
