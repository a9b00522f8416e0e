/** Exact counts of the integer points k with Σ |kᵢ|^q ≤ R. */
import { checkNumber } from '@vs/core'
import { frequencyCosts, NORM } from './budget'
import { choose, indexSetTable, patternTable } from './series'

/** Up to this budget, counting a few entries one by one takes under a second. */
const MOST_DIRECT_BUDGET = 1e10

/** A count at any budget up to the one that it was made for. */
type Counter = (budget: number) => bigint

export function checkCounts(sizes: Record<string, number>, norm: number): void {
  for (const [name, size] of Object.entries(sizes))
    checkNumber(name, size, { integer: true, min: 0 })
  checkNumber('norm', norm, { integer: true, min: 1, max: 16 })
}

/** With fewer than q entries, a ball has fewer points than a table would have rows. */
const isDirect = (order: number, budget: number, norm: number) =>
  order < norm && budget <= MOST_DIRECT_BUDGET

function countDirectly(order: number, budget: number, norm: number): number {
  if (order === 0) return 1
  const highest = Math.floor((budget + 0.5) ** (1 / norm))
  if (order === 1) return 2 * highest
  let count = 0
  for (let k = 1; k <= highest; k++) count += 2 * countDirectly(order - 1, budget - k ** norm, norm)
  return count
}

/** A(ℓ, ·) */
export function patternCounter(order: number, budget: number, norm = NORM): Counter {
  checkCounts({ order, budget }, norm)
  if (isDirect(order, budget, norm)) return (left) => BigInt(countDirectly(order, left, norm))
  const table = patternTable(order, budget, norm)
  return (left) => table[left]
}

function indexSetCounter(d: number, order: number, budget: number, norm: number): Counter {
  if (!isDirect(order, budget, norm)) {
    const table = indexSetTable(d, order, budget, norm)
    return (left) => table[left]
  }
  const supports = Array.from({ length: order + 1 }, (_, size) => choose(d, size))
  return (left) =>
    supports.reduce((sum, count, size) => sum + count * BigInt(countDirectly(size, left, norm)), 0n)
}

/** |S(m, ℓ)|: the points of the ball in Z^d with at most `order` non-zero entries, 0 included. */
export function countIndexSet(d: number, order: number, budget: number, norm = NORM): bigint {
  checkCounts({ d, order, budget }, norm)
  return indexSetCounter(d, Math.min(order, d), budget, norm)(budget)
}

/** V(D, R): the points of the ball in Z^D. */
export function countLattice(dimension: number, budget: number, norm = NORM): bigint {
  checkCounts({ dimension }, norm)
  return countIndexSet(dimension, dimension, budget, norm)
}

/** A(ℓ, R): the points of the ball in Z^ℓ with no zero entry. */
export const countPatterns = (order: number, budget: number, norm = NORM) =>
  patternCounter(order, budget, norm)(budget)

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
  checkCounts({ budget }, norm)
  const slice = indexSetCounter(dimension - 1, dimension - 1, budget, norm)
  let block = 0n
  let firstCost = 0n
  for (const cost of frequencyCosts(budget, norm)) {
    const both = 2n * slice(budget - cost)
    block += both
    firstCost += both * BigInt(cost)
  }
  const without = slice(budget)
  return { all: block + without, without, block, totalCost: firstCost * BigInt(dimension) }
}

/** N(ℓ, m): the points of the ball in Z^ℓ with k₁ ≠ 0. */
export const countBlock = (order: number, budget: number, norm = NORM) =>
  countBall(order, budget, norm).block
