/**
 * Exact counts of the integer points k with Σ |kᵢ|^q ≤ R. They are coefficients of powers of
 * h(z) = Σ z^(|k|^q), and the budget R = ⌊m^q⌋ stands for the radius m, whose root would round.
 */
import { checkNumber, InputError } from '@vs/core'

/** q: 4 for the second-order smoothness of the class Σ, 2 for first-order smoothness. */
export const NORM = 4

/** The most 64-bit words that one table of counts may hold, and may multiply on the way. */
const MOST_WORDS_HELD = 2.5e7
const MOST_WORDS_MULTIPLIED = 2e9
/** What a big integer costs beside its digits, in words. */
const WORDS_OF_OVERHEAD = 16

/** ⌊x⌋, forgiving the rounding in a product like 2 × 0.3 / 0.1. */
export const toBudget = (x: number) => Math.floor(x * (1 + 4 * Number.EPSILON))

/** What the frequencies 1, 2, … take from a budget: 1, 16, 81, … as far as it goes. */
export function frequencyCosts(budget: number, norm = NORM): number[] {
  const costs = []
  for (let k = 1; k ** norm <= budget; k++) costs.push(k ** norm)
  return costs
}

/** Roughly, the memory and the multiplications of a table of counts, in words. */
export function countingCost(dimension: number, budget: number, norm = NORM, order = dimension) {
  const entries = Math.max(1, Math.min(order, budget))
  const bitsEach = Math.log2((2 * (budget / entries) ** (1 / norm) + 2) * (dimension / entries + 1))
  const held = budget * (WORDS_OF_OVERHEAD + (entries * bitsEach) / 64)
  return { held, multiplied: held * budget ** (1 / norm) }
}

function checkCountable(dimension: number, budget: number, norm: number, order = dimension): void {
  checkNumber('dimension', dimension, { integer: true, min: 0 })
  checkNumber('order', order, { integer: true, min: 0 })
  checkNumber('budget', budget, { integer: true, min: 0 })
  checkNumber('norm', norm, { integer: true, min: 1, max: 64 })
  const { held, multiplied } = countingCost(dimension, budget, norm, order)
  if (held <= MOST_WORDS_HELD && multiplied <= MOST_WORDS_MULTIPLIED) return
  throw new InputError(
    `A budget of ${budget} in ${order} dimensions is too large to count exactly. Lower the budget (smoothness / kappa) or the dimension.`,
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

/** V(D, r) for every budget r up to `budget`. */
export function latticeCounts(dimension: number, budget: number, norm = NORM): bigint[] {
  checkCountable(dimension, budget, norm)
  return accumulate(solveSeries(frequencyCosts(budget, norm), 2n, dimension, budget))
}

/** A(ℓ, r) for every budget r up to `budget`. */
export function patternCounts(order: number, budget: number, norm = NORM): bigint[] {
  checkCountable(order, budget, norm)
  return accumulate(patternShells(order, budget, norm))
}

/** V(D, R): the points of the ball in Z^D. */
export const countLattice = (dimension: number, budget: number, norm = NORM) =>
  latticeCounts(dimension, budget, norm)[budget]

/** A(ℓ, R): the points of the ball in Z^ℓ with no zero entry. */
export const countPatterns = (order: number, budget: number, norm = NORM) =>
  patternCounts(order, budget, norm)[budget]

export interface BallCounts {
  /** N₁: all the points. */
  readonly all: bigint
  /** N₂: those with k₁ = 0. */
  readonly without: bigint
  /** N = N₁ − N₂: those with k₁ ≠ 0, the size of a block. */
  readonly block: bigint
  /** T: the sum of Σ |kᵢ|^q over all the points. */
  readonly totalCost: bigint
}

/** The ball in Z^D, cut into slices along its first coordinate. */
export function countBall(dimension: number, budget: number, norm = NORM): BallCounts {
  checkNumber('dimension', dimension, { integer: true, min: 1 })
  const slices = latticeCounts(dimension - 1, budget, norm)
  let block = 0n
  let firstCost = 0n
  for (const cost of frequencyCosts(budget, norm)) {
    block += 2n * slices[budget - cost]
    firstCost += 2n * slices[budget - cost] * BigInt(cost)
  }
  const without = slices[budget]
  return { all: block + without, without, block, totalCost: firstCost * BigInt(dimension) }
}

/** N(ℓ, m): the points of the ball in Z^ℓ with k₁ ≠ 0. */
export const countBlock = (order: number, budget: number, norm = NORM) =>
  countBall(order, budget, norm).block

/** |S(m, ℓ)|: the points of the ball in Z^d with at most `order` non-zero entries, 0 included. */
export function countIndexSet(d: number, order: number, budget: number, norm = NORM): bigint {
  checkCountable(d, budget, norm, order)
  // Σ C(d, i) (h − 1)^i over i ≤ ℓ obeys the equation of h^d, but for one term left over at the cut.
  const cut = Math.min(order, d, budget)
  const leftOver = (BigInt(d) - BigInt(cut)) * choose(d, cut)
  const forcing = patternShells(cut, budget, norm).map((count) => count * leftOver)
  return accumulate(solveSeries(frequencyCosts(budget, norm), 2n, d, budget, forcing))[budget]
}
