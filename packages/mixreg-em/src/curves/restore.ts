/** Brings a mixture of wavelet coefficients back to the curves' own axes. */

import type { Dataset, Encoding, Evidence, Groups, Selection } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { listNames } from '@vs/core/text'
import { interpolate } from '@vs/models'
import { unitsOf } from '../data/units'
import { certaintyOf } from '../explain/certainty'
import type { ChosenMixture } from '../explain/selection'
import { summarise } from '../explain/words'
import type { MixtureModel } from '../model/mixture'
import { predict } from '../model/predict'
import { type Curve, namesOf } from './curve'
import { type FittedCurve, onAxis } from './forecast'
import type { Projection } from './projection'
import { importanceAlong, stretchesOf } from './stretches'
import { curveViews, stretchName } from './views'

const ERROR_STEPS = 39

function groupMeans(
  values: Float64Array,
  { memberships }: Groups,
  weights?: Float64Array,
): number[] {
  return memberships.map((shares) => {
    let [total, mass] = [0, 0]
    for (const [row, share] of shares.entries()) {
      const weight = Number.isNaN(values[row]) ? 0 : (share ?? 0) * (weights?.[row] ?? 1)
      total += weight && weight * values[row]
      mass += weight
    }
    return total / mass || 0
  })
}

/** The errors on the training rows, widened for what the fit has taken from them. */
function errorQuantiles(
  values: Float64Array,
  predictions: readonly number[],
  { components }: MixtureModel,
): number[] {
  const inflation = sum(components.map(({ weight, inflation: [first] = [1] }) => weight * first))
  const errors = Array.from(
    values
      .map((value, row) => value - predictions[row])
      .filter(Number.isFinite)
      .sort(),
  )
  return range(ERROR_STEPS).map(
    (step) => Math.sqrt(inflation) * interpolate(errors, (step + 1) / (ERROR_STEPS + 1)),
  )
}

/** Reads the points of the curves that the model uses, and its other columns. */
function outerEncoding({ encoding, curves }: Projection, { sources }: Encoding): Encoding {
  const coefficients = new Set(curves.flatMap(namesOf))
  const isUsed = sources.some(({ name }) => coefficients.has(name))
  const others = sources
    .filter(({ name }) => !coefficients.has(name))
    .map(({ imputation, ...source }) => source)
  return { ...encoding, sources: [...(isUsed ? encoding.sources : []), ...others], variables: [] }
}

/** The same names, with each curve's in place of its coefficients'. */
const byCurve = (curves: readonly Curve[], names: readonly string[]) => [
  ...new Set(
    names.map((name) => curves.find((curve) => namesOf(curve).includes(name))?.name ?? name),
  ),
]

function summaryOf(
  model: ChosenMixture,
  curves: readonly FittedCurve[],
  { evidence }: Selection,
  { predictorNames }: Dataset,
): string {
  const { roles } = model
  const names = byCurve(
    curves,
    evidence.map(({ name }) => name),
  )
  const differing = byCurve(curves, roles?.differing ?? [])
  const renamed = roles && {
    ...roles,
    isDiffuse: false,
    differing,
    shared: byCurve(curves, roles.shared).filter((name) => !differing.includes(name)),
    membership: byCurve(curves, roles.membership),
  }
  return [
    ...summarise(
      { ...model, roles: renamed },
      names.map((name) => ({ name, strength: 0 })),
      byCurve(curves, predictorNames).length,
    ),
    ...curves.flatMap(({ name, stretches = [] }) =>
      stretches.length > 0
        ? `Along ${name}, the effect lies mostly at ${listNames(stretches.map(stretchName), 5)}.`
        : [],
    ),
    ...certaintyOf(model.groupCounts, model.components.length),
  ].join(' ')
}

export function restoreCurves(
  selection: Selection<ChosenMixture>,
  projection: Projection,
  input: Dataset,
): Selection<ChosenMixture> {
  const { model, groups = { labels: [], memberships: [] } } = selection
  const columns = new Map(
    [...input.responses, ...input.predictors].map(({ name, values }) => [name, values]),
  )
  const valuesOf = (name: string) => columns.get(name) ?? new Float64Array(0)
  const predictions = projection.curves.some(({ remainder }) => remainder)
    ? onAxis(projection.curves, predict(model, projection.data).predictions)
    : {}
  const importances = projection.curves.map((curve) =>
    curve.remainder
      ? []
      : importanceAlong(
          curve,
          model,
          projection.curves,
          curve.points.map((name) => unitsOf(valuesOf(name).filter(Number.isFinite)).scale ** 2),
        ),
  )
  const curves = projection.curves.map((curve, c): FittedCurve => {
    const byPoint = curve.points.map((name) => groupMeans(valuesOf(name), groups, input.weights))
    const means = model.components.map((_, k) => byPoint.map((each) => each[k]))
    if (!curve.remainder) return { ...curve, means, stretches: stretchesOf(curve, importances[c]) }
    return {
      ...curve,
      means,
      errors: curve.points.map((name) => errorQuantiles(valuesOf(name), predictions[name], model)),
    }
  })
  const ofPoints = curves.flatMap((curve, c) => {
    const { points, stretches = [] } = curve
    const own = namesOf(curve)
    const strength = Math.hypot(
      ...selection.evidence.filter(({ name }) => own.includes(name)).map((each) => each.strength),
    )
    return stretches.flatMap((stretch) =>
      range(points.length)
        .slice(points.indexOf(stretch.from), points.indexOf(stretch.to) + 1)
        .map(
          (point): Evidence => ({
            name: points[point],
            strength: strength * Math.sqrt(importances[c][point]),
            detail: `in the stretch ${stretchName(stretch)}`,
          }),
        ),
    )
  })
  const evidence = [
    ...selection.evidence.filter(({ name }) => columns.has(name)),
    ...ofPoints,
  ].sort((a, b) => b.strength - a.strength)
  const chosen = new Set(evidence.map(({ name }) => name))
  const { width, ...projected } = model.encoding
  return {
    ...selection,
    selected: input.predictorNames.filter((name) => chosen.has(name)),
    evidence,
    model: { ...model, curves, projected, encoding: outerEncoding(projection, projected) },
    summary: summaryOf(model, curves, selection, projection.data),
    views: curveViews(selection, curves, importances),
    warnings: [
      ...new Map(selection.warnings.map((warning) => [warning.message, warning])).values(),
    ],
  }
}
