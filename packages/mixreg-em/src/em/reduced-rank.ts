import { inner, range } from '@vs/core/numeric'
import { EigenvalueDecomposition } from 'ml-matrix'
import type { Frame } from '../data/frame'
import { addScaled, zeros } from '../numbers'
import { blockOf, crossMoments, decompose, gramOf, scatterOf } from './block'
import type { ComponentModel, Covariance, Structure } from './component'
import { boundedVariance, fitCovariance, precisionOf } from './covariance'

/** Eigenvalues from the largest, with their vectors. */
function eigenpairs(symmetric: number[][]): { value: number; vector: number[] }[] {
  if (symmetric.length === 0) return []
  const decomposition = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true })
  return decomposition.realEigenvalues
    .map((value, index) => ({ value, vector: decomposition.eigenvectorMatrix.getColumn(index) }))
    .reverse()
}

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

/** Lasso-Rank's model: every response on the same predictors, with slopes of rank at most r_k. */
export function reducedRankModel(
  frame: Frame,
  structure: Structure,
  ranks: readonly number[],
): ComponentModel {
  const { responses, intercept } = frame.study
  const block = blockOf(frame, structure, range(responses.length))
  const { equations } = block
  const { columns } = equations[0]
  // The intercept comes first, so the later coordinates are those of the centred fitted values.
  const slopes = range(columns.length).slice(Number(intercept))
  return {
    fit(weights, previous, group) {
      const gram = gramOf(frame, block, weights)
      const decomposition = decompose(gram, equations[0])
      const projections = equations.map((each) => decomposition.forward(crossMoments(gram, each)))
      const freeVariances = equations.map(({ responsePosition }, m) => {
        const total = gram.entries[responsePosition * (gram.size + 1)]
        const variance = (total - inner(projections[m], projections[m])) / gram.entries[0]
        return boundedVariance(variance, responses[m])
      })
      const { kept, rankGains } = truncate(
        slopes.map((j) => projections.map((projection) => projection[j])),
        previous ?? { variances: freeVariances, loadings: [] },
        ranks[group],
      )
      const regressions = projections.map((projection, m) => {
        for (const [index, j] of slopes.entries()) projection[j] = kept[index][m]
        return { columns, coefficients: decomposition.backward(projection) }
      })
      const scatter = scatterOf(gram, equations, regressions)
      const covariance = fitCovariance(scatter, structure.noise.factors, previous, responses)
      return { regressions, ...covariance, degrees: [], rankGains }
    },
  }
}
