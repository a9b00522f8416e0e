import { EMPTY } from '../fit/structure'
import { NEAR, SINGLES } from '../screen/kinds'
import { relatedColumns } from '../screen/related'
import { subjectOf } from '../screen/shortlist'
import type { Finding } from './examiner'
import type { Search } from './search'

/**
 * For each of `members`, the other columns that are related to the response through it: those that
 * pass in its place, and those that pass with no column at all and are closest to it.
 */
export function findRelatives(
  { examiner, structure, trials }: Search,
  members: readonly number[],
): Map<number, Finding[]> {
  const best = new Map<number, { member: number; finding: Finding }>()
  for (const { column: member, own, others, neighbours } of trials.filter(({ column }) =>
    members.includes(column),
  )) {
    const families = [...SINGLES, ...NEAR.filter(({ name }) => name === own?.family.name)]
    for (const finding of examiner.withFit(others, [], (fit) =>
      examiner.eachPassing(fit, families, neighbours),
    )) {
      const column = subjectOf(finding)
      if (!((best.get(column)?.finding.logP ?? Infinity) <= finding.logP))
        best.set(column, { member, finding })
    }
  }
  const rest = examiner
    .outside(structure)
    .filter((column) => !best.has(column) && !members.includes(column))
  for (const finding of members.length > 0
    ? examiner.withFit(EMPTY, [], (fit) => examiner.eachPassing(fit, SINGLES, rest))
    : []) {
    const [column] = finding.columns
    const member =
      relatedColumns(examiner.screen, column).find((other) => members.includes(other)) ?? members[0]
    best.set(column, { member, finding })
  }
  const all = [...best.values()].sort((a, b) => a.finding.logP - b.finding.logP)
  return new Map(
    members.map((member) => [
      member,
      all.flatMap((each) => (each.member === member ? each.finding : [])),
    ]),
  )
}
