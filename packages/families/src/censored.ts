import {
  checkNumber,
  checkOptionNames,
  createSpec,
  type Derivatives,
  type Family,
  InputError,
  type Observations,
} from '@vs/core'
import { clamp, range, sum } from '@vs/core/numeric'
import { normalTail } from '@vs/core/tails'
import { gaussian } from './gaussian'
import { TruncatedNormal } from './truncated-normal'

export interface CensoredOptions {
  /** A response at a bound stands for any value beyond it. */
  readonly lower?: number
  readonly upper?: number
  /** Responses are rounded to this. ℓ is per unit of y, so that it compares with a density. */
  readonly step?: number
  /** It is (y − lower) to this power that is normal, as for rainfall or spending. Default: 1. */
  readonly power?: number
}

const MEAN_NODES = 64

function settingsOf(options: CensoredOptions) {
  checkOptionNames('censored', options, ['lower', 'upper', 'step', 'power'])
  for (const [name, value] of Object.entries(options)) checkNumber(name, value ?? 0)
  const { lower = -Infinity, upper = Infinity, step = 0, power = 1 } = options
  checkNumber('step', step, { min: 0 })
  checkNumber('power', power, { above: 0, max: 1 })
  if (!(lower < upper)) throw new InputError('lower must be below upper.')
  if (power < 1 && lower === -Infinity) throw new InputError('power needs a lower bound.')
  return { lower, upper, step, power }
}

/** A normal of mean η, seen only between bounds, or rounded (Tobin's model). The shape is [σ²]. */
export function censored(options: CensoredOptions = {}): Family {
  const { lower, upper, step, power } = settingsOf(options)
  const toLatent = (y: number) => (power === 1 ? y : Math.max(0, y - lower) ** power)
  const fromLatent = (t: number) => (power === 1 ? t : lower + Math.max(0, t) ** (1 / power))
  const logStep = step > 0 ? Math.log(step) : 0
  const z = new TruncatedNormal()

  /** Sets z to a row's standardised noise, and returns the row's log density. */
  function observe(y: number, eta: number, deviation: number, logDeviation: number): number {
    if (step === 0 && y > lower && y < upper) {
      const logSlope = power === 1 ? 0 : Math.log(power) + (power - 1) * Math.log(y - lower)
      return z.at((toLatent(y) - eta) / deviation).logChance - logDeviation + logSlope
    }
    const low = y <= lower ? -Infinity : toLatent(Math.min(y, upper) - step / 2)
    const high = y >= upper ? Infinity : toLatent(Math.max(y, lower) + step / 2)
    return z.between((low - eta) / deviation, (high - eta) / deviation).logChance - logStep
  }

  /** ℓ, and its first two derivatives in log σ. */
  function sweep(
    { y, weights }: Observations,
    eta: Float64Array,
    variance: number,
    out?: Derivatives,
  ) {
    const deviation = Math.sqrt(variance)
    const logDeviation = Math.log(deviation)
    let [value, slope, bend] = [0, 0, 0]
    for (let i = 0; i < y.length; i++) {
      const w = weights ? weights[i] : 1
      value += w * observe(y[i], eta[i], deviation, logDeviation)
      slope += w * (z.second - 1)
      bend += w * (2 * z.second - z.fourth + z.second * z.second)
      if (!out) continue
      out.score[i] = (w * z.first) / deviation
      out.curvature[i] = (w * clamp(1 - z.second + z.first * z.first, 0, 1)) / variance
    }
    return { value, slope, bend }
  }

  function mean(eta: number, deviation: number): number {
    const [least, most] = [lower, upper].map((y) => (toLatent(y) - eta) / deviation)
    const [from, to] = [Math.max(least, -7), Math.min(most, 7)]
    if (from >= to) return clamp(fromLatent(eta), lower, upper)
    const nodes = range(MEAN_NODES).map((node) => from + ((node + 0.5) * (to - from)) / MEAN_NODES)
    const heights = nodes.map((at) => Math.exp((-at * at) / 2))
    const inside = sum(nodes.map((at, k) => heights[k] * fromLatent(eta + deviation * at)))
    const [below, above] = [normalTail(-least), normalTail(most)]
    const ends = (below && below * lower) + (above && above * upper)
    return ends + ((1 - below - above) * inside) / sum(heights)
  }

  return {
    spec: createSpec('censored', options),
    isDiscrete: step === 1 && Number.isInteger(options.lower ?? 0),
    check: gaussian().check,
    start: (observations) => gaussian().start({ ...observations, y: observations.y.map(toLatent) }),
    expand: (observations, eta, [variance], out) => sweep(observations, eta, variance, out).value,
    fitShape(observations, eta, [variance]) {
      const { value, slope, bend } = sweep(observations, eta, variance)
      const { weights, y } = observations
      const newton = variance * Math.exp(2 * (slope / Math.max(bend, Math.abs(slope)) || 0))
      if (sweep(observations, eta, newton).value >= value) return [newton]
      // EM's step is slower, and sure.
      return [variance * (1 + slope / (weights ? sum(weights) : y.length))]
    },
    logDensity({ y }, eta, [variance], out) {
      const deviation = Math.sqrt(variance)
      const logDeviation = Math.log(deviation)
      for (let i = 0; i < y.length; i++) out[i] = observe(y[i], eta[i], deviation, logDeviation)
    },
    mean: (eta, [variance]) => eta.map((each) => mean(each, Math.sqrt(variance))),
    cdf(y, eta, [variance]) {
      if (y < lower || y >= upper) return Number(y >= upper)
      const origin = options.lower ?? 0
      const edge = step > 0 ? origin + step * (Math.floor((y - origin) / step + 1e-9) + 0.5) : y
      return normalTail((eta - toLatent(edge)) / Math.sqrt(variance))
    },
  }
}
