import {
  type Column,
  type ColumnPatterns,
  type Dataset,
  type Groups,
  InputError,
  type TableInput,
  type TableView,
  toTable,
} from '@vs/core'
import { checkColumn, MILLISECONDS_PER_DAY, matchNames } from '@vs/core/columns'
import { inner, range, sum } from '@vs/core/numeric'
import { formatNumber } from '@vs/core/text'
import { groupMeans, testAssociation, type Units } from './association'

export interface CompareOptions extends Pick<Dataset, 'subject' | 'weights' | 'weightKind'> {
  /** By default, all of the table's. */
  readonly columns?: ColumnPatterns
}

/** How a column that the fit did not see differs between the groups. */
export interface Comparison {
  readonly name: string
  /** The mean of a number, or the share of each level. Null for a group with no rows to tell by. */
  readonly estimates: readonly {
    readonly level?: string
    readonly means: readonly (number | null)[]
    readonly standardErrors: readonly (number | null)[]
  }[]
  /** The test that the groups do not differ: χ², its degrees of freedom, and its p-value. */
  readonly statistic: number
  readonly degrees: number
  readonly p: number
}

/** Rarer levels than the commonest so many are taken together. */
const MOST_LEVELS = 12
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday']
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ')

/** What a date has to say of a group is its place in the week and in the year. */
function calendarOf({ name, values }: Column): Column[] {
  const dates = Array.from(values, (days) => new Date(days * MILLISECONDS_PER_DAY))
  const part = (of: (date: Date) => number) => Float64Array.from(dates, of)
  return [
    { name: `${name} (day)`, levels: WEEKDAYS, values: part((date) => (date.getUTCDay() + 6) % 7) },
    { name: `${name} (month)`, levels: MONTHS, values: part((date) => date.getUTCMonth()) },
  ]
}

/** The labels shown, and each level's place among them. */
function commonLevels({ values }: Column, levels: readonly string[], rows: readonly number[]) {
  const counts = levels.map(() => 0)
  for (const row of rows) counts[values[row]]++
  const present = range(levels.length).filter((code) => counts[code] > 0)
  const kept = present
    .toSorted((a, b) => counts[b] - counts[a])
    .slice(0, MOST_LEVELS)
    .sort((a, b) => a - b)
  const places = levels.map(() => kept.length)
  for (const [place, code] of kept.entries()) places[code] = place
  const others = kept.length < present.length ? ['(others)'] : []
  return { labels: [...kept.map((code) => levels[code]), ...others], places }
}

/** A subject's rows are not independent, so it enters once, with their mean. */
function unitsFrom(
  rows: readonly number[],
  { memberships }: Groups,
  cells: readonly ((row: number) => number)[],
  { subject, weights, weightKind }: CompareOptions,
): Units {
  const bySubject = new Map<number, number[]>()
  for (const row of rows) {
    const key = subject && !Number.isNaN(subject.values[row]) ? subject.values[row] : -row - 0.5
    if (!bySubject.get(key)?.push(row)) bySubject.set(key, [row])
  }
  const units = [...bySubject.values()]
  const average = (cell: (row: number) => number) =>
    Float64Array.from(units, (own) => sum(own.map(cell)) / own.length)
  const raw = average((row) => weights?.[row] ?? 1)
  const scale = weightKind === 'counts' ? 1 : sum(raw) / inner(raw, raw)
  return {
    weights: raw.map((weight) => weight * scale),
    memberships: memberships.map((shares) => average((row) => shares[row] ?? 0)),
    values: cells.map(average),
  }
}

function compare(column: Column, groups: Groups, options: CompareOptions): Comparison {
  const { name, values, levels } = column
  const rows = range(values.length).filter(
    (row) => groups.labels[row] !== null && !Number.isNaN(values[row]),
  )
  const common = levels && commonLevels(column, levels, rows)
  const cells = common?.labels.map(
    (_, place) => (row: number) => Number(common.places[values[row]] === place),
  ) ?? [(row: number) => values[row]]
  const units = unitsFrom(rows, groups, cells, options)
  const raw = groupMeans(units)
  if (!common) return { name, estimates: raw, ...testAssociation(units) }
  // An estimated share may stray below 0.
  const totalOf = (k: number) => sum(raw.map(({ means }) => Math.max(0, means[k] ?? 0)))
  const estimates = raw.map(({ means, standardErrors }, place) => ({
    level: common.labels[place],
    means: means.map((share, k) => share && Math.max(0, share) / totalOf(k)),
    standardErrors,
  }))
  return { name, estimates, ...testAssociation(units) }
}

/**
 * Each group's mean or shares of columns that were left out of the fit, allowing for uncertain
 * membership. The table has the rows that the groups were found in.
 */
export function compareGroups(
  groups: Groups,
  input: TableInput,
  options: CompareOptions = {},
): Comparison[] {
  const { columns, rowCount } = toTable(input)
  if (rowCount !== groups.labels.length) {
    throw new InputError(`The table has ${rowCount} rows, and the groups ${groups.labels.length}.`)
  }
  const names = columns.map(({ name }) => name)
  const wanted = options.columns ? matchNames('compare', options.columns, names) : names
  return wanted
    .map((name) => checkColumn(columns[names.indexOf(name)]))
    .flatMap((column) => (column.isDate ? calendarOf(column) : column))
    .map((column) => compare(column, groups, options))
}

export function comparisonView(comparisons: readonly Comparison[]): TableView {
  const groups = comparisons.find(({ estimates }) => estimates[0])?.estimates[0].means ?? []
  const rows = comparisons.flatMap(({ name, estimates, p }) =>
    estimates.map(({ level, means }, place) => [
      level === undefined ? name : `${name} = ${level}`,
      ...means.map((mean) =>
        mean === null || level === undefined ? mean : `${Math.round(100 * mean)}%`,
      ),
      place > 0 ? '' : p < 1e-6 ? '< 1e-6' : formatNumber(p, 2),
    ]),
  )
  return {
    kind: 'table',
    title: 'Other columns',
    caption:
      "Each group's mean, or its shares, allowing for uncertain membership. p tests that the groups are alike.",
    columns: ['column', ...groups.map((_, k) => `group ${k + 1}`), 'p'],
    rows,
  }
}
