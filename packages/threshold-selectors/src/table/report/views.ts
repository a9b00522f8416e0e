import type { View } from '@vs/core'
import { range } from '@vs/core/numeric'
import { formatNumber } from '@vs/core/text'
import type { BlocksModel, Effect, JointEffect, SelectedColumn } from './result'
import { tablesOf } from './tables'
import { levelOf } from './wording'

const MOST_BARS = 40
const MOST_EFFECTS = 12
const MOST_CURVES = 8

const isNumeric = (at: Effect['at']): at is readonly number[] => typeof at[0] === 'number'

function labelsOf(at: Effect['at']): readonly string[] {
  if (!isNumeric(at)) return at
  for (let digits = 3; ; digits++) {
    const labels = at.map((value) => formatNumber(value, digits))
    if (new Set(labels).size === labels.length) return labels
  }
}

const isOfRisks = ({ regression }: Pick<BlocksModel, 'regression'>) =>
  regression.laws.some(({ hazards }) => hazards)

/** A sentence for a caption, if only the first of some things are drawn. */
const cutNote = (shown: number, total: number, things: string) =>
  shown < total ? ` Only the ${shown} strongest of ${total} ${things} are drawn.` : ''

function evidenceViews(model: BlocksModel): View[] {
  const shown = model.columns.slice(0, MOST_BARS)
  const bars = { kind: 'bars', labels: shown.map(({ name }) => name) } as const
  const cut = cutNote(shown.length, model.columns.length, 'variables')
  if (shown.length === 0) return []
  return [
    {
      ...bars,
      title: 'Strength of the evidence',
      caption: `The line is the threshold, at ${levelOf(model)}.${cut}`,
      axis: { label: '−log₁₀ adjusted p' },
      values: shown.map(({ log10P }) => -log10P),
      threshold: -Math.log10(model.alpha),
    },
    {
      ...bars,
      title: 'Share of the variance',
      caption: `What the fit loses without the variable. An interaction counts for each of its variables.${cut}`,
      axis: { label: 'share' },
      values: shown.map(({ share }) => share),
    },
  ]
}

function effectView(
  { responses, columns, regression }: BlocksModel,
  { name, effect, response }: SelectedColumn,
): View {
  const { at, fitted, lower, upper, rug } = effect
  const { source } = responses.find((each) => each.name === response) ?? responses[0]
  // Only the classes of one column share an axis.
  const classes = range(responses.length).filter((r) => responses[r].source === source)
  const shown = classes.slice(0, MOST_CURVES)
  // One range for all the variables lets the eye compare their effects.
  const heights = columns
    .slice(0, MOST_EFFECTS)
    .flatMap((each) => shown.flatMap((r) => each.effect.fitted[r]))
  const include = [Math.min(...heights), Math.max(...heights)]
  const label = isOfRisks({ regression })
    ? 'relative risk'
    : source === response
      ? source
      : 'probability'
  const notes = [
    cutNote(MOST_EFFECTS, columns.length, 'variables'),
    shown.length < classes.length
      ? ` Only the first ${shown.length} of ${classes.length} classes are drawn.`
      : '',
  ].join('')
  const plot = {
    kind: 'plot',
    section: 'Effects',
    title: `Effect of ${name}`,
    y: { label, include },
  } as const
  if (isNumeric(at)) {
    return {
      ...plot,
      caption: `The fit without slight wiggles, and its 95% band, with the other variables at their mean effect. Ticks show where the rows lie.${notes}`,
      x: { label: name },
      curves: shown.map((r) => ({
        name: responses[r].name,
        x: at,
        y: fitted[r],
        band: { lower: lower[r], upper: upper[r] },
      })),
      rug,
    }
  }
  const levels = regression.encoding.sources.find((each) => each.name === name)?.levels ?? at
  const rarer =
    levels.length > at.length
      ? ` Only the ${at.length} commonest of ${levels.length} levels are drawn.`
      : ''
  return {
    ...plot,
    caption: `The fit and its 95% interval, with the other variables at their mean effect.${rarer}${notes}`,
    x: { label: name, levels: at },
    points: shown.map((r) => ({ name: responses[r].name, x: range(at.length), y: fitted[r] })),
    curves: shown.flatMap((r) =>
      at.map((_, k) => ({ name: responses[r].name, x: [k, k], y: [lower[r][k], upper[r][k]] })),
    ),
  }
}

function interactionView(model: BlocksModel, { names, at, fitted, response }: JointEffect): View {
  const cut = cutNote(model.interactions.length, model.interactionCount, 'interactions')
  return {
    kind: 'heatmap',
    section: 'Interactions',
    title: names.join(' × '),
    caption: `The fit, with the other variables at their mean effect. Numbers are spaced by quantile, and each row counts for its nearest cell.${cut}`,
    rows: labelsOf(at[0]).toReversed(),
    columns: labelsOf(at[1]),
    values: fitted.toReversed(),
    label: isOfRisks(model) ? 'relative risk' : response,
    scale: 'sequential',
    blank: 'no rows',
    rowLabel: names[0],
    columnLabel: names[1],
  }
}

export function viewsOf(model: BlocksModel): View[] {
  return [
    ...tablesOf(model),
    ...evidenceViews(model),
    ...model.columns.slice(0, MOST_EFFECTS).map((column) => effectView(model, column)),
    ...model.interactions.map((each) => interactionView(model, each)),
  ]
}
