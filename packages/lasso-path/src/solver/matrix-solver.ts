import { checkNumber, InputError } from '@vs/core'
import { denseDesign } from '@vs/design'
import type { Matrix, Workspace } from '@vs/kernels'
import { ElasticNet } from '../penalties/elastic-net'
import type { Penalty } from '../penalties/penalty'
import { type GroupedDesign, rowsOf } from './design'
import { DEFAULT_TOLERANCE, Solver } from './solver'

export interface LassoSolverOptions {
  /** The sizes of the runs of columns that enter together. By default each column is alone. */
  readonly groups?: ArrayLike<number>
  /** v, one for each group: by default the root of its size. 0 forces it in. */
  readonly penaltyFactors?: ArrayLike<number>
  /** By default true. */
  readonly intercept?: boolean
  /** By default the lasso's. */
  readonly penalty?: Penalty
}

export interface WeightedResponse {
  readonly response: ArrayLike<number>
  readonly weights?: ArrayLike<number>
}

export interface LassoProblem extends WeightedResponse {
  readonly lambda: number
  /** A coefficient for each column, to start from. */
  readonly start?: ArrayLike<number>
  /** The duality gap over the objective at which to stop. */
  readonly tolerance?: number
}

export interface LassoSolution {
  readonly coefficients: Float64Array
  readonly intercept: number
  /** The duality gap over the objective. */
  readonly gap: number
  readonly converged: boolean
  /** Σ w·r² / Σ w */
  readonly meanSquare: number
}

export interface LassoSolver {
  solve(problem: LassoProblem): LassoSolution
  /** The smallest λ at which only the forced columns are in. */
  largestLambda(data: WeightedResponse): number
}

/** What `lassoSolver` takes of a Workspace, beyond x itself. Most of it is never touched. */
export const lassoSolverCapacity = (rows: number, columns: number) =>
  Solver.capacity(
    denseDesign(rows, columns, () => {}),
    1,
  )

function designOf(x: Matrix, options: LassoSolverOptions): GroupedDesign {
  const sizes = Array.from(options.groups ?? new Int32Array(x.columns).fill(1))
  const starts = [0]
  for (const size of sizes) {
    starts.push(starts[starts.length - 1] + checkNumber('groups', size, { integer: true, min: 1 }))
  }
  if (starts[sizes.length] !== x.columns) {
    throw new InputError(`groups covers ${starts[sizes.length]} columns; x has ${x.columns}.`)
  }
  const factors = Float64Array.from(options.penaltyFactors ?? sizes.map(Math.sqrt))
  checkLength('penaltyFactors', factors, sizes.length)
  for (const factor of factors) checkNumber('penaltyFactors', factor, { min: 0 })
  return {
    ...denseDesign(x.rows, x.columns, (_, column, out, firstRow) =>
      out.set(rowsOf(x.column(column), firstRow, out.length)),
    ),
    starts: Int32Array.from(starts),
    factors,
    intercept: options.intercept ?? true,
  }
}

function checkLength(name: string, values: ArrayLike<number> | undefined, length: number): void {
  if (values && values.length !== length) {
    throw new InputError(`${name} must have ${length} entries; it has ${values.length}.`)
  }
}

/**
 * A solver for many problems on one x, which must not change afterwards. Each minimises
 * Σ w(y − a − xb)² / (2 Σ w) + λ Σ v‖b_g‖ over a and b, with the columns as they are.
 */
export function lassoSolver(
  space: Workspace,
  x: Matrix,
  options: LassoSolverOptions = {},
): LassoSolver {
  const { penalty = new ElasticNet() } = options
  const design = designOf(x, options)
  const solver = new Solver(space, design, 1, penalty)
  const { set } = solver
  const reset = ({ response, weights }: WeightedResponse, start?: ArrayLike<number>) => {
    checkLength('response', response, x.rows)
    checkLength('weights', weights, x.rows)
    checkLength('start', start, x.columns)
    solver.reset([response], weights, start)
    if (!Number.isFinite(set.totalSquares)) throw new InputError('The response is not finite.')
  }
  return {
    largestLambda(data) {
      reset(data)
      return solver.largestScore() / penalty.slope(0, 1)
    },
    solve(problem) {
      const { lambda, tolerance = DEFAULT_TOLERANCE } = problem
      reset(problem, problem.start)
      const gap = solver.solve(checkNumber('lambda', lambda, { min: 0 }), tolerance)
      const coefficients = new Float64Array(x.columns)
      for (let block = 0; block < set.blocks; block++) {
        const offset = design.starts[set.variables[block]] - set.starts[block]
        for (let slot = set.starts[block]; slot < set.starts[block + 1]; slot++) {
          coefficients[offset + slot] = set.coefficients.values[slot]
        }
      }
      const meanSquare = 2 * solver.descent.loss.value()
      return {
        coefficients,
        intercept: set.intercept(0),
        gap,
        converged: gap <= tolerance,
        meanSquare,
      }
    },
  }
}
