/** Counts here outgrow doubles and chances fall below them, so both travel as logarithms. */

import { logComplement } from '@vs/core/tails'
import { formatCount, formatNumber } from '@vs/core/text'

/** Below this logarithm, x and 1 − e⁻ˣ are the same double. */
const NEGLIGIBLE = -40
/** Leading hexadecimal digits that settle a double. */
const LEADING_DIGITS = 15

/** The natural logarithm of a count of any size. */
export function logOf(count: bigint): number {
  const rounded = Number(count)
  if (rounded < Infinity) return Math.log(rounded)
  const digits = count.toString(16)
  const leading = Number.parseInt(digits.slice(0, LEADING_DIGITS), 16)
  return Math.log(leading) + (digits.length - LEADING_DIGITS) * Math.log(16)
}

/** log(1 − e⁻ʳ) from log r: the chance of at least one event when r are expected. */
export function logChanceOfRate(logRate: number): number {
  return logRate < NEGLIGIBLE ? logRate : logComplement(-Math.exp(logRate))
}

/** The inverse of `logChanceOfRate`. Rates of independent events add up, where chances do not. */
export function logRateOfChance(logChance: number): number {
  return logChance < NEGLIGIBLE ? logChance : Math.log(-logComplement(logChance))
}

/** A count for people, from its logarithm: 1,331,336,000 or 6.5e+350. */
export function formatLogCount(logCount: number): string {
  const exponent = Math.floor(logCount / Math.LN10)
  if (exponent < 12) return formatCount(Math.round(Math.exp(logCount)))
  const leading = formatNumber(Math.exp(logCount - exponent * Math.LN10))
  return leading === '10' ? `1e+${exponent + 1}` : `${leading}e+${exponent}`
}
