import { createRandom } from '@vs/core'
import { clamp, extremesOf, range } from '@vs/core/numeric'
import { nameOnScale } from '../components/gaussian/scale'
import { zeros } from '../numbers'
import type { Answer } from './answer'

const BINS = 20
const MOST_POINTS = 1000

export const groupName = (k: number) => `group ${k + 1}`

/** For each group, the rows to draw; and a note if some are left out. */
export function rowsToDraw({ labels, shares }: Answer) {
  const rows = createRandom(0, 'plots').sample(labels.length, MOST_POINTS)
  return {
    members: shares.map((_, k) => rows.filter((row) => labels[row] === k)),
    note: rows.length < labels.length ? ` A random ${rows.length} of the rows are drawn.` : '',
  }
}

/** One of the model's responses in each group, on the scale of its equations and in the user's units. */
export function fittedValues({ search, present, model, order, terms }: Answer, m: number) {
  const { frame, study, models } = search
  const kind = models[present.fit.structure.model]
  const groups = present.components.map((component) => {
    const { units } = kind.save(study, component, (each) => terms.rewrite(each), order)
    const { centre, scale } = units?.[order[m]] ?? { centre: 0, scale: 1 }
    return frame.scoped(() => {
      const { score, curvature, precision, regression } = kind.residuals(
        frame,
        component,
        frame.ones,
        'none',
      )(order[m])
      return {
        regression,
        scale,
        fitted: frame.combine(regression, frame.vector()).map((eta) => centre + scale * eta),
        residuals: score.map((each, row) => (scale * each) / curvature[row] || 0),
        standardised: score.map((each, row) => each * Math.sqrt(precision / curvature[row]) || 0),
      }
    })
  })
  const written = nameOnScale(model.responses[m], model.scales?.[m])
  const name =
    written.length > model.responses[m].length + 6 ? `${model.responses[m]}, transformed` : written
  return { groups, label: model.component ? `${name} (linear predictor)` : name }
}

/** One histogram for each group, of each row's value. */
export function histogramsOf(
  { labels, shares }: Answer,
  values: Float64Array,
  [low, high] = extremesOf(values),
) {
  const x = range(BINS + 1).map((bin) => low + ((high - low) * bin) / BINS)
  const counts = shares.map(() => zeros(BINS))
  for (const [row, k] of labels.entries())
    counts[k][clamp(Math.floor(((values[row] - low) / (high - low)) * BINS), 0, BINS - 1)]++
  return counts.map((y, k) => ({ name: groupName(k), x, y }))
}
