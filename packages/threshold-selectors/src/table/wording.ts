import type { Warning } from '@vs/core'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import type { BlocksModel, SelectedColumn } from './model'

const percent = (share: number) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`

/** "40%", "40% to 70%", or nothing. */
const spanOf = (shares: readonly number[]) =>
  shares.length > 0
    ? [...new Set([Math.min(...shares), Math.max(...shares)].map(percent))].join(' to ')
    : ''

const formatP = ({ pValue, log10P }: SelectedColumn) =>
  log10P < -4 ? `1e${Math.round(log10P)}` : formatNumber(pValue, 2)

const revealedBy = ({ partners }: SelectedColumn) =>
  partners.length > 0 ? `with ${partners.join(' and ')}` : 'alone'

export function detailOf(column: SelectedColumn): string {
  const twins = column.standIns.length > 0 ? `; ${column.standIns.join(' or ')} could stand in` : ''
  return `p = ${formatP(column)}, ${revealedBy(column)}; ${percent(column.share)} of the variance of ${column.response}${twins}`
}

export function summaryOf({
  alpha,
  columns,
  responses,
  rowCount,
  predictorCount,
}: BlocksModel): string {
  const sources = [...new Set(responses.map(({ source }) => source))]
  const subject = `${listNames(sources, 4)} ${sources.length > 1 ? 'depend' : 'depends'}`
  const predictors = countOf(predictorCount, 'predictor')
  const setting = `${countOf(rowCount, 'row')}, α = ${alpha}`
  if (columns.length === 0)
    return `No evidence that ${subject} on any of ${predictors} (${setting}).`
  const names = listNames(columns.map(({ name }) => name))
  const [whole, partial] = [false, true].map((isPartial) =>
    spanOf(
      responses.filter((each) => each.isPartial === isPartial).map(({ explained }) => explained),
    ),
  )
  const aside = partial && `, and ${partial} without the remote values`
  return `${subject} on ${columns.length} of ${predictors}: ${names}. The fit explains ${whole} of the variance${aside} (${setting}).`
}

/** The evidence as a table of words, without the columns that would say nothing. */
export function evidenceTable({ columns, responses }: BlocksModel): {
  columns: string[]
  rows: string[][]
} {
  const fields: [string, (column: SelectedColumn) => string][] = [
    ['variable', ({ name }) => name],
    ['adjusted p', formatP],
    ['variance', ({ share }) => percent(share)],
  ]
  if (responses.length > 1) fields.push(['of', ({ response }) => response])
  fields.push(['found', revealedBy])
  if (columns.some(({ standIns }) => standIns.length > 0)) {
    fields.push(['could be replaced by', ({ standIns }) => standIns.join(', ')])
  }
  return {
    columns: fields.map(([title]) => title),
    rows: columns.map((column) => fields.map(([, cell]) => cell(column))),
  }
}

/** The families that were not searched in full, each with what was done. */
export function shortfalls({ families }: BlocksModel): [name: string, status: string][] {
  return families
    .filter(({ coverage }) => coverage < 1)
    .map(({ name, coverage }) => [
      name,
      coverage > 0 ? `screened on ${percent(coverage)} of the rows` : 'skipped: too many columns',
    ])
}

export function limitWarnings({ stoppedBy, columns, rowCount }: BlocksModel): Warning[] {
  if (stoppedBy === null) return []
  const message =
    stoppedBy === 'columns'
      ? `Stopped at ${countOf(columns.length, 'column')}, about the most that a fit on ${countOf(rowCount, 'row')} can hold. Others matter too.`
      : 'The search did not settle within its limit of moves. Other columns may matter too.'
  return [{ code: 'search-limit', message }]
}
