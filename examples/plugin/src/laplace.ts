import { componentOf } from '@vs/mixreg-em'

/** Residuals below this share of the scale weigh alike, so that no weight is infinite. */
const SMOOTHING = 1e-6
const REWEIGHTINGS = 3

/** The weighted mean of |y − η|, which is the likeliest scale b. */
function meanDeviation(y: Float64Array, eta: Float64Array, weights: Float64Array): number {
  const total = weights.reduce((sum, weight) => sum + weight)
  return y.reduce((sum, value, row) => sum + weights[row] * Math.abs(value - eta[row]), 0) / total
}

/** Groups with Laplace noise, of density exp(−|y − η|/b) / 2b. Each is a median regression. */
export function laplace() {
  return componentOf({
    name: 'laplace',
    dimension: 1,
    logDensity: (y, eta, [scale]) => -Math.abs(y - eta) / scale - Math.log(2 * scale),
    cdf(y, eta, [scale]) {
      const tail = Math.exp(-Math.abs(y - eta) / scale) / 2
      return y < eta ? tail : 1 - tail
    },
    fit({ y, weights, previous, regress }) {
      let eta = previous?.eta ?? regress(weights)
      // Least squares with weights 1/|residual| never raises the sum of absolute residuals.
      for (let step = 0; step < REWEIGHTINGS; step++) {
        const scale = meanDeviation(y, eta, weights) || 1
        const distances = y.map((value, row) => Math.abs(value - eta[row]) / scale)
        eta = regress(weights.map((weight, row) => weight / Math.max(distances[row], SMOOTHING)))
      }
      return [meanDeviation(y, eta, weights)]
    },
  })
}
