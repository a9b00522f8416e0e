/** Curves are replaced by their leading wavelet coefficients, on which the mixture is then fitted. */

import {
  assembleDataset,
  type Column,
  type Dataset,
  type Encoding,
  InputError,
  type Warning,
} from '@vs/core'
import { densify, matchNames } from '@vs/core/columns'
import { encodingOf, prepare, type WaveletName, wavelet } from '@vs/design'
import type { MixtureOptions } from '../options'
import { type Curve, learnCurve, project } from './curve'

export interface CurveOptions {
  /** Runs of columns that are each one curve, evenly spaced, such as `['load*', 'temp*']`. */
  readonly curves?: string | readonly string[]
  /** `sym4` by default. */
  readonly wavelet?: WaveletName
}

const FEWEST_POINTS = 4
export function checkCurveOptions({ curves, wavelet: filter }: CurveOptions): void {
  if ([curves ?? []].flat().some((pattern) => typeof pattern !== 'string'))
    throw new InputError("curves must be a pattern such as 'load*', or a list of them.")
  if (filter !== undefined && curves === undefined)
    throw new InputError('wavelet has no use without curves.')
  wavelet({ filter })
}

/** The columns of each curve, in the table's order. */
function columnsOfCurves(
  { responses, predictors }: Dataset,
  patterns: string | readonly string[],
): Column[][] {
  const all = [...responses, ...predictors]
  const taken = new Set<Column>()
  return [patterns].flat().map((pattern) => {
    const names = new Set(
      matchNames(
        'curves',
        pattern,
        all.map(({ name }) => name),
      ),
    )
    const columns = all.filter(({ name }) => names.has(name))
    const [text, again] = [
      columns.find(({ levels }) => levels),
      columns.find((column) => taken.has(column)),
    ]
    const fault = [
      text && `holds "${text.name}", which is text`,
      again && `holds "${again.name}", which is in another curve`,
      columns.length < FEWEST_POINTS &&
        `has ${columns.length} of the ${FEWEST_POINTS} columns that a curve needs`,
      responses.includes(columns[0]) !== responses.includes(columns[columns.length - 1]) &&
        'holds both responses and predictors',
    ].find(Boolean)
    if (fault) throw new InputError(`curves: "${pattern}" ${fault}.`)
    for (const column of columns) taken.add(column)
    return columns
  })
}

export interface Projection {
  /** The same rows, with coefficients in place of the curves. */
  readonly data: Dataset
  readonly curves: readonly Curve[]
  /** How new rows' predictor curves are to be read and projected. */
  readonly encoding: Encoding
}

export function projectCurves(
  given: Dataset,
  { curves: patterns = [], wavelet: filter }: CurveOptions,
): Projection {
  const input = densify(given)
  const runs = columnsOfCurves(input, patterns)
  const members = new Set(runs.flat())
  const isMember = (column: Column) => members.has(column)
  const prepared = prepare(
    { ...input, predictors: input.predictors.filter(isMember), warnings: [] },
    { dropRedundant: false },
  )
  const { data, rows } = prepared
  const cleaned = new Map(
    [...data.responses, ...data.predictors].map((column) => [column.name, column]),
  )
  const parts = runs.map((run) => {
    const columns = run.map(({ name }) => cleaned.get(name))
    if (!columns.every((column) => column && !column.levels))
      throw new InputError(
        `curves: a point of ${run[0].name}..${run.at(-1)?.name} has too few values.`,
      )
    const curve = learnCurve(
      columns as Column[],
      input.responses.includes(run[0]),
      data.weights,
      filter,
    )
    const coefficients = project(curve, columns as Column[]).map(({ name, values }) => {
      const byInputRow = new Float64Array(input.rowCount).fill(Number.NaN)
      for (const [place, row] of rows.entries()) byInputRow[row] = values[place]
      return { name, values: byInputRow }
    })
    return { curve, coefficients }
  })
  const withCoefficients = (columns: readonly Column[], ofResponses: boolean) => [
    ...columns.filter((column) => !isMember(column)),
    ...parts.flatMap(({ curve, coefficients }) =>
      !!curve.remainder === ofResponses ? coefficients : [],
    ),
  ]
  const curves = parts.map(({ curve }) => curve)
  const variables = curves.flatMap(({ points, indices, remainder }) =>
    remainder
      ? []
      : {
          sources: points,
          basis: wavelet(filter && { filter }).spec,
          state: { length: points.length, indices },
        },
  )
  const warnings: Warning[] = [...input.warnings, ...data.warnings]
  return {
    data: assembleDataset({
      ...input,
      responses: withCoefficients(input.responses, true),
      predictors: withCoefficients(input.predictors, false),
      warnings,
    }),
    curves,
    encoding: encodingOf({ ...prepared, input }, variables),
  }
}

/** A response's wavelet coefficients have no scale, bound or count of their own. */
export function optionsForCurves(options: MixtureOptions, { curves }: Projection): MixtureOptions {
  const without = [options.without ?? []].flat()
  return curves.some(({ remainder }) => remainder)
    ? { ...options, without: [...without, 'scale', 'skew', 'spread', 'families'] }
    : options
}
