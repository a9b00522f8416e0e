import { normalQuantile, normalQuantileOfLog } from '@vs/core/tails'
import { SINGLES, TRENDS } from '../screen/kinds'
import { logPenaltyOf, subjectOf } from '../screen/shortlist'
import type { Finding } from '../search/examiner'
import type { Outcome } from '../search/related-rows'
import type { Search } from '../search/search'

const MOST_MISSES = 3
/** A column is a near miss if it would pass alone, with no adjustment for the others, at this level. */
const NOTABLE = 0.01
const POWER = 0.8

export function nearMissesOf(
  { examiner, structure, members }: Search,
  found: readonly number[],
): Finding[] {
  const reach = Math.log(NOTABLE) + logPenaltyOf(examiner.scanOf(TRENDS, members), 0)
  return examiner.withFit(structure, [], (fit) => {
    const open = examiner.outside(fit).filter((column) => !found.includes(column))
    const blocks = examiner.screenNear(fit, SINGLES, open, reach).sort((a, b) => a.bound - b.bound)
    const closest = [...new Set(blocks.map(subjectOf))].slice(0, 2 * MOST_MISSES)
    const misses = closest.flatMap(
      (column) =>
        examiner.best(
          fit,
          blocks.filter((block) => subjectOf(block) === column),
          reach,
        ) ?? [],
    )
    return misses.sort((a, b) => a.logP - b.logP).slice(0, MOST_MISSES)
  })
}

/** The partial R² at which a trend passes with the usual power. */
export function detectableShare({ search: { examiner, members }, whitening }: Outcome): number {
  const logP = examiner.level.log - logPenaltyOf(examiner.scanOf(TRENDS, members), 0)
  const t = normalQuantileOfLog(Math.min(logP, 0) - Math.LN2) + normalQuantile(1 - POWER)
  const units = whitening?.units.sizes.length ?? examiner.screen.rowCount
  return -Math.expm1(-(t * t) / Math.max(1, units - members.length - 1)) || 0
}
