import { inner, range } from '@vs/core/numeric'
import { type Allocate, crossProduct, paddedLength } from '@vs/kernels'
import type { SparseFit } from '../path/fit'
import { byEquation, derivativesAt } from '../path/predictor'
import { designOf, type Problem, restrict } from '../path/problem'
import type { Support } from '../path/refitter'
import { widthOf } from '../solver/design'
import { GramLoss } from '../solver/gram-loss'
import { WorkingSet } from '../solver/working-set'
import { BestSubsets } from './best-subset'
import { SweepOperator } from './sweep-operator'

/** The search takes variables up to so many columns, and none that is wider than so many. */
const MOST_COLUMNS = 1000
const WIDEST = 100
/** No row's weight is below this share of the mean, so that working responses stay finite. */
const LEAST_WEIGHT = 1e-3

/** The least-squares problem that approximates ℓ about a fit, with like noise in each response. */
function linearise(problem: Problem, fit: SparseFit) {
  const { data, likelihood } = problem
  if (!likelihood && data.responses.length === 1)
    return { responses: problem.responses, weights: data.weights }
  const { eta, score, curvature } = derivativesAt(problem, fit)
  const [scores, curvatures] = [byEquation(problem, score), byEquation(problem, curvature)]
  if (!likelihood) {
    const responses = problem.responses.map((y, m) => {
      const noise = Math.sqrt(inner(scores[m], scores[m])) / problem.responseScales[m] || 1
      return y.map((value) => value / noise)
    })
    return { responses, weights: data.weights }
  }
  const largest = curvatures[0].map((_, i) => Math.max(...curvatures.map((each) => each[i])))
  const least = (LEAST_WEIGHT * largest.reduce((a, b) => a + b)) / largest.length
  const weights = largest.map((each) => Math.max(each, least))
  const responses = byEquation(problem, eta).map((column, m) =>
    column.map((value, i) => value - (likelihood.offset?.[i] ?? 0) + scores[m][i] / weights[i]),
  )
  return { responses, weights }
}

/** A search among the first of some variables, on the quadratic approximation of ℓ about a fit. */
export function openSearch(
  problem: Problem,
  offered: Support,
  fit: SparseFit,
  allocate: Allocate,
): BestSubsets {
  let slots = 0
  const pool = offered.filter((g) => {
    const width = widthOf(problem, g)
    const fits = problem.factors[g] === 0 || (width <= WIDEST && slots + width <= MOST_COLUMNS)
    if (fits) slots += width
    return fits
  })
  const { responses, weights } = linearise(problem, fit)
  const design = designOf(restrict(problem, pool))
  const size = slots + responses.length
  const space = allocate(
    WorkingSet.capacity(design, responses.length, slots) +
      GramLoss.capacity(slots, responses.length) +
      2 * size * paddedLength(size),
  )
  const set = new WorkingSet(space, design, responses.length, slots)
  const loss = new GramLoss(space, set, slots)
  set.reset(responses, weights)
  for (const place of pool.keys()) set.add(place)
  loss.refresh()
  const totals = space.matrix(responses.length, responses.length)
  crossProduct(space, set.responses, set.responses, totals)
  const products = space.matrix(size, size)
  for (let j = 0; j < slots; j++) products.column(j).set(loss.gram.column(j))
  for (const m of responses.keys()) {
    products.column(slots + m).set(loss.targets.column(m))
    products.column(slots + m).set(totals.column(m), slots)
    for (let j = 0; j < slots; j++) products.column(j)[slots + m] = loss.targets.column(m)[j]
  }
  const columns = new Map(
    pool.map((g, place) => [g, range(widthOf(problem, g)).map((k) => set.starts[place] + k)]),
  )
  const forced = new Set(pool.filter((g) => problem.factors[g] === 0))
  return new BestSubsets(new SweepOperator(space, products, slots), columns, forced)
}
