import { inner, range } from '@vs/core/numeric'
import type { Study } from '../../data/study'
import { type Block, crossMoments } from '../../em/block'
import { choleskyOf, type Square } from '../../em/square'
import { addScaled, zeros } from '../../numbers'
import { eigenpairs } from './axes'
import { boundedVariance, precisionOf } from './covariance'
import type { Covariance } from './form'

/**
 * Projects fitted values on their leading directions in the metric Σ⁻¹. They come in orthonormal
 * coordinates, one row for each slope's column and one entry for each response.
 */
function truncate(fitted: number[][], covariance: Covariance, rank: number) {
  const precision = precisionOf(covariance)
  const whitened = fitted.map((row) => precision.times(row))
  const pairs = eigenpairs(fitted.map((row) => whitened.map((other) => inner(row, other))))
  const kept = fitted.map((row) => zeros(row.length))
  for (const { vector } of pairs.slice(0, rank)) {
    const loading = zeros(covariance.variances.length)
    for (const [j, row] of fitted.entries()) addScaled(vector[j], row, loading)
    for (const [j, row] of kept.entries()) addScaled(vector[j], loading, row)
  }
  return { kept, rankGains: pairs.map(({ value }) => value / 2) }
}

/** Lasso-Rank's regressions in one group, with slopes of at most this rank, and the ℓ that each rank is worth. */
export function reducedRankFit(
  study: Study,
  { equations }: Block,
  gram: Square,
  rank: number,
  previous?: Covariance,
) {
  const [{ positions, leastPivots }] = equations
  const decomposition = choleskyOf(gram, positions, leastPivots)
  const projections = equations.map((each) => decomposition.forward(crossMoments(gram, each)))
  const variances = equations.map(({ responsePosition }, m) => {
    const squares =
      gram.entries[responsePosition * (gram.size + 1)] - inner(projections[m], projections[m])
    return boundedVariance(squares / gram.entries[0], study.responses[m])
  })
  // The intercept comes first, so the later coordinates are those of the centred fitted values.
  const slopes = range(positions.length).slice(Number(study.intercept))
  const fitted = slopes.map((j) => projections.map((projection) => projection[j]))
  const { kept, rankGains } = truncate(fitted, previous ?? { variances, loadings: [] }, rank)
  const coefficients = projections.map((projection, m) => {
    for (const [index, j] of slopes.entries()) projection[j] = kept[index][m]
    return decomposition.backward(projection)
  })
  return { coefficients, rankGains }
}
