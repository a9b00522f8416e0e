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
import type { Search } from './size'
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
/** A K that is this near the best score gets more rounds of starts; and one more if it gains clearly but is still this far behind. */
const NEAR = { behind: 2, rounds: 3 }
const IN_SIGHT = { behind: 25, gain: 10 }
const LEAPS = [3, 5, 8]
/** Below this effort, a round has half its starts. */
const LOW_EFFORT = 0.25

/** Whether a Structure has straight lines and the simplest noise. */
export const isPlain = ({ study, models }: Search, structure: Structure) =>
  keyOf({ ...structure, spread: [], form: models[structure.model].start(study) }) ===
    keyOf(structure) &&
  union(structure.support).every((variable) =>
    ['linear', 'effects'].includes(kindOf(study, variable)),
  )

/** The best sparse fit with so many groups; and the best plain one, since richer noise can stand in for groups. */
function parentsOf({ collection, search, study }: Explorer, groups: number, lag: number): Fit[] {
  const sparse = collection.bestWith(groups, (structure) => !isDiffuse(study, structure))
  const plain =
    lag === 1 && groups <= 2
      ? collection.bestWith(groups, (structure) => isPlain(search, structure))
      : undefined
  return !sparse
    ? []
    : plain && plain.score > sparse.score + (groups > 1 ? IN_SIGHT.gain : 0)
      ? [plain, sparse]
      : [sparse]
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
      reached >= (top < parent.score - 4 * IN_SIGHT.behind ? 2 : AGREEMENT) &&
      top < rival + SAME_FIT &&
      top < parent.score - SAME_FIT
    const isInSight =
      top - rival < IN_SIGHT.behind && ends[0].objective > parent.objective + IN_SIGHT.gain
    const extra = lag > 1 ? 0 : top - rival < NEAR.behind ? NEAR.rounds : Number(isInSight)
    if (isSettled || round >= Math.max(deep, extra)) break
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
    // Groups that the plain starts have found by far need no other starts.
    if (finalists.some(({ score }) => score < parent.score - IN_SIGHT.behind)) break
    const ends = await runStarts(explorer, parent, lag, mostRounds)
    const isNew = (fit: Fit) =>
      finalists.every((other) => Math.abs(fit.score - other.score) > SAME_FIT)
    // A start from the best fit that has gained no more than chance is not worth a climb.
    const isHopeful = (fit: Fit) =>
      fit.score < parent.score + NEAR.behind ||
      (fit.objective > parent.objective + IN_SIGHT.gain &&
        fit.score < parent.score + IN_SIGHT.behind)
    const isNeeded =
      groups <= plan.leastGroups ||
      (lag === 1 &&
        (parent.structure.spread.length > 0 || ends[0]?.score < parent.score + IN_SIGHT.gain / 2))
    finalists.push(...ends.slice(0, 1).filter((fit) => isNew(fit) && (isNeeded || isHopeful(fit))))
    if (lag > 1 || effortOf(search, parent.structure).share < LOW_EFFORT) continue
    finalists.push(
      ...ends
        .filter((fit) => isNew(fit) && isHopeful(fit) && fit.score < ends[0].score + IN_SIGHT.gain)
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

/**
 * Many groups side by side look like one broad one, which splitting in two does not improve. So
 * where there may be many, some starts leap ahead. Returns whether one of them is now the best.
 */
export async function leapAhead(explorer: Explorer): Promise<boolean> {
  const { search, collection, plan } = explorer
  const { best } = collection
  const { groups } = best.structure
  const parent = collection.bestWith(1, (structure) => isPlain(search, structure))
  if (
    !parent ||
    groups === 1 ||
    (groups === 2 && explorer.isSeparated(best) && isPlain(search, best.structure))
  )
    return false
  const counts = union([LEAPS.map((leap) => Math.min(groups + leap, plan.mostGroups))]).filter(
    (count) => count > groups + 1,
  )
  const ground = groundOf(search, parent)
  const ends = await explorer.run(
    startTask,
    counts.map((count) => ({ ...ground, turn: 0, patience: 1, groups: count })),
  )
  const [from] = ends.flatMap((fit) => fit ?? []).sort(byMerit)
  if (!from || from.score > best.score + IN_SIGHT.behind) return false
  await explorer.climb([{ from }])
  for (
    let fewer = from.structure.groups - 1;
    fewer > groups && collection.best.structure.groups === fewer + 1;
    fewer--
  )
    await dropGroup(explorer, fewer)
  return collection.best !== best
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

/** Looks for K groups by leaving out the smallest group of the best fit with one more, if that is the best of all or near it. */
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
  const from = regrouped(
    explorer,
    larger,
    range(groups + 1).with(larger.sizes.indexOf(Math.min(...larger.sizes)), -1),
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
