import type { Task } from '@vs/core'
import { foldTask } from './cross-validation'
import { lasso } from './selector'

export type { CrossValidation } from './cross-validation'
export { denseCoefficients, entryOrder, standardizedEffects } from './effects'
export { type Term, termName } from './encoding'
export type { SparseFit } from './fit'
export {
  type LassoProblem,
  type LassoSolution,
  type LassoSolver,
  type LassoSolverOptions,
  lassoSolver,
  lassoSolverCapacity,
} from './matrix-solver'
export { type LassoModel, modelOf, predictLasso } from './model'
export type { PathOptions } from './options'
export { type LassoPath, lassoPath, type PathStep } from './path'
export { ElasticNet, type Penalty } from './penalty'
export type { LassoInput } from './problem'
export type { LassoOptions, LassoSelection, LassoSelector } from './selector'
export { pathViews } from './views'
export { lasso }

export const selectors = { lasso }
export const tasks: readonly Task[] = [foldTask]
