import {
  type Column,
  type Dataset,
  findColumn,
  InputError,
  listNames,
  suggest,
  type Table,
  type TableInput,
  toTable,
} from '@vs/core'
import { Frame } from '../data/frame'
import { ONES } from '../data/study'
import type { Parameters } from '../em/component'
import { range } from '../numbers'
import type { Mixture, Predictor } from './mixture'

/** Rows to apply a model to: any table, or a Dataset. */
export type Rows = TableInput | Dataset

export function tableOf(input: Rows): Table {
  if (!('predictorNames' in input && 'rowCount' in input)) return toTable(input)
  const { rowCount, predictors, responses } = input as Dataset
  return { rowCount, columns: [...predictors, ...responses], warnings: [] }
}

export function numbersOf({ name, values, levels }: Column): Float64Array {
  const row = levels ? values.findIndex((code) => !Number.isNaN(code)) : -1
  if (row < 0) return values
  throw new InputError(
    `Column "${name}" holds text ("${levels?.[values[row]]}" in row ${row + 1}), but the model expects numbers.`,
  )
}

/** A text column's positions among the model's levels, which may differ in case or padding. */
function codesOf({ name, values, levels }: Column, known: readonly string[]): Float64Array {
  const plain = (level: string) => level.trim().toLowerCase()
  const codes = new Map([
    ...known.map((level, code) => [plain(level), code] as const),
    ...known.map((level, code) => [level, code] as const),
  ])
  return values.map((value, row) => {
    if (Number.isNaN(value)) return value
    const level = levels?.[value] ?? String(value)
    const code = codes.get(level) ?? codes.get(plain(level))
    if (code !== undefined) return code
    throw new InputError(
      `Column "${name}" holds "${level}" in row ${row + 1}, a level that the model has not seen. It knows ${listNames(known)}.`,
    )
  })
}

/** Each predictor's values or level codes, found by name. */
export function predictorValues(predictors: readonly Predictor[], table: Table): Float64Array[] {
  return predictors.map(({ name, levels }) => {
    const column = findColumn(table, name)
    if (column) return levels ? codesOf(column, levels) : numbersOf(column)
    const names = table.columns.map((each) => each.name)
    throw new InputError(
      `The model needs a column "${name}", which is missing. ${suggest(name, names)}`,
    )
  })
}

/** A Frame in the user's units on some complete rows, and the mixture's parameters in it. */
export function place(
  mixture: Mixture,
  predictors: readonly Float64Array[],
  responses: readonly Float64Array[],
  rows: readonly number[],
): { frame: Frame; parameters: Parameters } {
  const take = (all: Float64Array) => ({
    values: Float64Array.from(rows, (row) => all[row]),
    centre: 0,
    scale: 1,
  })
  const terms = mixture.predictors.flatMap(({ levels }, j) => {
    const term = take(predictors[j])
    return levels?.slice(1).map((_, index) => ({ ...term, code: index + 1 })) ?? term
  })
  const unbounded = { leastVariance: 0, mostVariance: Infinity, step: 0 }
  const frame = new Frame({
    weights: new Float64Array(rows.length).fill(1),
    size: rows.length,
    terms,
    variables: [],
    responses: mixture.responses.map((name, m) => ({ name, ...take(responses[m]), ...unbounded })),
    intercept: true,
    forced: [],
    membership: [],
    mostGroups: mixture.components.length,
  })
  const columns = range(terms.length + 1)
  const components = mixture.components.map((component) => ({
    regressions: component.coefficients.map((slopes, m) => ({
      columns,
      coefficients: [component.intercepts[m], ...slopes],
    })),
    variances: component.variances,
    loadings: component.loadings,
    degrees: component.degreesOfFreedom,
  }))
  const gates = mixture.components.map(({ weight, logOdds }) =>
    logOdds
      ? { columns, coefficients: logOdds }
      : { columns: [ONES], coefficients: [Math.log(weight)] },
  )
  return { frame, parameters: { components, gates } }
}
