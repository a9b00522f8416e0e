import { range, sum } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import { EigenvalueDecomposition } from 'ml-matrix'
import type { Frame } from '../../data/frame'
import { gramOf } from '../../em/normal-equations'

/** Eigenvalues from the largest, with their vectors. */
export function eigenpairs(symmetric: number[][]): { value: number; vector: number[] }[] {
  if (symmetric.length === 0) return []
  const decomposition = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true })
  return decomposition.realEigenvalues
    .map((value, index) => ({ value, vector: decomposition.eigenvectorMatrix.getColumn(index) }))
    .reverse()
}

/** The eigenpairs of the correlations of residuals, pooled over the groups. A vector applies to them unscaled. */
export function principalAxes(
  frame: Frame,
  groups: readonly { readonly weights: Vector; readonly columns: readonly Vector[] }[],
) {
  const grams = groups.map(({ weights, columns }) => gramOf(frame, weights, columns))
  const all = range(grams[0].size)
  const product = (i: number, j: number) =>
    sum(grams.map(({ entries, size }) => entries[i * size + j]))
  const scales = all.map((m) => (product(m, m) > 0 ? 1 / Math.sqrt(product(m, m)) : 0))
  return eigenpairs(all.map((i) => all.map((j) => product(i, j) * scales[i] * scales[j]))).map(
    ({ value, vector }) => ({ value, vector: vector.map((each, m) => each * scales[m]) }),
  )
}
