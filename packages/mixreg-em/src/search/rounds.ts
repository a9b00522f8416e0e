import { range } from '@vs/core/numeric'
import { effortOf } from './effort'
import type { Explorer } from './explorer'
import { byMerit, type Fit, isSound } from './fit'
import { PARTITIONS } from './partitions'
import { isPlain, withGroups } from './structure'
import { startTask } from './tasks'

/** How many edits in a row may fail to improve a start. */
const PATIENCE = { quick: 1, deep: 12 }
/** Starts that end within this of the best score have found the same groups. */
export const SAME_FIT = 3
/** So many starts that agree settle a number of groups. */
const AGREEMENT = 3
/** A K that is this near the best score gets more rounds of starts; and one more if it gains clearly but is still this far behind. */
export const NEAR = { behind: 2, rounds: 3 }
export const IN_SIGHT = { behind: 25, gain: 10 }
/** Below this effort, a round has half its starts. */
export const LOW_EFFORT = 0.25
const HALF_ROUND = PARTITIONS.length / 2
/** Quiet residuals halve the starts. On so many rows they rule another group out. */
const ROWS_TO_TRUST_TESTS = 1500

/** Whether a fit has gained clearly on its parent, and by more than it still lacks. */
export function isInSight(fit: Fit | undefined, parent: Fit, rival = parent.score): boolean {
  const gain = (fit?.objective ?? -Infinity) - parent.objective
  return gain > IN_SIGHT.gain && (fit?.score ?? Infinity) - rival < Math.min(gain, IN_SIGHT.behind)
}

/** Rounds of starts for one more group than `parent` has; their ends, from the best. */
export async function runStarts(
  explorer: Explorer,
  parent: Fit,
  lag: number,
  mostRounds: number,
): Promise<Fit[]> {
  const { search, study } = explorer
  const groups = parent.structure.groups + 1
  const rival = Math.min(parent.score, explorer.collection.bestWith(groups)?.score ?? Infinity)
  const effort = effortOf(search, withGroups(study, parent.structure, groups))
  // A group that blends two is noisier than the others, so groups with one noise seldom hide any.
  const deep = effort.deepRounds >> (lag > 1 || parent.structure.isPooled ? 2 : 0)
  const ground = explorer.groundOf(parent)
  const isQuiet = ground.isQuiet && deep === 0 && groups > explorer.plan.leastGroups
  if (isQuiet && study.size > ROWS_TO_TRUST_TESTS && isPlain(search, parent.structure)) return []
  const halves = lag > 1 || effort.share < LOW_EFFORT ? 1 : 2
  const ends: Fit[] = []
  for (let half = 0; half < halves * Math.min(mostRounds, effort.rounds); half++) {
    const round = Math.floor(half / halves)
    const patience = round > 0 && round <= deep ? PATIENCE.deep : PATIENCE.quick
    const fits = await explorer.run(
      startTask,
      range(HALF_ROUND).map((turn) => ({ ...ground, turn: turn + half * HALF_ROUND, patience })),
    )
    ends.push(...fits.flatMap((fit) => fit ?? []))
    const top = ends.sort(byMerit)[0]?.score ?? Infinity
    const reached = ends.filter((fit) => isSound(fit) && fit.score < top + SAME_FIT).length
    const lead = parent.score - top
    const isConfirmed = ends[1]?.score < top + lead / 10
    if (top < rival + SAME_FIT || !explorer.startCounts.has(groups))
      explorer.startCounts.set(groups, { run: (half + 1) * HALF_ROUND, reached })
    const isWhole = (half + 1) % halves === 0
    const isSettled =
      (lead > 4 * IN_SIGHT.behind ? isConfirmed : isWhole && reached >= AGREEMENT) &&
      top < rival + SAME_FIT &&
      lead > SAME_FIT
    const extra =
      lag > 1
        ? 0
        : top - rival < NEAR.behind
          ? NEAR.rounds
          : Number(isInSight(ends[0], parent, rival))
    if (isSettled || ((isWhole || isQuiet) && round >= Math.max(deep, extra))) break
  }
  explorer.collection.add(ends)
  return ends
}
