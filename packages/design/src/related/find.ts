import type { Column, Dataset } from '@vs/core'
import { holdsDates } from '@vs/core/columns'
import { inner, sum } from '@vs/core/numeric'
import { logBetaTail, normalTail } from '@vs/core/tails'
import { formatNumber } from '@vs/core/text'

/** Residuals call for a role at this level. Taking one needlessly costs little, and missing one much. */
const LEVEL = 0.01

export interface RelatedRows {
  /** With the `subject` or `time` that was found, and a warning that says so. */
  readonly data: Dataset
  readonly role: 'subject' | 'time'
  readonly column: Column
  /** Of a subject's residuals, or of neighbours in time. */
  readonly correlation: number
}

/** The mean and the count of the residuals at each value of a column, in the values' order. */
function meansBy({ values }: Column, residuals: Float64Array) {
  const cells = new Map<number, { total: number; count: number }>()
  for (const [row, value] of values.entries()) {
    if (Number.isNaN(value)) continue
    const cell = cells.get(value) ?? { total: 0, count: 0 }
    cells.set(value, { total: cell.total + residuals[row], count: cell.count + 1 })
  }
  return [...cells]
    .sort(([a], [b]) => a - b)
    .map(([, { total, count }]) => ({ mean: total / count, count }))
}

/** One-way analysis of variance, and the intraclass correlation. */
function testSubject(column: Column, centred: Float64Array) {
  const cells = meansBy(column, centred)
  const rows = sum(cells.map(({ count }) => count))
  const [between, within] = [cells.length - 1, rows - cells.length]
  if (between < 1 || within < 3) return { p: 1, correlation: 0 }
  const filled = centred.filter((_, row) => !Number.isNaN(column.values[row]))
  const share = Math.min(
    1,
    sum(cells.map(({ mean, count }) => count * mean ** 2)) / inner(filled, filled),
  )
  const [among, inside] = [share / between, (1 - share) / within]
  return {
    p: Math.exp(logBetaTail(share, between / 2, within / 2)),
    correlation: (among - inside) / (among + (rows / cells.length - 1) * inside),
  }
}

/** The autocorrelation at lag 1, of each moment's mean. */
function testTime(column: Column, centred: Float64Array) {
  const series = meansBy(column, centred).map(({ mean }) => mean)
  const correlation = inner(series.slice(1), series) / inner(series, series)
  return { p: normalTail(correlation * Math.sqrt(series.length)), correlation }
}

/** The identifier or date, among those set aside, whose rows have the most clearly related residuals. */
export function findRelatedRows(
  data: Dataset,
  residuals: readonly Float64Array[],
): RelatedRows | undefined {
  if (data.subject || data.time) return undefined
  const tests = (data.identifiers ?? []).flatMap((column) =>
    residuals.flatMap((values) => {
      const mean = sum(values) / values.length
      const centred = values.map((value) => value - mean)
      return [
        ...(holdsDates(column)
          ? [{ column, role: 'time' as const, ...testTime(column, centred) }]
          : []),
        { column, role: 'subject' as const, ...testSubject(column, centred) },
      ]
    }),
  )
  const called = tests.filter(({ p }) => p < LEVEL / residuals.length).sort((a, b) => a.p - b.p)
  if (called.length === 0) return undefined
  // A date whose rows agree is a time if neighbouring dates agree too.
  const { column, role, correlation } =
    called.find((test) => test.column === called[0].column && test.role === 'time') ?? called[0]
  const who = role === 'time' ? `Neighbours in ${column.name}` : `Rows with the same ${column.name}`
  const message = `${who} are related (correlation ${formatNumber(correlation, 2)}), so ${column.name} is used as the ${role}.`
  const warnings = [...data.warnings, { code: 'related-rows', message }]
  return { data: { ...data, [role]: column, warnings }, role, column, correlation }
}
