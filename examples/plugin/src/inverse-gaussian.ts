import type { Family } from '@vs/core'
import { logNormalTail, normalTail } from '@vs/core/tails'
import { rowwiseFamily } from '@vs/families'

/** Waiting times: mean μ = exp η, and variance μ³/λ for the shape λ. */
export function inverseGaussian(): Family {
  return rowwiseFamily({
    name: 'inverse-gaussian',
    shape: [1],
    faultOf: (y) => y <= 0 && 'a waiting time must be positive',
    link: Math.log,
    mean: Math.exp,
    logDensity(y, eta, [shape]) {
      const deviance = (y / Math.exp(eta) - 1) ** 2 / y
      return (Math.log(shape / (2 * Math.PI * y ** 3)) - shape * deviance) / 2
    },
    score: (y, eta, [shape]) => (shape * (y - Math.exp(eta))) / Math.exp(2 * eta),
    curvature: (_, eta, [shape]) => shape / Math.exp(eta),
    cdf(y, eta, [shape]) {
      if (y <= 0) return 0
      const [ratio, root] = [y / Math.exp(eta), Math.sqrt(shape / y)]
      const reflected = (2 * shape) / Math.exp(eta) + logNormalTail(root * (ratio + 1))
      return normalTail(root * (1 - ratio)) + Math.exp(reflected)
    },
  })
}
