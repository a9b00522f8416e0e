import type { Column, Dataset } from '@vs/core'
import { holdsDates } from '@vs/core/columns'
import { logBetaTail, normalTail } from '@vs/core/tails'
import { formatNumber } from '@vs/core/text'
import { analyseVariance, type Units, unitsBy } from './units'
import { lagCorrelation } from './whitening'

/** Residuals call for a role at this level. Taking one needlessly costs little, and missing one much. */
const LEVEL = 0.05

export interface RelatedRows {
  /** With the `subject` or `time` that was found, and a warning that says so. */
  readonly data: Dataset
  readonly role: 'subject' | 'time'
  readonly column: Column
  /** Of a subject's residuals, or of neighbours in time. */
  readonly correlation: number
}

/** The F test of one-way analysis of variance, and the intraclass correlation. */
function testSubject(units: Units, residuals: Float64Array) {
  const table = analyseVariance(units, residuals)
  const { between, within, betweenDegrees, withinDegrees, betweenVariance } = table
  if (betweenDegrees < 1 || withinDegrees < 3 || between === 0) return { p: 1, correlation: 0 }
  return {
    p: Math.exp(logBetaTail(between / (between + within), betweenDegrees / 2, withinDegrees / 2)),
    correlation: betweenVariance / (betweenVariance + table.withinVariance),
  }
}

/** The autocorrelation at lag 1, of each moment's mean. */
function testTime(units: Units, residuals: Float64Array) {
  const correlation = lagCorrelation(analyseVariance(units, residuals).centredMeans)
  const { length } = units.sizes
  return { p: normalTail((correlation + 1 / length) * Math.sqrt(length)), correlation }
}

/** The identifier or date, among those set aside, whose rows have the most clearly related residuals. */
export function findRelatedRows(
  data: Dataset,
  residuals: readonly Float64Array[],
): RelatedRows | undefined {
  if (data.subject || data.time) return undefined
  const tests = (data.identifiers ?? []).flatMap((column) => {
    const units = unitsBy(column)
    return residuals.flatMap((values) => [
      ...(holdsDates(column)
        ? [{ column, role: 'time' as const, ...testTime(units, values) }]
        : []),
      { column, role: 'subject' as const, ...testSubject(units, values) },
    ])
  })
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
