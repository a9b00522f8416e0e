import { range } from '@vs/core/numeric'
import { denseDesign } from '@vs/design'
import { correlateColumns, multiply, paddedLength, Workspace } from '@vs/kernels'
import type { PathOptions } from '../path/options'
import { gridOf } from '../path/plan'
import { designOf, type Problem } from '../path/problem'
import { Solver } from '../solver/solver'

/** The table is held three times over, so it must be no larger than this. */
const MOST_CELLS = 20_000_000
/** So many steps of the grid are taken at once while the cap is far off. */
const STRIDE = 4
const NEAR_CAP = 0.7
/** Only the support is wanted, which is right long before the last digits are. */
const TOLERANCE = 1e-6
/** A column with less than this variance in a subsample, or a coefficient this small, is rounding. */
const NEGLIGIBLE = 1e-12

/** The plain lasso on single dense columns, which a subsample changes only in their deviations. */
function isPlain(
  { data, likelihood, limits, columns, factors, intercept }: Problem,
  options: PathOptions,
) {
  const { lambdas, adaptive, penalty, alpha = 1, standardize = true } = options
  const isLasso = !lambdas && !adaptive && !penalty && alpha === 1 && standardize && intercept
  const isSimple = !likelihood && !limits && !data.sparse && data.responses.length === 1
  return (
    isLasso &&
    isSimple &&
    columns.length === factors.length &&
    data.rowCount * columns.length <= MOST_CELLS
  )
}

/**
 * The last support under `maxVariables` for any subsample, if the problem is plain enough that one
 * solver can serve them all. A subsample is then only weights of 0 and 1, and its deviations only
 * penalty factors, so that nothing is copied, standardised or sketched again.
 */
export function cappedSubsamples(problem: Problem, options: PathOptions) {
  const { maxVariables: most } = options
  if (most === undefined || !isPlain(problem, options)) return undefined
  const { data, terms, responses } = problem
  const whole = designOf(problem)
  const { rows, columns } = whole
  const nameOf = (j: number) => terms.list[problem.columns[j]].predictor
  // Columns that a subsample makes equal tie, and the first by name should win.
  const order = range(columns).sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1))
  const factors = Float64Array.from(order, (j) => whole.factors[j])
  const given = factors.slice()
  const read = denseDesign(rows, columns, (_, j, out) => out.set(x.column(j)))
  const space = new Workspace(
    Solver.capacity(read, 1) + 2 * paddedLength(rows) * (columns + 1) + 2 * paddedLength(columns),
  )
  const [x, squares] = [space.matrix(rows, columns), space.matrix(rows, columns)]
  for (const [place, j] of order.entries()) {
    whole.read(space, j, x.column(place), 0)
    multiply(space, x.column(place), x.column(place), squares.column(place))
  }
  const [means, moments] = [space.vector(columns), space.vector(columns)]
  const weights = new Float64Array(rows)
  const solver = new Solver(space, { ...whole, ...read, factors }, 1, problem.penalty)
  const { set } = solver

  function support(): number[] {
    const least = NEGLIGIBLE * Math.sqrt(set.totalSquares)
    return range(set.blocks)
      .filter((block) => set.lengths[block] > least)
      .map((block) => set.variables[block])
  }

  return (taken: ArrayLike<number>): string[] | undefined => {
    weights.fill(0)
    for (let i = 0; i < taken.length; i++) weights[taken[i]] = data.weights?.[taken[i]] ?? 1
    solver.reset(responses, weights)
    correlateColumns(space, x, columns, set.weights, means)
    correlateColumns(space, squares, columns, set.weights, moments)
    for (let j = 0; j < columns; j++)
      factors[j] = given[j] * Math.sqrt(Math.max(NEGLIGIBLE, moments[j] - means[j] * means[j]))
    solver.followFactors()
    const lambdas = gridOf(taken.length, columns, solver.largestScore(), options)
    let best = support()
    if (set.totalSquares === 0 || best.length > most) return undefined
    for (let [k, stride] = [0, STRIDE]; stride >= 1 && k < lambdas.length - 1; ) {
      const next = Math.min(k + stride, lambdas.length - 1)
      solver.solve(lambdas[next], options.tolerance ?? TOLERANCE)
      const found = support()
      if (found.length <= most) [k, best] = [next, found]
      if (found.length > most || (stride > 1 && found.length > NEAR_CAP * most)) stride >>= 1
    }
    return best.map((place) => nameOf(order[place]))
  }
}
