import { meanOf, sum } from '@vs/core/numeric'
import { Trends } from '../fit/trends'
import type { Search } from './search'
import type { Trial } from './trial'

// A test shows that something near a member matters, not that the member is the cause. Among
// correlated columns most false discoveries are neighbours that won by chance.

/** The share of a false discovery rate that such mistakes may take. */
const SHARE = 0.4
/** A trend with a larger t² is too much of the answer to leave out, whichever column it belongs to. */
const FIRM = 50

/** A member's t², and the posterior chance that a neighbour's trend is the cause in its place. */
function contestOf({ examiner }: Search, { column, others, neighbours }: Trial) {
  return examiner.withFit(others, [], (fit) => {
    const trends = Trends.of(fit)
    const square = trends.totalEnergy(column)
    const odds = sum(neighbours.map((j) => Math.exp((trends.totalEnergy(j) - square) / 2)))
    return { column, square, doubt: 1 / (1 + 1 / odds) }
  })
}

/** Under a false discovery rate: the members to leave out, until the mean doubt of the others is within it. */
export function contestedMembers(search: Search): number[] {
  const { level } = search.examiner
  if (!level.isFdr) return []
  const isLinear = ({ own }: Trial) => own?.columns.length === 1 && own.depth <= 1
  const contests = search.trials
    .map((trial) =>
      isLinear(trial) ? contestOf(search, trial) : { column: trial.column, square: 0, doubt: 0 },
    )
    .sort((a, b) => b.doubt - a.doubt)
  const kept = new Set(contests)
  for (const contest of contests) {
    const isWithin = meanOf([...kept].map(({ doubt }) => doubt)) <= SHARE * level.rate
    if (kept.size === 1 || isWithin || contest.doubt <= SHARE * level.rate) break
    if (contest.square < FIRM) kept.delete(contest)
  }
  return contests.filter((contest) => !kept.has(contest)).map(({ column }) => column)
}
