import type { TableView } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { countOf, formatNumber, percent } from '@vs/core/text'
import type { Chosen } from '../search/choose'
import type { Explorer } from '../search/explorer'
import { isSound } from '../search/fit'

/** How one number of groups fared. */
export interface GroupCount {
  readonly clusters: number
  /** How far its best model is behind the chosen one, in units of log-likelihood. Negative if it is ahead. */
  readonly behind: number
  /** Proportional to exp(−behind), among the numbers whose components are groups; null for the others. */
  readonly probability: number | null
}

/** The best model of each K that was tried. */
export function groupCountsOf(
  explorer: Explorer,
  { fits, candidates, choice }: Chosen,
): GroupCount[] {
  const chosen = candidates.findIndex(({ id }) => id === choice.id)
  const counts = explorer.leaders
    .filter((fit) => fit.structure.groups >= explorer.plan.leastGroups && isSound(fit))
    .map(({ structure: { groups }, score }) => {
      const scores = choice.scores.filter((_, index) => fits[index].structure.groups === groups)
      const isEligible = scores.length > 0
      const behind = isEligible
        ? Math.min(...scores) - choice.scores[chosen]
        : score - fits[chosen].score
      return { clusters: groups, behind, odds: isEligible ? Math.exp(-behind) : undefined }
    })
  const total = sum(counts.map(({ odds = 0 }) => odds))
  return counts.map(({ odds, ...count }) => ({
    ...count,
    probability: odds === undefined ? null : odds / total,
  }))
}

/** How sure K is, in a sentence. */
export function certaintyOf(counts: readonly GroupCount[], clusters: number): string[] {
  const others = counts
    .filter((count) => count.clusters !== clusters)
    .sort((a, b) => a.behind - b.behind)
  const rival = others.find(({ probability }) => probability !== null)
  const ahead = others.find(
    ({ probability, behind }) => probability === null && behind < -Math.LN10,
  )
  const odds = Math.exp(rival?.behind ?? Infinity)
  const doubt =
    rival &&
    odds < 100 &&
    `The number of groups is ${odds < 10 ? 'unsure' : 'fairly sure'}: ${formatNumber(odds, 2)} to 1 against ${countOf(rival.clusters, 'group')}.`
  const overlap =
    ahead && `${ahead.clusters} components fit better, but overlap too much to be groups.`
  return [doubt, overlap].filter((each) => typeof each === 'string')
}

export function groupCountsTable(counts: readonly GroupCount[]): TableView[] {
  const chanceOf = (probability: number) =>
    probability > 0.999 ? '> 99.9%' : probability < 0.001 ? '< 0.1%' : percent(probability)
  const table: TableView = {
    kind: 'table',
    title: 'Number of groups',
    caption:
      'Behind is in log-likelihood, after the penalty for size: 2.3 behind is ten times less likely.',
    columns: ['groups', 'behind', 'chance'],
    rows: counts.map(({ clusters, behind, probability }) => [
      clusters,
      Number(formatNumber(behind)),
      probability === null ? 'not separate groups' : chanceOf(probability),
    ]),
  }
  return counts.length > 1 ? [table] : []
}
