export {
  type LassoProblem,
  type LassoSolution,
  type LassoSolver,
  type LassoSolverOptions,
  lassoSolver,
  lassoSolverCapacity,
} from './matrix-solver'
export { ElasticNet, type Penalty } from './penalty'
