import { createRandom, type Dataset, fromXY } from '@vs/core'
import { crossProduct, dot, rescale, subtractProduct, Workspace } from '@vs/kernels'

export interface Shape {
  readonly rows: number
  readonly columns: number
  readonly correlation: number
}

/** For each λ, the columns with a coefficient, and those coefficients. */
export type SparsePath = readonly { active: readonly number[]; values: readonly number[] }[]

export function standardise(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, value) => sum + value) / values.length
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length
  return values.map((value) => (value - mean) / Math.sqrt(variance))
}

/**
 * Equicorrelated normal columns, b_j = (−1)^j exp(−(j − 1)/10), and noise a third the size of the
 * signal. All is standardised, so that every solver has the same objective.
 */
export function simulate({ rows, columns, correlation }: Shape, seed = 1): Dataset {
  const { normal } = createRandom(seed, 'lasso', rows, columns)
  const common = new Float64Array(rows).map(normal)
  const [shared, own] = [Math.sqrt(correlation), Math.sqrt(1 - correlation)]
  const x = Array.from({ length: columns }, () =>
    standardise(common.map((z) => shared * z + own * normal())),
  )
  const b = x.slice(0, 400).map((_, j) => (-1) ** (j + 1) * Math.exp(-j / 10))
  const signal = common.map((_, i) => b.reduce((sum, value, j) => sum + value * x[j][i], 0))
  const y = standardise(standardise(signal).map((value) => value + normal() / 3))
  return fromXY(Object.fromEntries(x.map((values, j) => [`x${j + 1}`, values])), y)
}

/** Measures any solver's path by the textbook duality gap over the objective, at its worst. */
export function gapMeter(
  { rowCount: n, predictors, responses }: Dataset,
  lambdas: readonly number[],
) {
  const p = predictors.length
  const space = new Workspace((n + 1) * (p + lambdas.length + 1) + (p + 1) * (lambdas.length + 1))
  const x = space.matrix(n, p)
  for (const [j, { values }] of predictors.entries()) x.column(j).set(values)
  const [y, b] = [space.copy(responses[0].values), space.vector(p)]
  const [residuals, pulls] = [space.matrix(n, lambdas.length), space.matrix(p, lambdas.length)]
  return (path: SparsePath): number => {
    if (path.length < lambdas.length) return Infinity
    path.forEach(({ active, values }, k) => {
      b.fill(0)
      for (const [i, j] of active.entries()) b[j] = values[i]
      residuals.column(k).set(y)
      subtractProduct(space, x, p, b, residuals.column(k))
    })
    crossProduct(space, x, residuals, pulls)
    const gaps = path.map(({ values }, k) => {
      const r = residuals.column(k)
      const size = values.reduce((sum, value) => sum + Math.abs(value), 0)
      const primal = dot(space, r, r) / (2 * n) + lambdas[k] * size
      const largest = pulls.column(k).reduce((most, pull) => Math.max(most, Math.abs(pull)), 0)
      rescale(space, r, 0, Math.min(1, (n * lambdas[k]) / largest))
      return 1 - (dot(space, r, y) - dot(space, r, r) / 2) / n / primal
    })
    return Math.max(0, ...gaps)
  }
}
