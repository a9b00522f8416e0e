import { extremesOf } from '@vs/core/numeric'
import type { Predictive } from '../em/component'

const MOST_STEPS = 200
/** A quantile is found when its probability is right to this much. */
const TOLERANCE = 1e-9

/** Where a rising function reaches a value: the bracket grows until it holds it, then the Illinois method closes in. */
export function solveRising(
  rising: (x: number) => number,
  value: number,
  from: number,
  to: number,
): number {
  let [low, high] = [from, to]
  let [below, above] = [rising(low) - value, rising(high) - value]
  for (
    let width = high - low || 1;
    (below > TOLERANCE || above < -TOLERANCE) && width < Infinity;
    width *= 2
  ) {
    if (below > TOLERANCE) {
      low -= width
      below = rising(low) - value
    } else {
      high += width
      above = rising(high) - value
    }
  }
  let x = below > -TOLERANCE ? low : high
  for (
    let step = 0, side = 0;
    step < MOST_STEPS && below < -TOLERANCE && above > TOLERANCE;
    step++
  ) {
    x = step % 8 === 7 ? (low + high) / 2 : low - (below * (high - low)) / (above - below)
    const excess = rising(x) - value
    if (Math.abs(excess) < TOLERANCE || x === low || x === high) break
    if (excess < 0) [low, below, above] = [x, excess, side < 0 ? above / 2 : above]
    else [high, above, below] = [x, excess, side > 0 ? below / 2 : below]
    side = excess
  }
  return x
}

/** The least whole number from 0 at which a distribution function reaches a probability. */
function solveDiscrete(cdf: (y: number) => number, probability: number, guess: number): number {
  let [low, high] = [-1, Math.max(Math.ceil(guess), 1)]
  while (cdf(high) < probability && high < Number.MAX_SAFE_INTEGER) [low, high] = [high, 2 * high]
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2)
    if (cdf(middle) < probability) low = middle
    else high = middle
  }
  return high
}

/** P(Y ≤ y) in a row, over the groups. */
function mixtureCdf(
  groups: readonly Predictive[],
  chances: readonly Float64Array[],
  m: number,
  row: number,
) {
  return (y: number) => {
    let total = 0
    for (let k = 0; k < groups.length; k++)
      total += chances[k][row] * (groups[k].cdf?.(m, row, y) ?? Number.NaN)
    return total
  }
}

/** A measured response's quantile in each row, over the groups. It lies among the groups' own. */
function mixtureQuantiles(
  groups: readonly Predictive[],
  chances: readonly Float64Array[],
  m: number,
  probability: number,
): Float64Array {
  const guesses = groups.map((group) => group.quantiles?.(m, probability) ?? group.means[m])
  if (groups.length === 1 && groups[0].quantiles) return guesses[0]
  const isLower = probability < 0.5
  // No group alone holds more than the whole tail. Where groups lie apart, this bound is the answer.
  const bounds = groups.flatMap((group, k) => {
    const tail = (isLower ? probability : 1 - probability) / extremesOf(chances[k])[0]
    return tail < 1 && group.quantiles ? [group.quantiles(m, isLower ? tail : 1 - tail)] : []
  })
  return guesses[0].map((_, row) => {
    let low = Infinity
    let high = -Infinity
    for (const own of guesses) {
      low = Math.min(low, own[row])
      high = Math.max(high, own[row])
    }
    for (const own of bounds) {
      if (isLower) high = Math.min(high, own[row])
      else low = Math.max(low, own[row])
    }
    if (!Number.isFinite(low + high)) return Number.NaN
    return solveRising(mixtureCdf(groups, chances, m, row), probability, low, high)
  })
}

/** One response's interval in each row. What a count's lower tail cannot use goes to its upper one. */
export function mixtureInterval(
  groups: readonly Predictive[],
  chances: readonly Float64Array[],
  m: number,
  level: number,
): Float64Array[] {
  const tail = (1 - level) / 2
  if (!groups[0].isDiscrete?.(m))
    return [tail, 1 - tail].map((probability) => mixtureQuantiles(groups, chances, m, probability))
  const [lower, upper] = [0, 1].map(() => new Float64Array(chances[0].length).fill(Number.NaN))
  for (let row = 0; row < lower.length; row++) {
    const guess = Math.max(...groups.map(({ means }) => means[m][row]))
    if (!Number.isFinite(guess)) continue
    const cdf = mixtureCdf(groups, chances, m, row)
    lower[row] = solveDiscrete(cdf, tail, guess)
    upper[row] = solveDiscrete(cdf, level + (lower[row] > 0 ? cdf(lower[row] - 1) : 0), guess)
  }
  return [lower, upper]
}
