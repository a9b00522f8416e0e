import { type Context, type Criterion, checkpoint, type Warning } from '@vs/core'
import { listNames } from '@vs/core/text'
import { predictorOf } from '../path/predictor'
import type { Problem } from '../path/problem'
import { freedomOf, type Support, sizeOf, withRefitter } from '../path/refitter'
import { predictorsOf } from '../path/variables'
import { leastLoss } from '../solver/likelihood'
import { withMemory } from '../solver/memory'
import type { BestSubsets } from './best-subset'
import { type ChosenSupport, Collection } from './collection'
import { credibleShare } from './heavy-tails'
import { Pool } from './pool'
import { openSearch } from './search'

/** Elimination starts from a support with so many to spare, and from one that is this large. */
const SPARE_VARIABLES = 10
const GENEROUS_SUPPORT = 100
/** Exchanges are tried on subsets with up to so many more variables than the choice. */
const LOOK_AHEAD = 4
/** A choice is tested against the fit on every variable if that leaves so many rows, and is cheap. */
const SPARE_ROWS = 3
const WIDEST_FULL_FIT = 300

const MANY_EFFECTS: Warning = {
  code: 'many-effects',
  message:
    'So many predictors matter that smaller models mistake them for noise, and were ruled out by an F test. With this few rows for each, weaker ones may be missing.',
}

export interface Rule {
  readonly criterion: Criterion
  /** Whether to search for better subsets than the path's. */
  readonly prune: boolean
  /** Whether the options cut the path short, so that no larger support may be chosen. */
  readonly isBounded: boolean
}

/** Beyond half the rows, an unpenalised fit says more about the noise than about the support. */
export const mostFreedom = (problem: Problem) =>
  Math.max(0, Math.floor((Math.round(Math.min(problem.data.rowCount, sizeOf(problem))) - 1) / 2))

/** The support of every variable, if it can be fitted. It was not picked, so it may be large. */
function fullSupports(problem: Problem, { prune, isBounded }: Rule): Support[] {
  const { data, factors, responses, likelihood } = problem
  if (!prune || isBounded || likelihood || factors.length > WIDEST_FULL_FIT) return []
  const room = Math.min(data.rowCount, sizeOf(problem)) - responses.length - SPARE_ROWS
  const full = [...factors.keys()]
  return freedomOf(problem, full) <= Math.min(room, WIDEST_FULL_FIT) ? [full] : []
}

/** The search for the support that a Criterion likes best. */
class SupportSearch {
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
    for (const support of supports) {
      await checkpoint(signal)
      const price = collection.refitter.isCheap ? undefined : collection.price(support)
      const isHopeless =
        support.length > 2 * best.length + spare || (price ?? 0) - this.saturated > best.score
      if (price !== undefined && isHopeless) continue
      const score = (price ?? 0) - collection.add(support).logLikelihood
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
      await this.offer(
        found.filter((each) => freedomOf(problem, each) <= most),
        LOOK_AHEAD,
        context,
      )
      chosen = collection.choose()
    }
    return chosen
  }

  /** The chosen variables that would not pay their price if the noise were like the residuals. */
  findIncredible(support: Support): number[] {
    const { problem, collection } = this
    const { family, factors, data } = problem
    const price = collection.price(support)
    // The likelihood of classes is exact, and Cox's depends on ranks alone.
    if (price === undefined || family.isRelative || (family.isCategorical && !data.trials))
      return []
    const { refitter } = collection
    const logLikelihood = refitter.logLikelihood(support)
    const eta = predictorOf(problem, refitter.fit(support).fit)
    return support.filter((g) => {
      if (factors[g] === 0) return false
      const rest = support.filter((other) => other !== g)
      const gain = logLikelihood - refitter.logLikelihood(rest)
      const share = credibleShare(problem, eta, refitter.fit(rest).fit)
      return share < 1 && share * gain < price - (collection.price(rest) ?? 0)
    })
  }
}

function outlierWarnings(problem: Problem, barred: ReadonlySet<number>): Warning[] {
  const names = listNames([...barred].flatMap((g) => predictorsOf(problem, g)))
  const message = `Left out, as the evidence for each is a few extreme responses that chance could have put there: ${names}.`
  return barred.size > 0 ? [{ code: 'outliers', message }] : []
}

/**
 * Lets a Criterion choose among a path's supports, each refitted without a penalty. On correlated
 * columns false variables often enter before the last true one, so that no support of the path is
 * right. A best-subset search among the path's variables mends that.
 */
export function chooseSupport(
  problem: Problem,
  all: readonly Support[],
  rule: Rule,
  context: Context,
) {
  const forced = [...problem.factors.keys()].filter((g) => problem.factors[g] === 0)
  let most = Math.max(mostFreedom(problem), freedomOf(problem, forced))
  const supports = [forced, ...all.filter((each) => freedomOf(problem, each) <= most)]
  const full = fullSupports(problem, rule)
  return withRefitter(problem, [...new Set([...supports, ...full].flat())], async (refitter) => {
    const collection = new Collection(problem, refitter, rule.criterion)
    const search = new SupportSearch(problem, collection, supports, rule)
    await search.offer(supports, SPARE_VARIABLES, context)
    const generous = Math.max(GENEROUS_SUPPORT, 2 * collection.choose().support.length)
    const starts = [supports.findLast(({ length }) => length <= generous) ?? forced]
    let chosen = await search.settle(starts, most, context)
    // Among many effects, each is weak beside the noise that the others make while they are left
    // out, so a penalty that is fixed in advance can stop far too soon.
    const isFixed = collection.price(chosen.support) !== undefined && !problem.likelihood
    const isRefuted = isFixed && collection.challenge(chosen.support, full)
    if (isRefuted) {
      for (const support of full) collection.add(support)
      most = Infinity
      chosen = await search.settle(full, most, context)
    }
    for (
      let doubtful = isRefuted ? [] : search.findIncredible(chosen.support);
      doubtful.length > 0;
    ) {
      for (const g of doubtful) collection.barred.add(g)
      collection.add(chosen.support.filter((g) => !doubtful.includes(g)))
      chosen = await search.settle([], most, context)
      doubtful = search.findIncredible(chosen.support)
    }
    const notes = [
      ...(isRefuted ? [MANY_EFFECTS] : []),
      ...outlierWarnings(problem, collection.barred),
    ]
    return { ...chosen, warnings: [...chosen.choice.warnings, ...notes] }
  })
}
