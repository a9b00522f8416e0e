import { createSpec, type Family, type Observations, type Shape } from '@vs/core'
import { clamp, weightedSum } from '@vs/core/numeric'
import { type FamilyInput, toFamily } from './catalog'

const LEAST_SHARE = 1e-8

/** The π that maximises ℓ, given each row's log density without excess zeros. ℓ is concave in π. */
function fitShare({ y, weights }: Observations, logs: Float64Array, start: number): number {
  const zeros: { weight: number; odds: number }[] = []
  let positive = 0
  for (let i = 0; i < y.length; i++) {
    const weight = weights ? weights[i] : 1
    if (y[i] !== 0) positive += weight
    else zeros.push({ weight, odds: 1 / Math.expm1(-logs[i]) })
  }
  let share = start
  for (let steps = 0, step = 1; steps < 30 && Math.abs(step) > 1e-9; steps++) {
    let slope = -positive / (1 - share)
    let bend = positive / (1 - share) ** 2
    for (const { weight, odds } of zeros) {
      slope += weight / (share + odds)
      bend += weight / (share + odds) ** 2
    }
    step = clamp(slope / bend || 0, -0.9 * share, 0.5 * (1 - share))
    share = clamp(share + step, LEAST_SHARE, 1 - LEAST_SHARE)
  }
  return share
}

/** With chance π a count is 0 whatever its η, and otherwise it is of `family`. π ends the shape. */
export function zeroInflated(options: { readonly family: FamilyInput }): Family {
  const counts = toFamily(options.family)
  const split = (shape: Shape) => [shape.slice(0, -1), shape[shape.length - 1]] as const

  function plainLogs(observations: Observations, eta: Float64Array, shape: Shape): Float64Array {
    const logs = new Float64Array(eta.length)
    counts.logDensity?.(observations, eta, split(shape)[0], logs)
    return logs
  }

  /** Inflates the log densities, and weights each row by its chance of being a true count. */
  function inflate(observations: Observations, logs: Float64Array, share: number): Observations {
    const { y } = observations
    const weights = observations.weights?.slice() ?? new Float64Array(y.length).fill(1)
    const logRest = Math.log1p(-share)
    for (let i = 0; i < y.length; i++) {
      logs[i] += logRest
      if (y[i] !== 0) continue
      const chance = Math.exp(logs[i])
      weights[i] *= chance / (chance + share)
      logs[i] = Math.log(chance + share)
    }
    return { ...observations, weights }
  }

  return {
    spec: createSpec('zero-inflated', { family: counts }),
    isDiscrete: true,
    check: (observations) => counts.check(observations),
    start(observations) {
      const { intercepts, shape } = counts.start(observations)
      return { intercepts, shape: [...shape, 0.1] }
    },
    expand(observations, eta, shape, out) {
      const logs = plainLogs(observations, eta, shape)
      const trueCounts = inflate(observations, logs, split(shape)[1])
      if (out) counts.expand(trueCounts, eta, split(shape)[0], out)
      return weightedSum(logs, observations.weights)
    },
    fitShape(observations, eta, shape) {
      const [own, start] = split(shape)
      const logs = plainLogs(observations, eta, shape)
      const share = fitShare(observations, logs, start)
      return [...(counts.fitShape?.(inflate(observations, logs, share), eta, own) ?? own), share]
    },
    logDensity(observations, eta, shape, out) {
      out.set(plainLogs(observations, eta, shape))
      inflate(observations, out, split(shape)[1])
    },
    mean(eta, shape, rows) {
      const [own, share] = split(shape)
      return counts.mean(eta, own, rows).map((mean) => (1 - share) * mean)
    },
    cdf(y, eta, shape, trials) {
      const [own, share] = split(shape)
      return y < 0 ? 0 : share + (1 - share) * (counts.cdf?.(y, eta, own, trials) ?? Number.NaN)
    },
  }
}
