import { logNormalTail } from '@vs/core/tails'

export const LOG_SQRT_2PI = 0.5 * Math.log(2 * Math.PI)
const KNOTS_PER_UNIT = 16
const LAST_KNOT = 10

const exactMills = (z: number) => Math.exp(logNormalTail(z) + (z * z) / 2 + LOG_SQRT_2PI)
let knots: Float64Array | undefined

/** The asymptotic series, which from the last knot on gives every digit before it turns. */
function farMills(z: number): number {
  let total = 0
  for (let order = 1, term = 1; Math.abs(term) > 1e-16; order += 2) {
    total += term
    term *= -order / (z * z)
  }
  return total / z
}

/** R(z) = P(Z > z)/φ(z) for z ≥ 0. As R′ = zR − 1, its series about a tabled point is quick. */
function mills(z: number): number {
  if (!(z < LAST_KNOT)) return farMills(z)
  knots ??= new Float64Array(LAST_KNOT * KNOTS_PER_UNIT + 1).map((_, k) =>
    exactMills(k / KNOTS_PER_UNIT),
  )
  const knot = Math.round(z * KNOTS_PER_UNIT)
  const at = knot / KNOTS_PER_UNIT
  let earlier = knots[knot]
  let coefficient = at * earlier - 1
  let total = earlier
  for (let order = 2, power = z - at; order < 10; order++, power *= z - at) {
    total += coefficient * power
    const next = (at * coefficient + earlier) / order
    earlier = coefficient
    coefficient = next
  }
  return total
}

/** A standard normal Z that is known to lie in an interval. One is reused for all the rows. */
export class TruncatedNormal {
  logChance = 0
  /** E Z, E Z² and E Z⁴. */
  first = 0
  second = 0
  fourth = 0

  /** Z is known exactly, and its density stands for the chance. */
  at(z: number): this {
    this.logChance = -(z * z) / 2 - LOG_SQRT_2PI
    this.first = z
    this.second = z * z
    this.fourth = this.second * this.second
    return this
  }

  between(low: number, high: number): this {
    // Reflected to the upper tail, where the chance is a product and cannot underflow.
    const sign = low + high < 0 ? -1 : 1
    const a = sign < 0 ? -high : low
    const b = Math.min(sign < 0 ? -low : high, 1e10)
    const ratio = Math.exp((a * a - b * b) / 2)
    const logAtA = -(a * a) / 2 - LOG_SQRT_2PI
    let atA: number
    if (a > 0) {
      atA = 1 / (mills(a) - ratio * mills(b))
      this.logChance = logAtA - Math.log(atA)
    } else {
      const density = Math.exp(logAtA)
      const outside = density * (mills(-a) + ratio * mills(b))
      atA = density / (1 - outside)
      this.logChance = Math.log1p(-outside)
    }
    const atB = atA * ratio
    this.first = sign * (atA - atB)
    this.second = 1 + a * atA - b * atB
    this.fourth = 3 * this.second + a * a * a * atA - b * b * b * atB
    return this
  }
}
