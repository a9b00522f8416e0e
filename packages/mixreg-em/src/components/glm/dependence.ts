import type { Family, Observations } from '@vs/core'
import { negativeBinomial, poisson } from '@vs/families'
import type { Group } from './group'

/** ℓ at the shape that suits η best. */
function logLikelihoodOf(family: Family, observations: Observations, eta: Float64Array): number {
  const shape = family.fitShape?.(observations, eta, [1]) ?? []
  return family.expand(observations, eta, shape)
}

/**
 * Counts are independent within a group, so groups would stand in for anything that raises them all.
 * This is what ℓ would gain instead from one gamma factor on all of a row's means: the row's total
 * is then negative binomial, and is shared out just as Poisson's would be.
 */
export function sharedFactorGain(counts: readonly Group[]): number {
  const { length } = counts[0].eta
  const [totals, means] = [new Float64Array(length), new Float64Array(length)]
  let gain = 0
  for (const { family, observations, eta, noise } of counts) {
    gain +=
      logLikelihoodOf(poisson(), observations, eta) - family.expand(observations, eta, noise.shape)
    for (let row = 0; row < length; row++) {
      totals[row] += observations.y[row]
      means[row] += Math.exp(eta[row])
    }
  }
  const [ofTotals, eta] = [{ ...counts[0].observations, y: totals }, means.map(Math.log)]
  return (
    gain +
    logLikelihoodOf(negativeBinomial(), ofTotals, eta) -
    logLikelihoodOf(poisson(), ofTotals, eta)
  )
}
