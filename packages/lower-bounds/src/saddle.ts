/** How the ball Σ |kᵢ|^q ≤ γ d* grows with d*, through h(z) = Σ z^(|k|^q). */
import { checkChoice, checkNumber } from '@vs/core'
import { frequencyCosts, NORM, toBudget } from '@vs/sequence-model'
import { bisect } from 'simple-statistics'
import { LARGEST_RATIO } from './problem'

/** Terms of h that are this many factors of e below the first cannot change a double. */
const LOG_CUTOFF = 50
/** The series for γ = x^q has a few times x terms. */
const LARGEST_ROOT = 1e4

/** log h(e⁻ᵗ), and the mean and variance of |k|^q when k has the probability z^(|k|^q) / h. */
function moments(t: number, norm: number) {
  let excess = 0
  let first = 0
  let second = 0
  for (const cost of frequencyCosts(1 + LOG_CUTOFF / t, norm)) {
    const term = 2 * Math.exp(-t * cost)
    excess += term
    first += term * cost
    second += term * cost * cost
  }
  const mean = first / (1 + excess)
  return { excess, mean, variance: second / (1 + excess) - mean * mean }
}

const ratiosAt = (t: number, { mean, excess }: { mean: number; excess: number }) => ({
  paper: mean * (1 + Math.exp(t) / 2),
  sharp: mean * (1 + 1 / excess),
})

/** The root of `gap`, at which the mean is at most `gamma`. The mean is near 1/(qt) for a small t. */
function solve(gap: (t: number) => number, gamma: number, highest: number, norm: number): number {
  const lowest = 1 / (4 * norm * (gamma + 1))
  return Math.exp(
    bisect((logT) => gap(Math.exp(logT)), Math.log(lowest), Math.log(highest), 100, 1e-14),
  )
}

const checkNorm = (norm: number) => checkNumber('norm', norm, { integer: true, min: 1, max: 16 })

/** h(z), for z in (0, 1). */
export function latticeSeries(z: number, norm = NORM): number {
  checkNumber('z', z, { above: 0, below: 1, max: 1 - LARGEST_ROOT ** -checkNorm(norm) })
  return 1 + moments(-Math.log(z), norm).excess
}

/** l_γ(z) = log h(z) − γ log z */
export function latticeExponent(gamma: number, z: number, norm = NORM): number {
  return Math.log(latticeSeries(z, norm)) - checkNumber('gamma', gamma, { above: 0 }) * Math.log(z)
}

export interface SaddlePoint {
  /** z(γ), where l_γ is least. */
  readonly z: number
  /** −log z, which keeps its digits when z is near 1. */
  readonly t: number
  /** h(z) */
  readonly h: number
  /** l_γ(z) */
  readonly exponent: number
  /** l″_γ(z) */
  readonly curvature: number
  /** F(γ) = exp l_γ(z): the factor by which each dimension multiplies the count. */
  readonly growth: number
  /** The L/κ from which γ is admissible: γ(1 + 1/(2z)) in the paper, γ(1 + 1/(h − 1)) at the least. */
  readonly ratio: { readonly paper: number; readonly sharp: number }
}

export function saddlePoint(gamma: number, norm = NORM): SaddlePoint {
  checkNumber('gamma', gamma, { above: 0, max: LARGEST_ROOT ** checkNorm(norm) })
  const t = solve((t) => moments(t, norm).mean - gamma, gamma, 2 + Math.abs(Math.log(gamma)), norm)
  const { excess, variance } = moments(t, norm)
  const z = Math.exp(-t)
  const exponent = Math.log1p(excess) + gamma * t
  const ratio = ratiosAt(t, { mean: gamma, excess })
  const curvature = variance / z ** 2
  return { z, t, h: 1 + excess, exponent, curvature, growth: Math.exp(exponent), ratio }
}

/** γ*: the largest whole γ that is admissible at L/κ = `ratio`, or null if even 1 is not. */
export function gammaStar(ratio: number, form: 'paper' | 'sharp' = 'paper', norm = NORM) {
  checkNumber('ratio', ratio, {
    min: 1,
    max: Math.min(LARGEST_RATIO, LARGEST_ROOT ** checkNorm(norm)),
  })
  checkChoice('form', form, ['paper', 'sharp'])
  const first = saddlePoint(1, norm)
  if (first.ratio[form] > ratio) return null
  const t = solve((t) => ratiosAt(t, moments(t, norm))[form] - ratio, ratio, first.t, norm)
  const nearest = Math.round(moments(t, norm).mean)
  return saddlePoint(nearest, norm).ratio[form] <= ratio ? nearest : nearest - 1
}

/** log N₁ and log (N₁ − N₂) by the saddle-point formula. For q = 4 it converges slowly. */
export function approximateCounts(relevant: number, gamma: number, norm = NORM) {
  checkNumber('relevant', relevant, { integer: true, min: 1 })
  const { z, t, h, curvature } = saddlePoint(gamma, norm)
  const spread = z * -Math.expm1(-t) * Math.sqrt(2 * Math.PI * relevant * curvature)
  const logAll = relevant * Math.log(h) + toBudget(gamma * relevant) * t - Math.log(spread)
  return { logAll, logBlock: logAll + Math.log1p(-1 / h) }
}
