import {
  checkNumber,
  checkOptionNames,
  type Groups,
  InputError,
  type Rows,
  type Warning,
} from '@vs/core'
import { findColumn, numbersOf, predictorValues, tableOf } from '@vs/core/columns'
import { inner, range } from '@vs/core/numeric'
import { countOf } from '@vs/core/text'
import { marginalVariances } from '../em/covariance'
import { expect } from '../em/loop'
import { aligned, groupsOf, sharesOf } from './groups'
import { centralInterval } from './interval'
import { degreesOf, type Mixture, marginal } from './mixture'
import { place } from './place'

/** For each response, one number for each row; null where a row lacks a predictor. */
export type ByResponse = Readonly<Record<string, readonly (number | null)[]>>

/** The predictions and intervals use the predictors alone, never a row's own responses. */
export interface Prediction extends Groups {
  /** The mean over the groups, weighted by their chances. */
  readonly predictions: ByResponse
  /** Each group's own prediction. */
  readonly groupPredictions: readonly ByResponse[]
  readonly intervals: {
    readonly level: number
    readonly lower: ByResponse
    readonly upper: ByResponse
  }
  readonly warnings: readonly Warning[]
}

export interface PredictOptions {
  /** The probability in each central predictive interval; 0.9 by default. */
  readonly level?: number
}

/** Each group's chance given the predictors alone, and its mean of each response. */
export function chancesAndMeans(
  mixture: Mixture,
  x: readonly Float64Array[],
  rows: readonly number[],
) {
  const { frame, parameters } = place(marginal(mixture, []), x, [], rows)
  expect(frame, parameters)
  const chances = sharesOf(frame, mixture.components.length)
  const columns = range(frame.study.terms.length + 1)
  const means = mixture.components.map(({ intercepts, coefficients }) =>
    coefficients.map((slopes, m) => {
      frame.columns.combine({ columns, coefficients: [intercepts[m], ...slopes] }, frame.distances)
      return frame.distances.slice()
    }),
  )
  return { chances, means }
}

/** τ, given whichever responses each row has. */
function posteriors(
  mixture: Mixture,
  x: readonly Float64Array[],
  y: readonly (Float64Array | undefined)[],
  rows: readonly number[],
): Float64Array[] {
  const patterns = new Map<string, { known: number[]; positions: number[] }>()
  const responses = range(y.length)
  for (const [position, row] of rows.entries()) {
    const known = responses.filter((m) => !Number.isNaN(y[m]?.[row] ?? Number.NaN))
    const key = known.length === y.length ? 'all' : known.join()
    const pattern = patterns.get(key) ?? { known, positions: [] }
    patterns.set(key, pattern)
    pattern.positions.push(position)
  }
  const shares = mixture.components.map(() => new Float64Array(rows.length))
  for (const { known, positions } of patterns.values()) {
    const values = known.flatMap((m) => y[m] ?? [])
    const own = positions.map((position) => rows[position])
    const { frame, parameters } = place(marginal(mixture, known), x, values, own)
    expect(frame, parameters)
    const lost = frame.buffers.totals.findIndex((total) => !Number.isFinite(total))
    if (lost >= 0)
      throw new InputError(
        `Row ${own[lost] + 1} holds a value too large to compare with the groups.`,
      )
    for (const [k, each] of sharesOf(frame, shares.length).entries()) {
      for (const [index, position] of positions.entries()) shares[k][position] = each[index]
    }
  }
  return shares
}

function forecast(
  mixture: Mixture,
  m: number,
  given: ReturnType<typeof chancesAndMeans>,
  level: number,
) {
  const noises = mixture.components.map((component) => ({
    scale: Math.sqrt(marginalVariances(component)[m] * (component.inflation?.[m] ?? 1)),
    degrees: degreesOf(component, m),
  }))
  const intervalOf = centralInterval(noises, level)
  const [mean, lower, upper] = range(3).map(() => new Float64Array(given.chances[0].length))
  for (let row = 0; row < mean.length; row++) {
    const chances = given.chances.map((each) => each[row])
    const means = given.means.map((each) => each[m][row])
    mean[row] = inner(chances, means)
    ;[lower[row], upper[row]] = intervalOf(chances, means)
  }
  return { mean, lower, upper }
}

/** Applies a mixture to new rows, whose columns are matched by name. Responses are optional. */
export function predict(mixture: Mixture, input: Rows, options: PredictOptions = {}): Prediction {
  checkOptionNames('predict', options, ['level'])
  const level = checkNumber('level', options.level ?? 0.9, { above: 0, below: 1 })
  const table = tableOf(input)
  const x = predictorValues(mixture.predictors, table)
  const y = mixture.responses.map((name) => {
    const column = findColumn(table, name)
    return column && numbersOf(column)
  })
  const rows = range(table.rowCount).filter((row) =>
    x.every((values) => !Number.isNaN(values[row])),
  )
  const given = chancesAndMeans(mixture, x, rows)
  const forecasts = mixture.responses.map((_, m) => forecast(mixture, m, given, level))
  const byResponse = (columns: readonly Float64Array[]): ByResponse =>
    Object.fromEntries(
      mixture.responses.map((name, m) => [name, aligned(table.rowCount, rows, columns[m])]),
    )
  const lost = table.rowCount - rows.length
  const message = `No prediction for ${countOf(lost, 'row')} with a missing predictor.`
  return {
    predictions: byResponse(forecasts.map(({ mean }) => mean)),
    groupPredictions: given.means.map(byResponse),
    intervals: {
      level,
      lower: byResponse(forecasts.map(({ lower }) => lower)),
      upper: byResponse(forecasts.map(({ upper }) => upper)),
    },
    ...groupsOf(table.rowCount, rows, posteriors(mixture, x, y, rows)),
    warnings: [...table.warnings, ...(lost > 0 ? [{ code: 'rows-left-out', message }] : [])],
  }
}
