import { cellText, isBlank } from './cells'
import { filledCells, isRemark, type Layout } from './header'
import { isNumber } from './numbers'
import type { Row } from './source'

function repeatsIn(names: readonly string[]): Set<string> {
  const seen = new Set<string>()
  return new Set(names.filter((name) => name !== '' && seen.size === seen.add(name).size))
}

/** A group's name stands over its first column, and may be left out over the others. */
function spread(groups: readonly string[]): string[] {
  let group = ''
  return groups.map((name) => {
    group = name || group
    return group
  })
}

/** Whether a row is as wide as the header, and holds names rather than a title or data. */
const isHeadingOf = (row: Row | undefined, header: Row) =>
  row?.length === header.length && filledCells(row).length > 1 && !isRemark(row)

const join = (upper: string, lower: string) =>
  upper && lower && upper !== lower ? `${upper}.${lower}` : upper || lower

/** Names from a row of groups over the header. A name that repeats is joined with its group's. */
function underGroups(groups: readonly string[], names: readonly string[]): string[] {
  const [repeats, spreadOut] = [repeatsIn(names), spread(groups)]
  return names.map((name, j) => (repeats.has(name) ? join(spreadOut[j], name) : name || groups[j]))
}

/** Names from a header and the row below it, which matters only where a group spans columns. */
function overDetails(names: readonly string[], details: readonly string[]): string[] {
  const groups = spread(names).map((group, j) => (details[j] ? group : names[j]))
  const [repeats, stacked] = [repeatsIn(groups), underGroups(names, details)]
  return names.map((name, j) => (repeats.has(groups[j]) ? stacked[j] : name))
}

/** Completes a header from the heading above or below it, as in height.mean and weight.mean. */
export function stackHeadings(rows: readonly Row[], lines: readonly number[], layout: Layout) {
  const { header: at, headings, firstData } = layout
  const [above, names, below] = [at - 1, at, at + 1].map((i) => rows[i]?.map(cellText))
  const differs = (header: readonly string[]) => header.some((name, j) => name !== names[j])
  const isUnder = isHeadingOf(above, names) && lines[at - 1] === lines[at] - 1
  const isOver = isHeadingOf(below, names) && headings > 1
  const stacked = [
    isUnder && { header: underGroups(above, names), used: [at - 1, at] },
    isOver && { header: overDetails(names, below), used: [at, at + 1] },
  ].find((each) => each && differs(each.header))
  if (!stacked) return undefined

  // Below its two headings, pandas gives the name of its index a row of its own.
  const { header, used } = stacked
  const next = Math.max(firstData, used[1] + 1)
  const [first, ...others] = rows[next] ?? []
  const namesIndex = !isBlank(first) && !isNumber(first) && others.every(isBlank)
  if (!namesIndex) return { header, used, firstData: next }
  return { header: header.with(0, cellText(first)), used: [...used, next], firstData: next + 1 }
}
