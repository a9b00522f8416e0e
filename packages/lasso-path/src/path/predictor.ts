import type { Dataset } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { paddedLength } from '@vs/kernels'
import { withMemory } from '../solver/memory'
import type { SparseFit } from './fit'
import type { Problem } from './problem'
import { designMaker } from './term-design'

/** Residual variances are floored at this share of a response's, so that all exact fits tie. */
export const EXACT = 1e-10

/**
 * Visits η for each fit, on the problem's own rows or on others. It has a column for each equation,
 * end to end, includes the offset, and is good only during the visit.
 */
export function mapPredictors<Result>(
  problem: Problem,
  fits: readonly SparseFit[],
  visit: (eta: Float64Array, index: number) => Result,
  data: Dataset = problem.data,
): Result[] {
  const { rowCount: rows, offset } = data
  const slots = new Int32Array(problem.terms.list.length).fill(-1)
  const used: number[] = []
  for (const { active } of fits)
    for (const term of active) if (slots[term] < 0) slots[term] = used.push(term) - 1
  const makeDesign = data === problem.data ? problem.makeDesign : designMaker(problem.terms, data)
  const design = makeDesign(Int32Array.from(used), true)
  return withMemory((allocate) => {
    const space = allocate(
      design.subsetCapacity(used.length) + 2 * paddedLength(rows) + paddedLength(used.length),
    )
    const weights = space.vector(rows).fill(1)
    const weighting = { weights, rootWeights: weights, totalWeight: rows, isCentred: false }
    const subset = design.subset(space, used.length, weighting)
    for (let slot = 0; slot < used.length; slot++) subset.load(slot, slot)
    const [b, column] = [space.vector(used.length), space.vector(rows)]
    const eta = new Float64Array(rows * problem.responseScales.length)
    return fits.map(({ active, coefficients, intercepts }, index) => {
      for (const [m, values] of coefficients.entries()) {
        b.fill(0)
        for (let i = 0; i < active.length; i++) b[slots[active[i]]] = -values[i]
        column.fill(intercepts[m])
        for (let row = 0; offset && row < rows; row++) column[row] += offset.values[row]
        subset.subtract(used.length, b, column)
        eta.set(column, m * rows)
      }
      return visit(eta, index)
    })
  })
}

export const predictorOf = (problem: Problem, fit: SparseFit, data?: Dataset) =>
  mapPredictors(problem, [fit], (eta) => eta, data)[0]

/** For each response, the weighted mean of its squared residuals. */
export function meanSquares(
  { responses, rowCount, weights }: Dataset,
  eta: Float64Array,
): number[] {
  const total = weights ? sum(weights) : rowCount
  return responses.map(({ values }, m) => {
    let squares = 0
    for (let i = 0; i < rowCount; i++)
      squares += (weights ? weights[i] : 1) * (values[i] - eta[m * rowCount + i]) ** 2
    return squares / total
  })
}

/** ℓ of each fit. Under least squares, each response has its own best variance. */
export function logLikelihoodsOf(problem: Problem, fits: readonly SparseFit[]): number[] {
  const { data, likelihood, responseSpreads } = problem
  const size = data.weights ? sum(data.weights) : data.rowCount
  return mapPredictors(problem, fits, (eta, k) => {
    if (likelihood)
      return likelihood.family.expand(likelihood.observations, eta, fits[k].shape ?? [])
    const variances = meanSquares(data, eta).map(
      (each, m) => each + EXACT * responseSpreads[m] ** 2,
    )
    return (-size / 2) * sum(variances.map((variance) => 1 + Math.log(2 * Math.PI * variance)))
  })
}

/** The score and the curvature of ℓ in each row at a fit. Least squares has unit variance. */
export function derivativesAt(problem: Problem, fit: SparseFit) {
  const { data, likelihood } = problem
  const { rowCount, weights, responses } = data
  const eta = predictorOf(problem, fit)
  const [score, curvature] = [new Float64Array(eta.length), new Float64Array(eta.length)]
  likelihood?.family.expand(likelihood.observations, eta, fit.shape ?? [], { score, curvature })
  for (let m = 0, at = 0; !likelihood && m < responses.length; m++) {
    for (let i = 0; i < rowCount; i++, at++) {
      curvature[at] = weights ? weights[i] : 1
      score[at] = curvature[at] * (responses[m].values[i] - eta[at])
    }
  }
  return { eta, score, curvature }
}

/** Values laid out as η is, cut into a column for each equation. */
export const byEquation = ({ data: { rowCount }, responseScales }: Problem, values: Float64Array) =>
  responseScales.map((_, m) => values.subarray(m * rowCount, (m + 1) * rowCount))
