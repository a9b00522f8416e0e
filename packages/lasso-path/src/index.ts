export type { Term } from './encoding'
export type { SparseFit } from './fit'
export {
  type LassoProblem,
  type LassoSolution,
  type LassoSolver,
  type LassoSolverOptions,
  lassoSolver,
  lassoSolverCapacity,
} from './matrix-solver'
export type { PathOptions } from './options'
export { denseCoefficients, type LassoPath, lassoPath, type PathStep } from './path'
export { ElasticNet, type Penalty } from './penalty'
export type { LassoInput } from './problem'
