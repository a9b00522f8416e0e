import { EMPTY } from '../fit/structure'
import { NEAR, SINGLES } from '../screen/kinds'
import { relatedColumns } from '../screen/related'
import { subjectOf } from '../screen/shortlist'
import type { Finding } from './examiner'
import type { Search } from './search'

/**
 * The columns that are related to the response, though not needed: those that pass in a member's
 * place, or with no other column at all. Each is listed under the one of `members` closest to it.
 */
export function findRelatives(
  { examiner, structure, trials }: Search,
  members: readonly number[],
): Map<number, Finding[]> {
  const relatives = new Map(members.map((member): [number, Finding[]] => [member, []]))
  if (members.length === 0) return relatives
  const inPlace = trials
    .filter(({ column }) => members.includes(column))
    .flatMap(({ own, others, neighbours }) => {
      const families = [...SINGLES, ...NEAR.filter(({ name }) => name === own?.family.name)]
      return examiner.withFit(others, [], (fit) => examiner.eachPassing(fit, families, neighbours))
    })
  const alone = examiner.withFit(EMPTY, [], (fit) =>
    examiner.eachPassing(fit, SINGLES, examiner.outside(structure)),
  )
  const listed = new Set(members)
  for (const finding of [...inPlace, ...alone].sort((a, b) => a.logP - b.logP)) {
    const column = subjectOf(finding)
    if (listed.has(column)) continue
    listed.add(column)
    const closest = relatedColumns(examiner.screen, column).find((other) => members.includes(other))
    relatives.get(closest ?? members[0])?.push(finding)
  }
  return relatives
}
