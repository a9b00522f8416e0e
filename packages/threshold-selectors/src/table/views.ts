import { formatNumber, type View } from '@vs/core'
import type { BlocksModel, Effect, JointEffect, SelectedColumn } from './model'
import { coverageWords, evidenceTable } from './wording'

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
  const bars = { kind: 'bars', section: 'Evidence', labels: shown.map(({ name }) => name) } as const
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

function effectView({ responses }: BlocksModel, { name, effect, response }: SelectedColumn): View {
  const { at, fitted } = effect
  const main = responses.findIndex((each) => each.name === response)
  const { source } = responses[main]
  const titled = {
    section: 'Effects',
    title: `Effect of ${name}`,
    caption: 'The fit, averaged over the other selected variables.',
  }
  if (!isNumeric(at)) {
    return { ...titled, kind: 'bars', axis: { label: response }, labels: at, values: fitted[main] }
  }
  // Only the classes of one column share an axis.
  const curves = responses
    .flatMap((each, r) => (each.source === source ? { name: each.name, x: at, y: fitted[r] } : []))
    .slice(0, MOST_CURVES)
  const label = source === response ? source : 'probability'
  return { ...titled, kind: 'plot', x: { label: name }, y: { label }, curves }
}

function interactionView({ names, at, fitted, response }: JointEffect): View {
  return {
    kind: 'heatmap',
    section: 'Interactions',
    title: names.join(' × '),
    caption: 'The fit, averaged over the other selected variables. Numbers are spaced by quantile.',
    rows: labelsOf(at[0]).toReversed(),
    columns: labelsOf(at[1]),
    values: fitted.toReversed(),
    label: response,
    scale: 'sequential',
    rowLabel: names[0],
    columnLabel: names[1],
  }
}

export function viewsOf(model: BlocksModel): View[] {
  return [
    ...evidenceViews(model),
    ...model.columns.slice(0, MOST_EFFECTS).map((column) => effectView(model, column)),
    ...model.interactions.map(interactionView),
    {
      kind: 'table',
      section: 'Search',
      title: 'Families of blocks',
      caption: 'A dependence that shows in no searched family cannot be found.',
      columns: ['family', 'status'],
      rows: model.families.map(({ name, coverage }) => [name, coverageWords(coverage)]),
    },
  ]
}
