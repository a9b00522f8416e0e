import type { Task } from '@vs/core'
import { foldTask } from './choose/cross-validation'
import { lasso } from './choose/selector'

export type { CrossValidation } from './choose/cross-validation'
export type { LassoOptions, LassoSelection, LassoSelector } from './choose/selector'
export { denseCoefficients, entryOrder, standardizedEffects } from './path/effects'
export type { SparseFit } from './path/fit'
export { type LassoModel, modelOf, predictLasso } from './path/model'
export type { PathOptions } from './path/options'
export { type LassoPath, lassoPath, type PathStep } from './path/path'
export type { LassoInput } from './path/problem'
export { type Term, termName } from './path/terms'
export { ElasticNet, type Penalty } from './penalties/penalty'
export {
  type LassoProblem,
  type LassoSolution,
  type LassoSolver,
  type LassoSolverOptions,
  lassoSolver,
  lassoSolverCapacity,
} from './solver/matrix-solver'
export { pathViews } from './views'
export { lasso }

export const selectors = { lasso }
export const tasks: readonly Task[] = [foldTask]
