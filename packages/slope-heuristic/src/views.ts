import type { PlotView, Series, TableView } from '@vs/core'
import type { Calibration } from './calibration'
import type { JumpEstimate } from './dimension-jump'
import { FEWEST_SHAPES, type ModelRow, thin } from './models'
import type { FittedLine } from './robust-line'
import type { SlopeEstimate } from './slope-estimation'

const MOST_POINTS = 600
const SECTION = 'Choice of model'

/** What the two axes of a table of models measure. */
export interface Labels {
  readonly pen: string
  /** Of −contrast. */
  readonly fit: string
}

function scatter(name: string, models: readonly ModelRow[]): Series {
  const shown = thin(models, MOST_POINTS)
  return { name, x: shown.map(({ pen }) => pen), y: shown.map(({ contrast }) => 0 - contrast) }
}

export function slopeView(
  sorted: readonly ModelRow[],
  chosen: ModelRow,
  labels: Labels,
  line?: FittedLine,
): PlotView {
  const view: PlotView = {
    kind: 'plot',
    section: SECTION,
    title: 'Fit against size',
    caption: 'The best model of each size. Past the right size, the fit gains by chance alone.',
    x: { label: labels.pen },
    y: { label: labels.fit },
    points: [scatter('models', sorted), scatter('chosen', [chosen])],
  }
  if (!line) return view
  const x = [line.through[0].pen, line.through[line.through.length - 1].pen]
  const y = x.map((pen) => line.intercept + line.slope * pen)
  return {
    ...view,
    caption: `${view.caption} The larger models should follow the line.`,
    curves: [{ name: 'fitted slope', x, y }],
  }
}

/** `constant` is the multiple of the shape that was charged, if one was. */
function jumpView(jump: JumpEstimate, constant?: number): PlotView[] {
  // A logarithmic axis has no κ = 0, so the first and last steps get a width of their own.
  const steps = thin(jump.path, MOST_POINTS)
  if (steps.length < 2) return []
  const last = steps[steps.length - 1]
  const x = [steps[1].kappa / 2, ...steps.slice(1).map(({ kappa }) => kappa), 2 * last.kappa]
  const y = [...steps, last].map(({ complexity }) => complexity)
  const marks = [
    { value: jump.kappa, label: 'largest jump' },
    { value: constant ?? 0, label: 'penalty' },
  ]
  return [
    {
      kind: 'plot',
      section: SECTION,
      title: 'Dimension jump',
      caption:
        'The model chosen as the penalty grows. One clear fall marks the least penalty that stops overfitting.',
      x: { label: 'penalty constant κ', log: true },
      y: { label: 'complexity of the chosen model' },
      curves: [{ name: 'chosen complexity', x, y, style: 'step' }],
      rules: marks.filter(({ value }) => value > 0).map((mark) => ({ axis: 'x', ...mark })),
    },
  ]
}

function plateauView({ fits, plateau }: SlopeEstimate): PlotView {
  const shown = thin(fits, MOST_POINTS)
  const ends = plateau ? [plateau.start, plateau.start + plateau.length - 1] : []
  return {
    kind: 'plot',
    section: SECTION,
    title: 'Successive slopes',
    caption:
      'The slope as the simplest models are left out in turn. It should level off; every slope between the rules chooses the same model.',
    x: { label: 'models in the fit', reverse: true },
    y: { label: 'slope' },
    curves: [
      { name: 'slope', x: shown.map(({ points }) => points), y: shown.map(({ slope }) => slope) },
    ],
    rules: ends.map((index) => ({ axis: 'x', value: fits[index].points })),
  }
}

const asCrossCheck = (view: PlotView): PlotView => ({
  ...view,
  title: `${view.title} (a cross-check)`,
  caption: `Not used for the choice. ${view.caption}`,
})

/** `standIn` is the choice of another rule, where the calibration's own was not used. */
export function calibrationViews(
  calibration: Calibration,
  labels: Labels,
  standIn?: ModelRow,
): PlotView[] {
  const { sorted, chosen, line, jump, ddse, constant, rule } = calibration
  const jumps = standIn || rule === 'rough' ? [] : jumpView(jump, constant)
  return [
    standIn ? slopeView(sorted, standIn, labels) : slopeView(sorted, chosen, labels, line),
    ...jumps.map((view) => (rule === 'jump' ? view : asCrossCheck(view))),
    ...(standIn || sorted.length < FEWEST_SHAPES || rule === 'jump' ? [] : [plateauView(ddse)]),
  ]
}

export function verdictsView({ ddse: { plateau }, jump }: Calibration): TableView {
  return {
    kind: 'table',
    section: SECTION,
    title: 'The two calibrations',
    caption: 'They should choose the same model, at much the same slope.',
    columns: ['calibration', 'model', 'slope'],
    rows: [
      ['slope estimation', plateau?.fit.model ?? null, plateau?.fit.slope ?? null],
      ['dimension jump', jump.model, jump.kappa],
    ],
  }
}
