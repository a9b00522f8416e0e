import type { BlockFamily } from '../screen/kinds'
import { type Block, newcomers } from '../screen/shortlist'

/** The chance of any false column, or the expected share of false ones. */
export type ErrorRate = { readonly alpha: number } | { readonly fdr: number }

/** What each discovery adds to its kind's share. Less than 1, as a column's twin is sometimes taken for it. */
const REWARD = 0.42

const keyOf = ({ name }: BlockFamily, depth: number) => `${name} ${depth}`

/**
 * Shares an error rate among the kinds of block. Under a false discovery rate, a kind's share grows
 * with each member that it found, as Benjamini and Hochberg's threshold does with the rank.
 */
export class Level {
  /** α or q, and its logarithm. */
  readonly rate: number
  readonly log: number
  readonly isFdr: boolean
  private readonly finders = new Map<number, string>()

  constructor(rate: ErrorRate) {
    this.isFdr = 'fdr' in rate
    this.rate = 'fdr' in rate ? rate.fdr : rate.alpha
    this.log = Math.log(this.rate)
  }

  credit(block: Block): void {
    if (!this.isFdr) return
    for (const column of newcomers(block))
      this.finders.set(column, keyOf(block.family, block.depth))
  }

  /** @param more Discoveries that are yet to be credited. */
  sharesOf(family: BlockFamily, members: readonly number[], outside: number, more = 0): number[] {
    return family.kinds.map(({ depth, share }) => {
      if (!this.isFdr) return share
      const key = keyOf(family, depth)
      const found = more + members.filter((column) => this.finders.get(column) === key).length
      // Gavrilov, Benjamini and Sarkar's denominator, which keeps the last few thresholds below 1.
      return ((share + REWARD * found) * outside) / (outside + this.rate * found)
    })
  }
}
