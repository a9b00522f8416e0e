import { range } from '@vs/core/numeric'
import { diffuseOf } from '../data/variables'
import type { Climb } from './climb'
import { effortOf } from './effort'
import type { Explorer } from './explorer'
import { type Fit, isSound } from './fit'
import { canShare } from './prospects'
import { IN_SIGHT, isInSight, LOW_EFFORT, NEAR, runStarts, SAME_FIT } from './rounds'
import { canSupport } from './soundness'
import { alike, edited, isDiffuse, isPlain, simplestStructure, withGroups } from './structure'

/** The best sparse fit with so many groups; and the best plain one, since richer noise can stand in for groups. */
export function parentsOf(
  { collection, search, study }: Explorer,
  groups: number,
  lag: number,
): Fit[] {
  const sparse = collection.bestWith(groups, (structure) => !isDiffuse(study, structure))
  if (!sparse) return []
  const plain = collection.bestWith(groups, (structure) => isPlain(search, structure))
  const margin = groups > 1 ? IN_SIGHT.gain : 0
  const isAnother = plain && plain.score > sparse.score + margin && (lag === 1 || groups <= 2)
  return isAnother ? [plain, sparse] : [sparse]
}

/** The ends of one parent's starts that are worth a climb, besides those that are `known`. */
function finalistsOf(
  explorer: Explorer,
  parent: Fit,
  ends: readonly Fit[],
  lag: number,
  known: readonly Fit[],
): Fit[] {
  const { search, plan } = explorer
  const [top] = ends
  const finalists: Fit[] = []
  const isNew = (fit: Fit) =>
    [...known, ...finalists].every((other) => Math.abs(fit.score - other.score) > SAME_FIT)
  const isHopeful = (fit: Fit) => fit.score < parent.score + NEAR.behind || isInSight(fit, parent)
  const isNeeded =
    parent.structure.groups < plan.leastGroups ||
    (lag === 1 &&
      (parent.structure.spread.length > 0 || top?.score < parent.score + IN_SIGHT.gain / 2))
  if (top && isNew(top) && (isNeeded || isHopeful(top))) finalists.push(top)
  if (lag > 1 || effortOf(search, parent.structure).share < LOW_EFFORT) return finalists
  const second = ends.find(
    (fit) => isNew(fit) && isHopeful(fit) && fit.score < top.score + IN_SIGHT.gain,
  )
  if (second) finalists.push(second)
  // A new gate starts with idle predictors, so it may be further behind.
  const gated = ends.find(
    (fit) => isSound(fit) && fit.structure.gate.length > parent.structure.gate.length,
  )
  if (
    gated &&
    isNew(gated) &&
    gated.score < top.score + IN_SIGHT.behind &&
    gated.objective > parent.objective + IN_SIGHT.gain
  )
    finalists.push(gated)
  return finalists
}

/** Straight lines find groups readily, and richer equations fit them better: the groups of one fit, with the equations of another. */
function crossOf({ search, study }: Explorer, from: Fit, rich: Fit): Climb[] {
  const { groups, gate } = from.structure
  const structure = alike(withGroups(study, { ...rich.structure, gate }, groups))
  const isWorthIt = from.score > rich.score && isSound(from) && gate.length > 0
  return isWorthIt && canShare(search, structure) && canSupport(search, structure)
    ? [{ from, structure }]
    : []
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
  const parents = parentsOf(explorer, groups - 1, lag)
  const finalists: Fit[] = []
  const crosses: Climb[] = []
  for (const [place, parent] of parents.entries()) {
    // Groups that the plain starts have found by far need no other starts.
    if (finalists.some((fit) => isSound(fit) && fit.score < parent.score - IN_SIGHT.behind)) break
    if (place > 0 && finalists.length > 0) crosses.push(...crossOf(explorer, finalists[0], parent))
    const ends = await runStarts(explorer, parent, lag, mostRounds)
    finalists.push(...finalistsOf(explorer, parent, ends, lag, finalists))
  }
  await explorer.climb(
    [...finalists.map((from) => ({ from })), ...crosses].map((each) => ({ ...each, rival })),
  )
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
