import {
  checkNumber,
  checkOptionNames,
  createSpec,
  type Derivatives,
  type Family,
  type Observations,
  type Shape,
} from '@vs/core'
import { clamp, weightedSum } from '@vs/core/numeric'
import { logBetaTail } from '@vs/core/tails'
import { expEach, log1pEach } from '@vs/kernels'
import { checkCounts } from './checks'
import { digammaRise, logCount, logFactorial, logRising, trigammaFall } from './log-gamma'
import { logMeanCount } from './poisson'
import { createScratch } from './scratch'

export interface NegativeBinomialOptions {
  /** A known θ. By default it is estimated. */
  readonly theta?: number
}

/** θ lies between these. At the upper end, counts are Poisson's for all purposes. */
const THETA_RANGE = [1e-4, 1e8] as const

/** The greatest η that `expEach` follows. Beyond it, log(1 + μ/θ) grows as η does. */
const MOST_ETA = 700

const meanRoom = /* @__PURE__ */ createScratch()
const logRoom = /* @__PURE__ */ createScratch()

function evaluate(
  { y, weights }: Observations,
  eta: Float64Array,
  theta: number,
  out?: Derivatives,
): Float64Array {
  const means = expEach(eta, meanRoom(y.length))
  const logs = log1pEach(1 / theta, means, logRoom(y.length))
  const rising = logRising(theta)
  for (let i = 0; i < y.length; i++) {
    const logExcess = logs[i] + Math.max(eta[i] - MOST_ETA, 0)
    logs[i] = rising(y[i]) - logFactorial(y[i]) + y[i] * eta[i] - (theta + y[i]) * logExcess
    if (!out) continue
    const inverse = 1 / (theta + means[i])
    const w = (weights ? weights[i] : 1) * theta * inverse
    out.score[i] = w * (y[i] - means[i])
    out.curvature[i] = w * means[i] * inverse * (theta + y[i])
  }
  return logs
}

/** The first two derivatives of ℓ in log θ. */
function slopesInTheta({ y, weights }: Observations, means: Float64Array, theta: number) {
  const logs = log1pEach(1 / theta, means, logRoom(y.length))
  const digamma = digammaRise(theta)
  const trigamma = trigammaFall(theta)
  let first = 0
  let second = 0
  for (let i = 0; i < y.length; i++) {
    const w = weights ? weights[i] : 1
    const inverse = 1 / (theta + means[i])
    const excess = (means[i] - y[i]) * inverse
    first += w * (digamma(y[i]) - logs[i] + excess)
    second += w * ((means[i] / theta - excess) * inverse - trigamma(y[i]))
  }
  return [theta * first, theta * first + theta * theta * second]
}

/** Newton's method on log θ, kept within a bracket of the maximum. */
function fitTheta(observations: Observations, eta: Float64Array, [start]: Shape): Shape {
  const means = expEach(eta, meanRoom(eta.length))
  const [least, most] = THETA_RANGE.map(Math.log)
  let [below, above] = [-Infinity, Infinity]
  let log = Math.log(start)
  for (let steps = 0; steps < 50; steps++) {
    const [slope, bend] = slopesInTheta(observations, means, Math.exp(log))
    if (Number.isNaN(slope)) break
    if (slope > 0) below = log
    else above = log
    // Towards Poisson's limit ℓ is linear in 1/θ, and Newton's steps in log θ would crawl.
    const isFlat = bend >= 0 || Math.abs(slope) > -0.9 * bend
    const step = isFlat ? 3 * Math.sign(slope) : -slope / bend
    // A step of fixed length could go from one end of the bracket to the other for ever.
    const isUseful = isFlat
      ? above - below === Infinity
      : log + step >= below && log + step <= above
    const next = clamp(isUseful ? log + step : (below + above) / 2, least, most)
    const isDone = Math.abs(next - log) < 1e-5
    log = next
    if (isDone) break
  }
  return [Math.exp(log)]
}

/** Counts with mean μ = exp η and variance μ + μ²/θ. The shape is [θ], or empty if θ is given. */
export function negativeBinomial(options: NegativeBinomialOptions = {}): Family {
  checkOptionNames('negative-binomial', options, ['theta'])
  const known = options.theta
  if (known !== undefined) checkNumber('theta', known, { above: 0 })
  return {
    spec: createSpec('negative-binomial', options),
    isDiscrete: true,
    check: (observations) => checkCounts(observations, 'negative-binomial'),
    start(observations) {
      const intercept = logMeanCount(observations)
      const eta = new Float64Array(observations.y.length).fill(intercept)
      return { intercepts: [intercept], shape: known ? [] : fitTheta(observations, eta, [1]) }
    },
    expand: (observations, eta, shape, out) =>
      weightedSum(evaluate(observations, eta, known ?? shape[0], out), observations.weights),
    saturated({ name, y, weights }, shape) {
      return weightedSum(evaluate({ name, y }, y.map(logCount), known ?? shape[0]), weights)
    },
    ...(!known && { fitShape: fitTheta }),
    logDensity: (observations, eta, shape, out) =>
      out.set(evaluate(observations, eta, known ?? shape[0])),
    mean: (eta) => eta.map(Math.exp),
    cdf(y, eta, shape) {
      if (y < 0) return 0
      const [mean, theta] = [Math.exp(eta), known ?? shape[0]]
      const total = mean + theta
      return Math.exp(logBetaTail(mean / total, Math.floor(y) + 1, theta, theta / total))
    },
  }
}
