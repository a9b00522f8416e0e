/** Named checks that a part keeps its contract, for any test runner. */

export { type BasisCheckOptions, basisChecks } from './conformance/basis'
export type { Check, CheckOptions } from './conformance/check'
export { type CriterionCheckOptions, criterionChecks } from './conformance/criterion'
export { type FamilyCheckOptions, familyChecks } from './conformance/family'
export { type SelectorCheckOptions, selectorChecks } from './conformance/selector'
