import type { Evidence, Warning } from '@vs/core'
import { countOf, formatNumber, listNames, percent } from '@vs/core/text'
import type { BlocksModel, ResponseFit, SelectedColumn, TestedColumn } from './result'

export const formatShare = (share: number) => percent(share, 2)

/** "40%", or "40% to 70%" over several responses. */
function spanOf({ responses }: BlocksModel, shareOf: (fit: ResponseFit) => number): string {
  const shares = responses.map(shareOf)
  return [...new Set([Math.min(...shares), Math.max(...shares)].map(formatShare))].join(' to ')
}

export const formatP = ({ pValue, log10P }: TestedColumn) =>
  log10P < -4 ? `1e${Math.round(log10P)}` : formatNumber(pValue, 2)

export function revealedBy({ partners, foundIn }: SelectedColumn): string {
  if (foundIn === 'tail') return 'on far values'
  return partners.length > 0 ? `with ${partners.join(' and ')}` : 'on its own'
}

export const levelOf = ({ alpha, errorRate }: BlocksModel) =>
  errorRate === 'family-wise' ? `α = ${alpha}` : `false discovery rate ${alpha}`

function detailOf(column: SelectedColumn): string {
  const twins = column.standIns.length > 0 ? `; ${column.standIns.join(' or ')} could stand in` : ''
  return `p = ${formatP(column)}, acts ${revealedBy(column)}; ${formatShare(column.share)} of the variance of ${column.response}${twins}`
}

/** The selected columns, and then any relatives. */
export function evidenceOf({ columns }: BlocksModel): Evidence[] {
  const relatives = columns.flatMap(({ name, relatives = [] }) =>
    relatives.map((each) => ({
      name: each.name,
      strength: -each.log10P,
      detail: `p = ${formatP(each)}; ${name} stands for it`,
    })),
  )
  return [
    ...columns.map((column) => ({
      name: column.name,
      strength: -column.log10P,
      detail: detailOf(column),
    })),
    ...relatives.sort((a, b) => b.strength - a.strength),
  ]
}

function settingOf(model: BlocksModel): string {
  const { rowCount, relatedRows } = model
  const related =
    relatedRows &&
    ` related ${relatedRows.role === 'time' ? 'along' : 'within'} ${relatedRows.name}`
  return `${countOf(rowCount, 'row')}${related ?? ''}, ${levelOf(model)}`
}

export function summaryOf(model: BlocksModel): string {
  const { columns, responses, predictorCount, spreadOnly, restPredicts } = model
  const sources = [...new Set(responses.map(({ source }) => source))]
  const subject = `${listNames(sources, 4)} ${sources.length > 1 ? 'depend' : 'depends'}`
  const predictors = countOf(predictorCount, 'predictor')
  const alone = spanOf(model, (fit) => fit.explained)
  const withRest = spanOf(model, (fit) => fit.explainedWithRest)
  const relatives = columns.flatMap(({ relatives = [] }) => relatives)
  const sentences =
    columns.length === 0
      ? [
          `No evidence that ${subject} on any ${restPredicts ? 'one ' : ''}of ${predictors} (${settingOf(model)}).`,
          restPredicts && `Together they explain ${withRest} of the variance on held-out rows.`,
        ]
      : [
          `${subject} on ${columns.length} of ${predictors}: ${listNames(columns.map(({ name }) => name))}.`,
          relatives.length > 0 &&
            `${columns.length > 1 ? 'They stand' : 'It stands'} for ${countOf(relatives.length, 'more related column')}.`,
          `The fit explains ${alone} of the variance on held-out rows${restPredicts && withRest !== alone ? `, and ${withRest} with the other columns` : ''} (${settingOf(model)}).`,
        ]
  const spread = `${listNames(spreadOnly)} ${spreadOnly.length > 1 ? 'change' : 'changes'} the spread, with no sign of an effect on the mean.`
  return [...sentences, spreadOnly.length > 0 && spread].filter(Boolean).join(' ')
}

/** What the answer leaves out, as topics and what there is to say of each. */
export function leftovers(model: BlocksModel): [topic: string, text: string][] {
  const { nearMisses, contested, families, restPredicts, regression, columns, predictorCount } =
    model
  const misses = nearMisses.map((each) => `${each.name} (p = ${formatP(each)})`)
  const rest = restPredicts
    ? 'still predict together, so the saved model uses them, shrunken'
    : regression.fallback
      ? 'may help a little, so the saved model uses them, shrunken'
      : 'show no sign of predicting together'
  const skipped = families.filter(({ coverage }) => coverage === 0).map(({ name }) => name)
  const thinned = families
    .filter(({ coverage }) => coverage > 0 && coverage < 1)
    .map(({ name, coverage }) => `${name} (${formatShare(coverage)})`)
  const shortfalls: [string, string][] = [
    ['left out, as a neighbour may be the cause', contested.join(', ')],
    ['not searched, for too many columns', skipped.join('; ')],
    ['screened on part of the rows', thinned.join('; ')],
  ]
  if (columns.length === predictorCount) return []
  return [
    ['nearest misses', misses.join(', ') || 'none'],
    [
      'could be missed',
      `a straight line worth under ${spanOf(model, (fit) => fit.detectable)} of the variance`,
    ],
    ['the other columns', rest],
    ...shortfalls.filter(([, text]) => text),
  ]
}

export function limitWarnings({ stoppedBy, columns, rowCount }: BlocksModel): Warning[] {
  if (stoppedBy === null) return []
  const message =
    stoppedBy === 'columns'
      ? `Stopped at ${countOf(columns.length, 'column')}, about the most that a fit on ${countOf(rowCount, 'row')} can hold. Others matter too.`
      : 'The search did not settle within its limit of moves. Other columns may matter too.'
  return [{ code: 'search-limit', message }]
}
