import { clamp, inner, sum } from '@vs/core/numeric'

const NEAREST_TO_ONE = 1 - 1e-4
const POINTS_PER_LAG = 8
const MOST_LAGS = 30

/** An autoregression, at each order up to its own: the first points of a series have fewer lags. */
export type Autoregression = readonly {
  /** φ₁, φ₂, … */
  readonly coefficients: readonly number[]
  /** Of an innovation. */
  readonly deviation: number
}[]

/** Burg's method on centred series that share one law, at the order of least AIC. */
export function fitAutoregression(series: readonly Float64Array[]): Autoregression {
  const { length } = series[0]
  let forward = series.map((values) => values.slice())
  let backward = series.map((values) => values.slice())
  let variance = sum(series.map((values) => inner(values, values))) / (length * series.length)
  const orders = [{ coefficients: [] as number[], deviation: Math.sqrt(variance) }]
  let best = { order: 0, cost: length * Math.log(variance) }
  for (let order = 1; order <= Math.min(MOST_LAGS, length / POINTS_PER_LAG); order++) {
    forward = forward.map((values) => values.subarray(1))
    backward = backward.map((values) => values.subarray(0, -1))
    const cross = sum(forward.map((values, s) => inner(values, backward[s])))
    const squares = sum([...forward, ...backward].map((values) => inner(values, values)))
    const estimate = (2 * cross) / squares || 0
    // Kendall's bias. Left in, it would leave a random walk part of its drift.
    const bias = order === 1 ? (1 + 3 * estimate) / length : 0
    const partial = clamp(estimate + bias, -NEAREST_TO_ONE, NEAREST_TO_ONE)
    forward.forEach((values, s) => {
      for (let t = 0; t < values.length; t++) {
        const ahead = values[t]
        values[t] -= partial * backward[s][t]
        backward[s][t] -= partial * ahead
      }
    })
    const before = orders[order - 1].coefficients
    const coefficients = [...before.map((phi, k) => phi - partial * before[order - 2 - k]), partial]
    variance *= 1 - Math.min(estimate ** 2, NEAREST_TO_ONE)
    orders.push({ coefficients, deviation: Math.sqrt(variance) })
    const cost = length * Math.log(variance) + 2 * order
    if (cost < best.cost) best = { order, cost }
  }
  return orders.slice(0, best.order + 1)
}

/** The standardised innovations of a series, or that filter's transpose. */
export function innovations(model: Autoregression, series: Float64Array, transposed = false) {
  const out = new Float64Array(series.length)
  for (let t = 0; t < series.length; t++) {
    const { coefficients, deviation } = model[Math.min(t, model.length - 1)]
    for (let lag = 0; lag <= coefficients.length; lag++) {
      const weight = (lag === 0 ? 1 : -coefficients[lag - 1]) / deviation
      if (transposed) out[t - lag] += weight * series[t]
      else out[t] += weight * series[t - lag]
    }
  }
  return out
}
