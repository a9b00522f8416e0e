/** Tables of counts for every budget at once: coefficients of powers of h(z) = Σ z^(|k|^q). */
import { InputError } from '@vs/core'
import { frequencyCosts, NORM } from './budget'

/** The most 64-bit words that one table of counts may hold, and may multiply on the way. */
const MOST_WORDS_HELD = 2.5e7
const MOST_WORDS_MULTIPLIED = 1e9
/** What a big integer costs beside its digits, in words. */
const WORDS_OF_OVERHEAD = 16

/** Roughly, the memory and the multiplications of a table of counts, in words. */
export function countingCost(dimension: number, budget: number, norm = NORM, order = dimension) {
  const entries = Math.max(1, Math.min(order, budget))
  const bitsEach = Math.log2((2 * (budget / entries) ** (1 / norm) + 2) * (dimension / entries + 1))
  const held = budget * (WORDS_OF_OVERHEAD + (entries * bitsEach) / 64)
  return { held, multiplied: held * budget ** (1 / norm) }
}

function checkCost(dimension: number, budget: number, norm: number, order = dimension): void {
  const { held, multiplied } = countingCost(dimension, budget, norm, order)
  if (held <= MOST_WORDS_HELD && multiplied <= MOST_WORDS_MULTIPLIED) return
  throw new InputError(
    `A budget of ${budget} for ${order} variables at once is too large to count exactly. Lower the budget (smoothness / kappa) or their number.`,
  )
}

/**
 * The coefficients, up to `degree`, of the series P with g P′ = g′ (power × P − forcing) and
 * P(0) = 1, for g = 1 + weight Σ z^step. With no forcing, P = g^power.
 */
function solveSeries(
  steps: readonly number[],
  weight: bigint,
  power: number,
  degree: number,
  forcing?: readonly bigint[],
): bigint[] {
  const scaledSteps = steps.map((step) => (BigInt(power) + 1n) * BigInt(step))
  const series = [1n]
  for (let r = 1; r <= degree; r++) {
    const bigR = BigInt(r)
    let sum = 0n
    for (let i = 0; i < steps.length && steps[i] <= r; i++) {
      sum += (scaledSteps[i] - bigR) * series[r - steps[i]]
      if (forcing) sum -= BigInt(steps[i]) * forcing[r - steps[i]]
    }
    series.push((weight * sum) / bigR)
  }
  return series
}

function accumulate(shells: bigint[]): bigint[] {
  for (let r = 1; r < shells.length; r++) shells[r] += shells[r - 1]
  return shells
}

/** The coefficients of (h − 1)^order = (2z)^order (1 + z¹⁵ + z⁸⁰ + …)^order. */
function patternShells(order: number, budget: number, norm: number): bigint[] {
  if (order > budget) return new Array(budget + 1).fill(0n)
  const steps = frequencyCosts(budget, norm).map((cost) => cost - 1)
  const shifted = solveSeries(steps.slice(1), 1n, order, budget - order)
  return new Array<bigint>(order).fill(0n).concat(shifted.map((count) => count << BigInt(order)))
}

/** C(count, size) */
export function choose(count: number, size: number): bigint {
  let product = size <= count ? 1n : 0n
  for (let i = 0; i < Math.min(size, count - size); i++) {
    product = (product * (BigInt(count) - BigInt(i))) / BigInt(i + 1)
  }
  return product
}

/** A(ℓ, r) for every budget r up to `budget`. */
export function patternTable(order: number, budget: number, norm: number): bigint[] {
  checkCost(order, budget, norm)
  return accumulate(patternShells(order, budget, norm))
}

/** The points of Z^d with at most `order` non-zero entries, for every budget up to `budget`. */
export function indexSetTable(d: number, order: number, budget: number, norm = NORM): bigint[] {
  checkCost(d, budget, norm, order)
  // Σ C(d, i) (h − 1)^i over i ≤ ℓ obeys the equation of h^d, but for one term left over at the cut.
  const leftOver = order < Math.min(d, budget) && (BigInt(d) - BigInt(order)) * choose(d, order)
  const forcing = leftOver
    ? patternShells(order, budget, norm).map((count) => count * leftOver)
    : undefined
  return accumulate(solveSeries(frequencyCosts(budget, norm), 2n, d, budget, forcing))
}
