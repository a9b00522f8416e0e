import { checkOptionNames, createSpec, type Family, type Observations } from '@vs/core'
import { meanOf, weightedSum } from '@vs/core/numeric'
import { chiSquareTail } from '@vs/core/tails'
import { expEach } from '@vs/kernels'
import { checkCounts } from './checks'
import { logCount, logFactorial } from './log-gamma'
import { createScratch } from './scratch'

const meanRoom = /* @__PURE__ */ createScratch()

export const logMeanCount = ({ y, weights }: Observations) => Math.log(meanOf(y, weights) || 1e-10)

/** Counts with mean and variance exp η. */
export function poisson(options: object = {}): Family {
  checkOptionNames('poisson', options, [])
  return {
    spec: createSpec('poisson'),
    isDiscrete: true,
    check: (observations) => checkCounts(observations, 'poisson'),
    start: (observations) => ({ intercepts: [logMeanCount(observations)], shape: [] }),
    expand({ y, weights }, eta, _, out) {
      const means = expEach(eta, meanRoom(y.length))
      let total = 0
      for (let i = 0; i < y.length; i++) {
        const w = weights ? weights[i] : 1
        total += w * (y[i] * eta[i] - means[i] - logFactorial(y[i]))
        if (!out) continue
        out.score[i] = w * (y[i] - means[i])
        out.curvature[i] = w * means[i]
      }
      return total
    },
    saturated: ({ y, weights }) =>
      weightedSum(
        y.map((count) => count * (logCount(count) - 1) - logFactorial(count)),
        weights,
      ),
    logDensity({ y }, eta, _, out) {
      const means = expEach(eta, meanRoom(y.length))
      for (let i = 0; i < y.length; i++) out[i] = y[i] * eta[i] - means[i] - logFactorial(y[i])
    },
    mean: (eta) => eta.map(Math.exp),
    cdf: (y, eta) => (y < 0 ? 0 : chiSquareTail(2 * Math.exp(eta), 2 * (Math.floor(y) + 1))),
  }
}
