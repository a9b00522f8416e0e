/**
 * Upper tails P(X > x) and their inverses. Selection among 10⁹ variables lives far below the
 * smallest double, and the npm libraries either stop there or are wrong at many degrees of
 * freedom, so each tail is computed as a logarithm from the start.
 */
import { gammaln } from 'simple-statistics'

const LOG_SQRT_2PI = 0.5 * Math.log(2 * Math.PI)
const PRECISION = 1e-15
/** Stands in for a zero denominator in Lentz's method. */
const TINY = 1e-300
/** From this shape on, Stirling's series is more accurate than a difference of large logarithms. */
const STIRLING_SHAPE = 100
/** From this shape on, the saddle-point formula is right to 1e-11 and the series are slow. */
const SADDLE_POINT_SHAPE = 1e6
const MOST_NEWTON_STEPS = 100

/** log(1 − eˣ) for x ≤ 0: turns the logarithm of one tail into that of the other. */
export function logComplement(logP: number): number {
  return logP > -Math.LN2 ? Math.log(-Math.expm1(logP)) : Math.log1p(-Math.exp(logP))
}

/** first + a₁/(b₁ + a₂/(b₂ + …)) by Lentz's method. */
function continuedFraction(first: number, a: (i: number) => number, b: (i: number) => number) {
  let value = first || TINY
  let upper = value
  let lower = 0
  for (let i = 1, change = 0; Math.abs(change - 1) > PRECISION; i++) {
    const numerator = a(i)
    const denominator = b(i)
    lower = 1 / (denominator + numerator * lower || TINY)
    upper = denominator + numerator / upper || TINY
    change = upper * lower
    value *= change
  }
  return value
}

/** r − 1 − log r for r = x / shape. */
function deviance(x: number, shape: number): number {
  const t = (x - shape) / shape
  if (Math.abs(t) > 1e-3) return t - (t > -0.5 ? Math.log1p(t) : Math.log(x / shape))
  return t * t * (1 / 2 - t * (1 / 3 - t * (1 / 4 - t * (1 / 5 - t / 6))))
}

/** log of xᵃ e⁻ˣ / Γ(a). */
function logGammaKernel(x: number, shape: number): number {
  if (shape < STIRLING_SHAPE) return shape * Math.log(x) - x - gammaln(shape)
  const stirling = 1 / (12 * shape) - 1 / (360 * shape ** 3) + 1 / (1260 * shape ** 5)
  return 0.5 * Math.log(shape) - LOG_SQRT_2PI - shape * deviance(x, shape) - stirling
}

/** Barndorff-Nielsen's r*: the normal score with the same tail. */
function gammaScore(x: number, shape: number): number {
  const root = Math.sign(x - shape) * Math.sqrt(2 * shape * deviance(x, shape))
  const wald = (x - shape) / Math.sqrt(shape)
  return root + (Math.abs(root) < 1e-3 ? 1 / (3 * Math.sqrt(shape)) : Math.log(wald / root) / root)
}

function logGammaTail(x: number, shape: number): number {
  if (x <= 0) return 0
  if (x === Infinity) return -Infinity
  if (shape > SADDLE_POINT_SHAPE) return logNormalTail(gammaScore(x, shape))
  if (x > shape + 1) {
    const first = x + 1 - shape
    const fraction = continuedFraction(
      first,
      (i) => i * (shape - i),
      (i) => first + 2 * i,
    )
    return logGammaKernel(x, shape) - Math.log(fraction)
  }
  let sum = 0
  for (let i = 1, term = 1 / shape; term > sum * Number.EPSILON; term *= x / (shape + i++)) {
    sum += term
  }
  return logComplement(logGammaKernel(x, shape) + Math.log(sum))
}

/** log P(Z > z) for a standard normal Z. */
export function logNormalTail(z: number): number {
  const beyond = logGammaTail((z * z) / 2, 0.5) - Math.LN2
  return z >= 0 ? beyond : logComplement(beyond)
}

/** log P(χ² > x). The degrees of freedom may be fractional, and of any size. */
export function logChiSquareTail(x: number, degrees: number): number {
  return logGammaTail(x / 2, degrees / 2)
}

/** log P(Beta(a, b) ≤ x), for x below the mean or near it. */
function logBetaHead(x: number, complement: number, a: number, b: number): number {
  const numerator = (i: number) => {
    const m = i >> 1
    return ((i % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x) / ((a + i - 1) * (a + i))
  }
  const logBeta = gammaln(a) + gammaln(b) - gammaln(a + b)
  const logKernel = a * Math.log(x) + b * Math.log(complement) - logBeta
  return logKernel - Math.log(a * continuedFraction(1, numerator, () => 1))
}

/** log P(Beta(a, b) > x). Give `complement`, 1 − x, when x is too near 1 to carry it. */
export function logBetaTail(x: number, a: number, b: number, complement = 1 - x): number {
  if (x <= 0) return 0
  if (complement <= 0) return -Infinity
  return x > (a + 1) / (a + b + 2)
    ? logBetaHead(complement, x, b, a)
    : logComplement(logBetaHead(x, complement, a, b))
}

/** The z with log P(Z > z) = logP. */
export function normalQuantileOfLog(logP: number): number {
  if (logP > -Math.LN2) return -normalQuantileOfLog(logComplement(logP))
  return Math.sqrt(chiSquareQuantileOfLog(logP + Math.LN2, 1))
}

/** The x with log P(χ² > x) = logP. */
export function chiSquareQuantileOfLog(logP: number, degrees: number): number {
  if (logP >= 0) return 0
  if (logP === -Infinity) return Infinity
  // Newton's method on the logarithm of the smaller tail against log x. That curve is concave, so
  // the steps close in from the outer side, where the Laurent–Massart bounds put the start.
  const isUpper = logP < -Math.LN2
  const target = isUpper ? logP : logComplement(logP)
  const shape = degrees / 2
  const spread = Math.sqrt(-degrees * target)
  const nearZero = Math.exp((target + gammaln(shape + 1)) / shape)
  let x = isUpper ? shape + spread - target : Math.max(shape - spread, nearZero)
  for (let i = 0; i < MOST_NEWTON_STEPS; i++) {
    const upper = logGammaTail(x, shape)
    const tail = isUpper ? upper : logComplement(upper)
    const step = (tail - target) * Math.exp(tail - logGammaKernel(x, shape))
    if (!Number.isFinite(step)) break
    x *= Math.exp(isUpper ? step : -step)
    if (Math.abs(step) < 1e-13) break
  }
  return 2 * x
}

/** P(Z > z) */
export const normalTail = (z: number) => Math.exp(logNormalTail(z))
/** P(χ² > x) */
export const chiSquareTail = (x: number, degrees: number) => Math.exp(logChiSquareTail(x, degrees))
/** The z with P(Z > z) = p. */
export const normalQuantile = (p: number) => normalQuantileOfLog(Math.log(p))
/** The x with P(χ² > x) = p. */
export const chiSquareQuantile = (p: number, degrees: number) =>
  chiSquareQuantileOfLog(Math.log(p), degrees)
