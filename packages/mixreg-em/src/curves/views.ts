import type { PlotView, Selection, TableView, View } from '@vs/core'
import { groupName } from '../explain/picture'
import type { MixtureModel } from '../model/mixture'
import { namesOf } from './curve'
import type { FittedCurve, Stretch } from './forecast'
import { effectAlong } from './stretches'

const SECTION = 'The curves'

export const stretchName = ({ from, to }: Stretch) => (from === to ? from : `${from}..${to}`)

/** The numbers in the points' names, such as wavelengths or hours, if they rise; or else 1, 2, … */
function axisOf({ points, name }: FittedCurve) {
  const numbers = points.map((point) => Number(point.match(/\d+(\.\d+)?(?=\D*$)/)?.[0]))
  const isRising = numbers.every((value, j) => value > (numbers[j - 1] ?? -1))
  return { x: isRising ? numbers : points.map((_, j) => j + 1), label: name }
}

function meanPlot(curve: FittedCurve): PlotView {
  const { x, label } = axisOf(curve)
  const curves = curve.means.map((y, k) => ({ name: groupName(k), x, y }))
  return {
    kind: 'plot',
    section: SECTION,
    title: `Mean of ${curve.name}`,
    x: { label },
    y: { label: 'mean' },
    curves,
  }
}

/** The slope at each point if there is one response, and otherwise each point's share of the effect. */
function effectPlot(
  curve: FittedCurve,
  model: MixtureModel,
  importance: readonly number[],
): PlotView {
  const { x, label } = axisOf(curve)
  const isSingle = model.responses.length === 1
  return {
    kind: 'plot',
    section: SECTION,
    title: `Effect along ${curve.name}`,
    x: { label },
    y: {
      label: isSingle ? `slope of ${model.responses[0]}` : 'share of the squared effect',
      include: [0],
    },
    curves: isSingle
      ? model.components.map(({ coefficients }, k) => ({
          name: groupName(k),
          x,
          y: effectAlong(curve, model, coefficients[0]),
        }))
      : [{ name: 'all groups', x, y: importance }],
  }
}

function stretchTable(curves: readonly FittedCurve[]): TableView[] {
  const rows = curves.flatMap(({ stretches = [] }) =>
    stretches.map(({ from, to, share }) => [from, to, share]),
  )
  const caption = "Share is the stretch's part of its curve's squared effect."
  return rows.length > 0
    ? [{ kind: 'table', title: 'Stretches', caption, columns: ['from', 'to', 'share'], rows }]
    : []
}

/** Views along the curves, in place of those that speak of single wavelets. */
export function curveViews(
  { views = [], model }: Selection<MixtureModel>,
  curves: readonly FittedCurve[],
  importances: readonly (readonly number[])[],
): View[] {
  const names = curves.flatMap(namesOf)
  const speaksOfWavelets = (value: unknown) =>
    names.some((name) => JSON.stringify(value).includes(name))
  const sizes = views.flatMap((view) => {
    if (view.kind !== 'table' || view.title !== 'Groups') return []
    const kept = view.columns.map((column) => !speaksOfWavelets(column))
    return {
      ...view,
      columns: view.columns.filter((_, j) => kept[j]),
      rows: view.rows.map((row) => row.filter((_, j) => kept[j])),
    }
  })
  const isOwn = (view: View) =>
    view.title === 'Groups' || view.section === 'What the groups look like'
  return [
    ...sizes,
    ...stretchTable(curves),
    ...curves.map(meanPlot),
    ...curves.flatMap((curve, c) =>
      curve.stretches?.length ? effectPlot(curve, model, importances[c]) : [],
    ),
    ...views.filter(
      (view) => !isOwn(view) && (view.section === 'Checks' || !speaksOfWavelets(view)),
    ),
  ]
}
