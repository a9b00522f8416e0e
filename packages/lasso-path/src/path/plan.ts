import type { Allocate } from '@vs/kernels'
import { ElasticNet } from '../penalties/elastic-net'
import type { Penalty } from '../penalties/penalty'
import { gramSlots } from '../solver/descent'
import { ProximalNewton } from '../solver/proximal-newton'
import { type PathSolver, Solver } from '../solver/solver'
import type { PathOptions } from './options'
import { designOf, type Problem } from './problem'

const DEFAULT_COUNT = 100
const TALL_RATIO = 1e-4
const WIDE_RATIO = 1e-2
/** A leap down to a λ is taken in strides of this ratio, which keep the working set small. */
const STRIDE = 0.3
const MOST_STRIDES = 8
/** Under a concave penalty the strides decide which local minimum is found, so they are short. */
const CONCAVE_STRIDE = 0.9
const MOST_CONCAVE_STRIDES = 100
const STRIDE_TOLERANCE = 1e-3
/** So few columns cost less to multiply out than to screen. */
const FEW_COLUMNS = 50
/** The adaptive penalty counts a pilot estimate of zero as this share of the largest. */
const LEAST_PILOT = 1e-12
const PILOT_TOLERANCE = 1e-11

export function openSolver(problem: Problem, isDense: boolean, allocate: Allocate): PathSolver {
  const { data, responses, responseScales, penalty, likelihood } = problem
  const design = designOf(problem)
  const { rows, columns, entries } = design
  const width = responseScales.length
  const isFixed = !likelihood && penalty.conjugate !== undefined && entries === rows * columns
  const isStreamed = isDense && isFixed && gramSlots(design) === columns
  const extra = likelihood ? ProximalNewton.capacity(rows, width) : 0
  const space = allocate(Solver.capacity(design, width, isStreamed) + extra)
  const solver = new Solver(space, design, width, penalty, isStreamed)
  if (likelihood) return new ProximalNewton(space, solver, likelihood)
  solver.reset(responses, data.weights)
  return solver
}

export const isTall = ({ data, columns }: Problem) => data.rowCount >= 2 * columns.length

/** Whether so many columns are likely to enter that it pays to take all their products at once. */
export function isDense(problem: Problem, options: PathOptions): boolean {
  const { lambdas, lambdaRatio = 0, maxVariables = Infinity } = options
  const width = problem.columns.length
  const [least, most] = lambdas
    ? [Math.min, Math.max].map((pick) => lambdas.reduce((a, b) => pick(a, b)))
    : [lambdaRatio, 1]
  const isDeep = least <= WIDE_RATIO * most && width <= 2 * maxVariables
  return isTall(problem) && (isDeep || width <= FEW_COLUMNS)
}

export function gridOf(
  rows: number,
  columns: number,
  largest: number,
  options: PathOptions,
): number[] {
  const isWide = columns > rows
  const { lambdaCount = DEFAULT_COUNT, lambdaRatio = isWide ? WIDE_RATIO : TALL_RATIO } = options
  if (largest === 0) return [0]
  return Array.from(
    { length: lambdaCount },
    (_, i) => largest * lambdaRatio ** (i && i / (lambdaCount - 1)),
  )
}

export function approach(solver: PathSolver, penalty: Penalty, from: number, to: number): void {
  const [stride, most] = penalty.conjugate
    ? [STRIDE, MOST_STRIDES]
    : [CONCAVE_STRIDE, MOST_CONCAVE_STRIDES]
  for (
    let i = 0, lambda = from * stride;
    to > 0 && i < most && lambda > to;
    i++, lambda *= stride
  ) {
    solver.solve(lambda, STRIDE_TOLERANCE)
  }
}

/** Divides the factors by a pilot's sizes: no penalty if the rows allow, otherwise a loose lasso. */
export function adapt(problem: Problem, power: number, allocate: Allocate): Problem {
  const penalty = new ElasticNet()
  const solver = openSolver({ ...problem, penalty }, isTall(problem), allocate)
  const largest = solver.largestScore()
  const lambda = isTall(problem) ? 0 : WIDE_RATIO * largest
  approach(solver, penalty, largest, lambda)
  solver.solve(lambda, PILOT_TOLERANCE)
  const { set } = solver
  const sizes = new Float64Array(problem.factors.length)
  for (let block = 0; block < set.blocks; block++) sizes[set.variables[block]] = set.lengths[block]
  const most = sizes.reduce((a, b) => Math.max(a, b), 0) || 1
  const factors = problem.factors.map(
    (factor, g) => factor / Math.max(sizes[g] / most, LEAST_PILOT) ** power,
  )
  return { ...problem, factors }
}
