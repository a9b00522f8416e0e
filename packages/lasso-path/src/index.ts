import type { Task } from '@vs/core'
import { foldTask } from './choose/fold-task'
import { lasso } from './choose/selector'

export { bases, coefficientTable, crossValidate, families, loadModel, predict } from '@vs/models'
export type { CrossValidation } from './choose/cross-validation'
export type { LassoSelection } from './choose/describe'
export type { LassoSelector } from './choose/selector'
export type { LassoOptions } from './choose/selector-options'
export { denseCoefficients, entryOrder, standardizedEffects } from './path/effects'
export type { SparseFit } from './path/fit'
export { type LassoModel, modelOf } from './path/model'
export type { PathOptions } from './path/options'
export { lassoPath } from './path/path'
export { prepareForLasso } from './path/prepare'
export type { LassoPath, PathStep } from './path/result'
export { type Term, termName } from './path/terms'
export { type PenaltyInput, penalties } from './penalties/catalog'
export { penaltyChecks } from './penalties/checks'
export { type ConcaveOptions, mcp, scad } from './penalties/concave'
export { ElasticNet } from './penalties/elastic-net'
export type { Penalty } from './penalties/penalty'
export {
  type LassoProblem,
  type LassoSolution,
  type LassoSolver,
  type LassoSolverOptions,
  lassoSolver,
  lassoSolverCapacity,
} from './solver/matrix-solver'
export { pathViews } from './views/path'
export { lasso }

export const selectors = { lasso }
export const tasks: readonly Task[] = [foldTask]
