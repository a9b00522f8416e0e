import type { ByResponse, Column, Encoding, ForecastOptions, NewRows, Table } from '@vs/core'
import { findColumn, numbersOf } from '@vs/core/columns'
import { encodeRows } from '@vs/design'
import { interpolate } from '@vs/models'
import { forecast, type MixtureForecast } from '../model/forecast'
import type { MixtureModel } from '../model/mixture'
import { type Curve, namesOf, project, waveletsOf } from './curve'

/** A run of a predictor curve's points that matters. */
export interface Stretch {
  readonly from: string
  readonly to: string
  /** Its share of the curve's squared effect. */
  readonly share: number
}

export interface FittedCurve extends Curve {
  /** Each group's mean at each point. */
  readonly means: readonly (readonly number[])[]
  /** For a predictor: the strongest first. */
  readonly stretches?: readonly Stretch[]
  /** For a response: at each point, its errors of prediction in order, at even steps of probability. */
  readonly errors?: readonly (readonly number[])[]
}

/** A mixture's responses and terms are wavelet coefficients, while its Encoding reads the points. */
export interface CurveFields {
  readonly curves?: readonly FittedCurve[]
  /** How its terms are built from those coefficients. */
  readonly projected?: Encoding
}

/** Replaces the coefficients of response curves with their points. */
export function onAxis(curves: readonly Curve[], values: ByResponse): ByResponse {
  const result = { ...values }
  for (const curve of curves) {
    const { points, remainder } = curve
    if (!remainder) continue
    const [names, wavelets] = [namesOf(curve), waveletsOf(curve)]
    for (const [point, name] of points.entries()) {
      const totals = values[names[0]].map(() => remainder[point])
      for (const [j, each] of wavelets.entries()) {
        const [weight, coefficients] = [each[point], values[names[j]]]
        for (let row = 0; weight !== 0 && row < totals.length; row++)
          totals[row] += weight * coefficients[row]
      }
      result[name] = totals
    }
    for (const name of names) delete result[name]
  }
  return result
}

/** The new rows with the coefficients of their predictor curves, and of the response curves that they hold whole. */
function projectedTable(curves: readonly Curve[], { table, columns }: NewRows): Table {
  const cleaned = new Map(columns.map((column) => [column.name, column]))
  const coefficients = curves.flatMap((curve) => {
    const found = curve.points.map((name) =>
      curve.remainder ? findColumn(table, name) : cleaned.get(name),
    )
    if (found.some((column) => !column || column.levels)) return []
    return project(
      curve,
      (found as Column[]).map((column) => ({ ...column, values: numbersOf(column) })),
    )
  })
  return { ...table, columns: [...table.columns, ...coefficients] }
}

export function curveForecast(
  model: MixtureModel,
  rows: NewRows,
  options: ForecastOptions,
): MixtureForecast {
  const { curves, projected } = model
  if (!curves || !projected) return forecast(model, rows, options)
  const inner = forecast(
    { ...model, encoding: projected },
    encodeRows(projected, projectedTable(curves, rows), options.catalog),
    options,
  )
  const predictions = onAxis(curves, inner.predictions)
  const bound = (own: ByResponse, probability: number): ByResponse => {
    const points = curves.flatMap(({ points, errors = [] }) =>
      errors.map(
        (sorted, point) =>
          [
            points[point],
            predictions[points[point]].map((mean) => mean + interpolate(sorted, probability)),
          ] as const,
      ),
    )
    return Object.fromEntries([
      ...Object.entries(own).filter(([name]) => name in predictions),
      ...points,
    ])
  }
  const { level } = options
  return {
    ...inner,
    predictions,
    groupPredictions: inner.groupPredictions.map((own) => onAxis(curves, own)),
    ...(inner.intervals && {
      intervals: {
        level,
        lower: bound(inner.intervals.lower, (1 - level) / 2),
        upper: bound(inner.intervals.upper, (1 + level) / 2),
      },
    }),
  }
}
