/** Moves between numbers of groups: starts for one more, and fewer by merging or leaving out. */
import { range, sum } from '@vs/core/numeric'
import { diffuseOf, kindOf } from '../data/variables'
import type { Structure } from '../em/component'
import { posteriorOf } from '../em/posterior'
import { addScaled, union } from '../numbers'
import { effortOf } from './effort'
import type { Explorer } from './explorer'
import { byMerit, expand, type Fit, fitFrom, isSound } from './fit'
import { PARTITIONS } from './partitions'
import { canSupport } from './soundness'
import { groundOf } from './starts'
import { edited, isDiffuse, keyOf, simplestStructure, withGroups } from './structure'
import { startTask } from './tasks'

/** How many edits in a row may fail to improve a start. */
const PATIENCE = { quick: 1, deep: 12 }
/** Starts that end within this of the best score have found the same groups. */
const SAME_FIT = 3
/** So many starts that agree settle a number of groups. */
const AGREEMENT = 3
/** The nearer that a K comes to the best score, the more rounds of starts it gets after the first. */
const PROMISE = [
  { behind: 8, rounds: 4 },
  { behind: 25, rounds: 1 },
]
/** Below this effort, a round has half its starts. */
const LOW_EFFORT = 0.25

/** The best sparse fit with so many groups; and the best plain one, since richer noise can stand in for groups. */
function parentsOf({ collection, search }: Explorer, groups: number, lag: number): Fit[] {
  const { study, models } = search
  const isPlain = (structure: Structure) =>
    keyOf({ ...structure, spread: [], form: models[structure.model].start(study) }) ===
      keyOf(structure) &&
    union(structure.support).every((variable) =>
      ['linear', 'effects'].includes(kindOf(study, variable)),
    )
  const sparse = collection.bestWith(groups, (structure) => !isDiffuse(study, structure))
  const plain = lag === 1 && groups <= 2 ? collection.bestWith(groups, isPlain) : undefined
  return [...new Set([sparse, plain])].flatMap((fit) => fit ?? [])
}

/** Rounds of starts for one more group than `parent` has; their ends, from the best. */
async function runStarts(
  explorer: Explorer,
  parent: Fit,
  lag: number,
  mostRounds: number,
): Promise<Fit[]> {
  const { search, study } = explorer
  const groups = parent.structure.groups + 1
  const rival = Math.min(parent.score, explorer.collection.bestWith(groups)?.score ?? Infinity)
  const effort = effortOf(search, withGroups(study, parent.structure, groups))
  const deep = effort.deepRounds >> (2 * lag - 2)
  const turns = range(PARTITIONS.length / (lag > 1 || effort.share < LOW_EFFORT ? 2 : 1))
  const ground = groundOf(search, parent)
  const ends: Fit[] = []
  for (let round = 0; round < Math.min(mostRounds, effort.rounds); round++) {
    const patience = round > 0 && round <= deep ? PATIENCE.deep : PATIENCE.quick
    const fits = await explorer.run(
      startTask,
      turns.map((turn) => ({ ...ground, turn: turn + round * turns.length, patience })),
    )
    ends.push(...fits.flatMap((fit) => fit ?? []))
    const top = ends.sort(byMerit)[0]?.score ?? Infinity
    const reached = ends.filter((fit) => isSound(fit) && fit.score < top + SAME_FIT).length
    if (top < rival + SAME_FIT || !explorer.startCounts.has(groups))
      explorer.startCounts.set(groups, { run: (round + 1) * turns.length, reached })
    const isSettled =
      reached >= AGREEMENT && top < rival + SAME_FIT && top < parent.score - SAME_FIT
    const promise = PROMISE.find(({ behind }) => lag === 1 && top - rival < behind)
    if (isSettled || round >= Math.max(deep, promise?.rounds ?? 0)) break
  }
  explorer.collection.add(ends)
  return ends
}

/** Looks for K groups, from the best fits with one fewer. `lag` is how far K is past the best so far. */
export async function addGroup(
  explorer: Explorer,
  groups: number,
  lag: number,
  mostRounds = Infinity,
): Promise<void> {
  const { search, study, plan, collection } = explorer
  if (!canSupport(search, withGroups(study, simplestStructure(study, plan.models), groups))) return
  const rival = groups > plan.leastGroups ? explorer.best.score : undefined
  const finalists: Fit[] = []
  for (const parent of parentsOf(explorer, groups - 1, lag)) {
    const ends = await runStarts(explorer, parent, lag, mostRounds)
    const isNew = (fit: Fit) =>
      finalists.every((other) => Math.abs(fit.score - other.score) > SAME_FIT)
    const isNear = (fit: Fit) => fit.score < parent.score + PROMISE[1].behind
    finalists.push(...ends.slice(0, 1).filter((fit) => isNew(fit) && (lag === 1 || isNear(fit))))
    if (lag > 1 || effortOf(search, parent.structure).share < LOW_EFFORT) continue
    finalists.push(
      ...ends
        .filter((fit) => isNew(fit) && isNear(fit) && fit.score < ends[0].score + PROMISE[1].behind)
        .slice(0, 1),
    )
  }
  await explorer.climb(finalists.map((from) => ({ from, rival })))
  const from = collection.bestWith(groups)
  if (!from || lag > 1 || !isDiffuse(study, explorer.best.structure)) return
  const diffuse = [diffuseOf(study)]
  const structure = edited(study, from.structure, [
    {
      responses: range(study.responses.length),
      add: diffuse,
      share: study.parts.includes('sharing') ? diffuse : [],
    },
  ])
  await explorer.climb([{ from, structure, rival }])
}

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

/** Looks for K groups by leaving out one of the smallest groups of the best fit with one more. */
export async function dropGroup(explorer: Explorer, groups: number): Promise<void> {
  const larger = explorer.collection.bestWith(groups + 1)
  if (!larger) return
  const all = range(groups + 1)
  const smallest = all
    .toSorted((a, b) => larger.sizes[a] - larger.sizes[b])
    .slice(0, groups > 1 ? 2 : 1)
  const starts = smallest.flatMap(
    (dropped) => regrouped(explorer, larger, all.with(dropped, -1)) ?? [],
  )
  await explorer.climb(
    starts.map((from) => ({
      from,
      rival: groups > explorer.plan.leastGroups || groups === 1 ? explorer.best.score : undefined,
    })),
  )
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
