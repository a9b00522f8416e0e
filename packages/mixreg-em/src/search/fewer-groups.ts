import { inner, range, sum } from '@vs/core/numeric'
import { posteriorOf, sharesOf } from '../em/posterior'
import { addScaled, union } from '../numbers'
import type { Explorer } from './explorer'
import { byMerit, expand, type Fit, fitFrom } from './fit'
import { IN_SIGHT, NEAR } from './rounds'
import type { Search } from './size'
import { isPlain, withGroups } from './structure'

/** The others' share of a row cannot be told below this. */
const LEAST_LEFT = 1e-15

/** One EM step from a fit's memberships, after some components have joined others. `into[k]` is −1 to leave k out. */
function regrouped(
  { search, study }: Explorer,
  fit: Fit,
  into: readonly number[],
): Fit | undefined {
  const { frame } = search
  const kept = union([into.filter((first) => first >= 0)])
  const take = <Item>(items: readonly Item[]) => kept.map((k) => items[k])
  const { ranks } = fit.structure
  const structure = withGroups(
    study,
    { ...fit.structure, ranks: ranks && take(ranks) },
    kept.length,
  )
  const fewer = { ...fit, components: take(fit.components), gates: take(fit.gates) }
  return frame.scoped(() => {
    if (into.includes(-1))
      return fitFrom(search, expand(search, fewer), structure, { iterations: 1, tolerance: 0 })?.fit
    const [{ posterior }, memberships] = [expand(search, fit), frame.matrix(kept.length)]
    memberships.values.fill(0)
    for (const [k, first] of into.entries())
      addScaled(1, posterior.memberships.column(k), memberships.column(kept.indexOf(first)))
    return fitFrom(
      search,
      { posterior: posteriorOf(frame, memberships), components: fewer.components },
      structure,
      { iterations: 1, tolerance: 0 },
    )?.fit
  })
}

/** The group whose rows the others explain best. */
function leastNeeded(search: Search, fit: Fit): number {
  const { frame, study } = search
  const losses = frame.scoped(() =>
    sharesOf(frame, expand(search, fit).posterior).map((shares, k) => {
      const logs = shares.map((share) => Math.log(Math.max(1 - share, LEAST_LEFT)))
      return study.size * Math.log1p(-fit.sizes[k] / study.size) - inner(study.weights, logs)
    }),
  )
  return losses.indexOf(Math.min(...losses))
}

/** Looks for K groups by leaving out the spurious groups, or the least needed, of the best fit with one more, if that is the best of all or near it. */
export async function dropGroup(explorer: Explorer, groups: number): Promise<void> {
  const { collection, search } = explorer
  const { best } = collection
  const [larger, known] = [collection.bestWith(groups + 1), collection.bestWith(groups)]
  if (!larger || larger.score > Math.max(best.score, explorer.best.score) + NEAR.behind) return
  // What made the larger fit better may be a bend or a scale that the smaller could have too.
  if (
    known &&
    groups === 1 &&
    isPlain(search, larger.structure) &&
    known.score > larger.score + 2 * IN_SIGHT.behind
  )
    return
  const { spurious } = larger
  const dropped =
    spurious.length > 0 && spurious.length <= groups ? spurious : [leastNeeded(search, larger)]
  const from = regrouped(
    explorer,
    larger,
    range(groups + 1).map((k) => (dropped.includes(k) ? -1 : k)),
  )
  if (from) await explorer.climb([{ from, rival: best.score + 2 * IN_SIGHT.behind }])
}

/** A fit whose components are not all groups may still hold some. Those replace unseparated fits with as many components. */
export async function mergeComponents(explorer: Explorer): Promise<void> {
  const { collection } = explorer
  for (const fit of explorer.leaders.toReversed()) {
    const firsts = explorer.groupsOf(fit)
    const count = sum(firsts.map((first, k) => Number(first === k)))
    const known = collection.bestWith(count)
    if (
      count === 1 ||
      count === firsts.length ||
      fit.score > explorer.best.score ||
      (known && explorer.isSeparated(known))
    )
      continue
    const from = regrouped(explorer, fit, firsts)
    const found = from ? (await explorer.climb([{ from }])).sort(byMerit) : []
    if (found.length > 0 && explorer.isSeparated(found[0]))
      collection.remove((each) => each.structure.groups === count && !found.includes(each))
  }
}
