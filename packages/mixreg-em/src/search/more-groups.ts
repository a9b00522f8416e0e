import { range } from '@vs/core/numeric'
import { diffuseOf, kindOf } from '../data/variables'
import type { Structure } from '../em/component'
import { union } from '../numbers'
import { effortOf } from './effort'
import type { Explorer } from './explorer'
import { byMerit, type Fit, isSound } from './fit'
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
export const NEAR = { behind: 2, rounds: 3 }
export const IN_SIGHT = { behind: 25, gain: 10 }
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
