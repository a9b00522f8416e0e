import type { Feature } from './features'

/** One linear predictor, in terms of Features. */
export interface Equation {
  readonly intercept: number
  readonly slopes: ReadonlyMap<Feature, number>
}

/** A fit of one response: an Equation for each of a row's η, and those η, offset included. */
export interface Estimate {
  readonly equations: readonly Equation[]
  readonly eta: Float64Array
}

/** Writes the Equations' η on some of a table's rows. */
export function writeEtas(
  equations: readonly Equation[],
  rows: Int32Array,
  offset: Float64Array | undefined,
  eta: Float64Array,
): void {
  const length = eta.length / equations.length
  equations.forEach(({ intercept, slopes }, k) => {
    const own = eta.subarray(k * length, (k + 1) * length)
    for (const row of rows) own[row] = intercept + (offset?.[row] ?? 0)
    for (const [{ values }, slope] of slopes) addOnRows(slope, values, rows, own)
  })
}

function addOnRows(factor: number, values: Float64Array, rows: Int32Array, out: Float64Array) {
  for (let i = 0; i < rows.length; i++) out[rows[i]] += factor * values[rows[i]]
}

export function addMultiple(factor: number, values: Float64Array, out: Float64Array): void {
  for (let row = 0; row < out.length; row++) out[row] += factor * values[row]
}

export function mixEtas(etas: readonly Float64Array[], weights: readonly number[]): Float64Array {
  const mixed = new Float64Array(etas[0].length)
  for (const [l, eta] of etas.entries()) addMultiple(weights[l], eta, mixed)
  return mixed
}

/** The weighted mean of several fits of one response. */
export function mixEstimates(estimates: readonly Estimate[], weights: readonly number[]): Estimate {
  const equations = estimates[0].equations.map((_, k) => {
    const slopes = new Map<Feature, number>()
    let intercept = 0
    for (const [l, { equations }] of estimates.entries()) {
      intercept += weights[l] * equations[k].intercept
      for (const [feature, slope] of equations[k].slopes)
        slopes.set(feature, (slopes.get(feature) ?? 0) + weights[l] * slope)
    }
    return { intercept, slopes }
  })
  return {
    equations,
    eta: mixEtas(
      estimates.map(({ eta }) => eta),
      weights,
    ),
  }
}
