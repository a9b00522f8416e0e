import { checkOptionNames, createSpec, type Family, type Observations } from '@vs/core'
import { meanOf, sum } from '@vs/core/numeric'
import { normalTail } from '@vs/core/tails'
import { checkNumeric, checkRoles, checkRows } from './checks'

const LOG_2PI = Math.log(2 * Math.PI)

/** The mean squared residual, kept above rounding error so that an exact fit has a finite ℓ. */
function varianceAbout({ y, weights }: Observations, eta: Float64Array): number {
  let squares = 0
  let total = 0
  for (let i = 0; i < y.length; i++) {
    const w = weights ? weights[i] : 1
    squares += w * ((y[i] - eta[i]) ** 2 + (Number.EPSILON * y[i]) ** 2)
    total += w
  }
  return squares / total || 1
}

/** y is normal with mean η. The shape is [σ²]. */
export function gaussian(options: object = {}): Family {
  checkOptionNames('gaussian', options, [])
  return {
    spec: createSpec('gaussian'),
    isQuadratic: true,
    check(observations) {
      checkNumeric(observations, 'gaussian')
      checkRoles(observations, 'gaussian')
      checkRows(observations, () => false)
    },
    start(observations) {
      const mean = meanOf(observations.y, observations.weights)
      const eta = new Float64Array(observations.y.length).fill(mean)
      return { intercepts: [mean], shape: [varianceAbout(observations, eta)] }
    },
    expand({ y, weights }, eta, [variance], out) {
      const precision = 1 / variance
      let squares = 0
      let total = 0
      for (let i = 0; i < y.length; i++) {
        const w = weights ? weights[i] : 1
        const residual = y[i] - eta[i]
        squares += w * residual * residual
        total += w
        if (!out) continue
        out.score[i] = w * precision * residual
        out.curvature[i] = w * precision
      }
      return -0.5 * (squares * precision + total * (LOG_2PI + Math.log(variance)))
    },
    saturated: ({ y, weights }, [variance]) =>
      -0.5 * (weights ? sum(weights) : y.length) * (LOG_2PI + Math.log(variance)),
    fitShape: (observations, eta) => [varianceAbout(observations, eta)],
    logDensity({ y }, eta, [variance], out) {
      const constant = -0.5 * (LOG_2PI + Math.log(variance))
      const scale = -0.5 / variance
      for (let i = 0; i < y.length; i++) out[i] = constant + scale * (y[i] - eta[i]) ** 2
    },
    mean: (eta) => eta.slice(),
    cdf: (y, eta, [variance]) => normalTail((eta - y) / Math.sqrt(variance)),
  }
}
