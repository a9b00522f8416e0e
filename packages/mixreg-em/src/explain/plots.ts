import type { Curve, Evidence, HeatMapView, PlotView } from '@vs/core'
import { inner, range, sum } from '@vs/core/numeric'
import { unitsOf } from '../data/units'
import type { Answer } from './answer'
import { fittedValues, groupName, histogramsOf, rowsToDraw } from './picture'
import { cutNote } from './tables'

/** So many columns, in the file's order, are drawn as a curve. */
const FEWEST_FOR_CURVE = 6
const MOST_CELLS_ACROSS = 60
const MOST_HEAT_MAPS = 3

/** Each group's mean of some columns, in a band of one standard deviation. */
function profilePlot(
  { shares, search }: Answer,
  title: string,
  columns: readonly { name: string; values: Float64Array }[],
): PlotView[] {
  const all = columns.map(({ values }) => unitsOf(values))
  const scales = all.map(({ scale }) => scale)
  // Columns in different units are no curve.
  if (
    columns.length < FEWEST_FOR_CURVE ||
    columns.length > 2000 ||
    Math.max(...scales) > 10 * Math.min(...scales)
  )
    return []
  const curves = shares.map((own, k): Curve => {
    const weights = own.map((share, row) => share * search.study.weights[row])
    const units = columns.map(({ values }) => unitsOf(values, weights))
    const at = (side: number) => units.map(({ centre, scale }) => centre + side * scale)
    return {
      name: groupName(k),
      x: range(columns.length).map((j) => j + 1),
      y: at(0),
      band: { lower: at(-1), upper: at(1) },
    }
  })
  const x = { label: `column, from ${columns[0].name} to ${columns.at(-1)?.name}` }
  return [
    {
      kind: 'plot',
      section: 'What the groups look like',
      title,
      caption: 'The mean, and a band of one standard deviation.',
      x,
      y: { label: 'value' },
      curves,
    },
  ]
}

/** Neighbouring columns of a curve go together. */
function isCurve(columns: readonly { values: Float64Array; levels?: unknown }[]): boolean {
  const standardised = columns.slice(0, 200).map(({ values }) => {
    const { centre, scale } = unitsOf(values.subarray(0, 1000))
    return values.slice(0, 1000).map((value) => (value - centre) / scale)
  })
  const correlations = standardised
    .slice(1)
    .map((each, j) => inner(each, standardised[j]) / each.length)
  return columns.every(({ levels }) => !levels) && sum(correlations) > 0.8 * correlations.length
}

/** The groups' mean curves, or else the first response's histogram. */
export function groupPlots(answer: Answer): PlotView[] {
  const { study, prepared } = answer.sample
  const responses = answer.order.map((m) => study.responses[m])
  const byName = new Map(study.columns.map((column) => [column.name, column]))
  const predictors = prepared.data.predictors.flatMap(({ name }) => byName.get(name) ?? [])
  const curves = [
    ...profilePlot(answer, 'Responses', responses),
    ...(isCurve(predictors) ? profilePlot(answer, 'Predictors', predictors) : []),
  ]
  if (responses.length >= FEWEST_FOR_CURVE && curves.length > 0) return curves
  const [{ name, values }] = responses
  return [
    {
      kind: 'plot',
      section: 'What the groups look like',
      title: name,
      x: { label: name },
      y: { label: 'rows' },
      histograms: histogramsOf(answer, values),
    },
    ...curves,
  ]
}

/** Standardised slopes of several responses, with rows and columns in the file's order. */
export function slopeMaps(
  { model, sample, terms }: Answer,
  ranking: readonly Evidence[],
): HeatMapView[] {
  const { prepared } = sample
  const strongest = new Set(ranking.slice(0, MOST_CELLS_ACROSS).map(({ name }) => name))
  const columns = prepared.data.predictors.filter(
    ({ name }) => strongest.has(name) && terms.names.includes(name),
  )
  if (model.responses.length < 2 || columns.length === 0) return []
  const step = Math.ceil(model.responses.length / MOST_CELLS_ACROSS)
  const shown = range(model.responses.length).filter((m) => m % step === 0)
  const spreads = columns.map(({ values }) => unitsOf(values).scale)
  const notes = [
    cutNote(columns.length, ranking.length, 'predictors'),
    cutNote(shown.length, model.responses.length, 'responses'),
    cutNote(MOST_HEAT_MAPS, model.components.length, 'groups'),
  ]
  return model.components.slice(0, MOST_HEAT_MAPS).map(({ coefficients }, k) => ({
    kind: 'heatmap',
    section: 'Coefficients',
    title: model.components.length > 1 ? `Slopes in ${groupName(k)}` : 'Slopes',
    caption: ['The change in each equation for one standard deviation of the predictor.', ...notes]
      .filter(Boolean)
      .join(' '),
    label: 'standardised slope',
    scale: 'diverging',
    blank: 'not in the equation',
    rows: shown.map((m) => model.responses[m]),
    columns: columns.map(({ name }) => name),
    values: shown.map((m) =>
      columns.map(({ name }, j) => coefficients[m][terms.names.indexOf(name)] * spreads[j] || null),
    ),
  }))
}

export function checkPlots(answer: Answer): PlotView[] {
  const { shares, labels } = answer
  const { members, note } = rowsToDraw(answer)
  const { groups, label } = fittedValues(answer, 0)
  const certainty: PlotView = {
    kind: 'plot',
    section: 'Checks',
    title: 'Membership certainty',
    caption: 'Rows near 1 clearly belong to their group.',
    x: { label: 'probability of the likeliest group' },
    y: { label: 'rows' },
    histograms: histogramsOf(
      answer,
      shares[0].map((_, row) => shares[labels[row]][row]),
      [0, 1],
    ),
  }
  const residuals: PlotView = {
    kind: 'plot',
    section: 'Checks',
    title: `Residuals of ${label}`,
    caption: `A bend or a funnel here is something that the model has missed.${note}`,
    x: { label: `fitted ${label}` },
    y: { label: 'standardised residual' },
    points: members.map((rows, k) => ({
      name: groupName(k),
      x: rows.map((row) => groups[k].fitted[row]),
      y: rows.map((row) => groups[k].standardised[row]),
    })),
    rules: [{ axis: 'y', value: 0 }],
  }
  return shares.length > 1 ? [certainty, residuals] : [residuals]
}
