import type { View } from '@vs/core'
import { range } from '@vs/core/numeric'
import { formatNumber } from '@vs/core/text'
import type { BlocksModel, Effect, JointEffect, SelectedColumn } from './model'
import { evidenceTable, shortfalls } from './wording'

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

function evidenceViews(model: BlocksModel): View[] {
  const shown = model.columns.slice(0, MOST_BARS)
  const bars = { kind: 'bars', labels: shown.map(({ name }) => name) } as const
  if (shown.length === 0) return []
  return [
    {
      kind: 'table',
      title: 'Selected variables',
      caption:
        'Each is tested given the others. The p-values come after selection: read them as a ranking.',
      ...evidenceTable(model),
    },
    {
      ...bars,
      title: 'Strength of the evidence',
      caption: `The line is α = ${model.alpha}.`,
      axis: { label: '−log₁₀ adjusted p' },
      values: shown.map(({ log10P }) => -log10P),
      threshold: -Math.log10(model.alpha),
    },
    {
      ...bars,
      title: 'Share of the variance',
      caption:
        'What the fit loses without the variable. An interaction counts for each of its variables.',
      axis: { label: 'share' },
      values: shown.map(({ share }) => share),
    },
  ]
}

function effectView(
  { responses, columns }: BlocksModel,
  { name, effect, response }: SelectedColumn,
): View {
  const { at, fitted } = effect
  const main = responses.findIndex((each) => each.name === response)
  const { source, isPartial } = responses[main]
  const x = isNumeric(at) ? at : range(at.length)
  // Only the classes of one column share an axis.
  const shown = range(responses.length)
    .filter((r) => responses[r].source === source && responses[r].isPartial === isPartial)
    .slice(0, MOST_CURVES)
  const series = shown.map((r) => ({ name: responses[r].name, x, y: fitted[r] }))
  // One range for all the variables lets the eye compare their effects.
  const heights = columns
    .slice(0, MOST_EFFECTS)
    .flatMap((each) => shown.flatMap((r) => each.effect.fitted[r]))
  const include = [Math.min(...heights), Math.max(...heights)]
  return {
    kind: 'plot',
    section: 'Effects',
    title: `Effect of ${name}`,
    caption: 'The fit, averaged over the other selected variables.',
    y: { label: source === response ? source : 'probability', include },
    ...(isNumeric(at)
      ? { x: { label: name }, curves: series }
      : { x: { label: name, levels: at }, points: series }),
  }
}

function interactionView({ names, at, fitted, response }: JointEffect): View {
  return {
    kind: 'heatmap',
    section: 'Interactions',
    title: names.join(' × '),
    caption:
      'The fit has terms in both. It is averaged over the other selected variables; numbers are spaced by quantile. Blank cells have no rows.',
    rows: labelsOf(at[0]).toReversed(),
    columns: labelsOf(at[1]),
    values: fitted.toReversed(),
    label: response,
    scale: 'sequential',
    rowLabel: names[0],
    columnLabel: names[1],
  }
}

function searchViews(model: BlocksModel): View[] {
  const rows = shortfalls(model)
  const caption = 'A dependence that shows only in these families of blocks may have been missed.'
  const title = 'Not searched in full'
  return rows.length > 0
    ? [{ kind: 'table', section: 'Search', title, caption, columns: ['family', 'status'], rows }]
    : []
}

export function viewsOf(model: BlocksModel): View[] {
  return [
    ...evidenceViews(model),
    ...model.columns.slice(0, MOST_EFFECTS).map((column) => effectView(model, column)),
    ...model.interactions.map(interactionView),
    ...searchViews(model),
  ]
}
