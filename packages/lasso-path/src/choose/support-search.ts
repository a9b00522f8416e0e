import { type Context, type Criterion, checkpoint } from '@vs/core'
import type { Problem } from '../path/problem'
import { freedomOf, type Support, sizeOf } from '../path/refitter'
import { leastLoss } from '../solver/likelihood'
import { withMemory } from '../solver/memory'
import type { BestSubsets } from './best-subset'
import type { ChosenSupport, Collection } from './collection'
import { Pool } from './pool'
import { openSearch } from './search'

/** Elimination starts from a support with so many to spare. */
export const SPARE_VARIABLES = 10
/** Exchanges are tried on subsets with up to so many more variables than the choice. */
const LOOK_AHEAD = 4

export interface Rule {
  readonly criterion: Criterion
  /** Whether to search for better subsets than the path's. */
  readonly prune: boolean
  /** Whether the options cut the path short, so that no larger support may be chosen. */
  readonly isBounded: boolean
}

/** The search for the support that a Criterion likes best. */
export class SupportSearch {
  private readonly pool: Pool
  private readonly largest: number
  private readonly saturated: number

  constructor(
    private readonly problem: Problem,
    private readonly collection: Collection,
    private readonly supports: readonly Support[],
    private readonly rule: Rule,
  ) {
    const { likelihood } = problem
    this.pool = new Pool(problem, supports.flat())
    this.largest = rule.isBounded ? Math.max(...supports.map(({ length }) => length)) : Infinity
    const least = likelihood?.shape.length === 0 ? leastLoss(likelihood, []) : undefined
    this.saturated = least === undefined ? Infinity : -least * sizeOf(problem)
  }

  /** Where refits are dear, it skips those that cannot win, and stops well past the best. */
  async offer(supports: readonly Support[], spare: number, { signal }: Context): Promise<void> {
    const { collection } = this
    let best = { score: Infinity, length: Infinity }
    let reached = 0
    for (const support of supports) {
      await checkpoint(signal)
      const price = collection.refitter.isCheap ? undefined : collection.price(support)
      const isHopeless =
        reached > 2 * best.length + spare || (price ?? 0) - this.saturated > best.score
      if (price !== undefined && isHopeless) continue
      const score = (price ?? 0) - collection.add(support).logLikelihood
      reached = support.length
      if (score < best.score) best = { score, length: support.length }
    }
  }

  /** Searches about each choice in turn, until one stands. */
  async settle(starts: readonly Support[], most: number, context: Context): Promise<ChosenSupport> {
    const { problem, collection } = this
    let chosen = collection.choose()
    for (const seen = new Set<Support>(); this.rule.prune && !seen.has(chosen.support); ) {
      const { support } = chosen
      const careful = Math.min(this.largest, support.length + LOOK_AHEAD)
      const roomy = this.supports.find(
        ({ length }) => length >= 2 * support.length + SPARE_VARIABLES,
      )
      const from = seen.size === 0 ? starts : []
      seen.add(support)
      const { fit } = collection.refitter.fit(support)
      const offered = this.pool
        .around([...support, ...starts.flat()], fit)
        .filter((g) => !collection.barred.has(g))
      const explore = (search: BestSubsets) => {
        for (const start of [...from, ...(roomy ? [roomy] : [])]) search.backward(start, careful)
        search.forward(support, careful)
        search.backward(support, careful)
        return search.supports()
      }
      const found = withMemory((allocate) => explore(openSearch(problem, offered, fit, allocate)))
      // Dear refits are spent on the sizes near the choice, and on ever fewer of the others.
      const isWorthIt = ({ length }: Support) => {
        const distance = Math.abs(length - support.length)
        return (
          collection.refitter.isCheap ||
          distance <= LOOK_AHEAD ||
          Number.isInteger(Math.log2(distance))
        )
      }
      await this.offer(
        found.filter((each) => isWorthIt(each) && freedomOf(problem, each) <= most),
        LOOK_AHEAD,
        context,
      )
      chosen = collection.choose()
    }
    return chosen
  }
}
