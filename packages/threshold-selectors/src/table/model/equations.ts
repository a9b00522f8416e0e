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

export function toEstimate(
  equations: readonly Equation[],
  rows: number,
  offset?: Float64Array,
): Estimate {
  const eta = new Float64Array(rows * equations.length)
  equations.forEach(({ intercept, slopes }, k) => {
    const own = eta.subarray(k * rows, (k + 1) * rows).fill(intercept)
    if (offset) addMultiple(1, offset, own)
    for (const [{ values }, slope] of slopes) addMultiple(slope, values, own)
  })
  return { equations, eta }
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
