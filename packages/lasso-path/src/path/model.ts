import { type Column, type Dataset, InputError, type Rows } from '@vs/core'
import { predictorValues, tableOf } from '@vs/core/columns'
import type { SparseFit } from './fit'
import type { LassoPath } from './path'
import type { Term } from './terms'

const FORMAT = { format: 'vs-lasso', version: 1 } as const

/** A linear model in the user's units, as plain data. */
export interface LassoModel {
  readonly format: typeof FORMAT.format
  readonly version: typeof FORMAT.version
  readonly responses: readonly string[]
  /** Those that it uses, a categorical one with the levels that it knows. */
  readonly predictors: readonly Pick<Column, 'name' | 'levels'>[]
  readonly terms: readonly Term[]
  /** For each response, a coefficient for each term. */
  readonly coefficients: SparseFit['coefficients']
  readonly intercepts: readonly number[]
}

/** One step of a path, or a refit of it, as a model that stands alone. */
export function modelOf(path: LassoPath, fit: SparseFit, data: Dataset): LassoModel {
  const order = [...fit.active.keys()].sort((a, b) => fit.active[a] - fit.active[b])
  const terms = order.map((i) => path.terms[fit.active[i]])
  const used = new Set(terms.map(({ predictor }) => predictor))
  return {
    ...FORMAT,
    responses: path.responses,
    predictors: data.predictors
      .filter(({ name }) => used.has(name))
      .map(({ name, levels }) => ({ name, ...(levels && { levels }) })),
    terms,
    coefficients: fit.coefficients.map((values) => order.map((i) => values[i])),
    intercepts: fit.intercepts,
  }
}

/** What a term's coefficient multiplies in each row. A missing cell stays NaN. */
export function termValues({ level }: Term, { values, levels = [] }: Column): Float64Array {
  if (level === undefined) return values
  const code = levels.indexOf(level)
  return values.map((value) => (Number.isNaN(value) ? value : Number(value === code)))
}

/** a + Σ b·x */
export function combine(
  rows: number,
  intercept: number,
  coefficients: readonly number[],
  columns: readonly Float64Array[],
) {
  const fitted = new Float64Array(rows).fill(intercept)
  for (const [i, values] of columns.entries()) {
    const coefficient = coefficients[i]
    for (let row = 0; row < rows; row++) fitted[row] += coefficient * values[row]
  }
  return fitted
}

function checkModel(model: LassoModel): void {
  const { format, version, responses, predictors, terms, coefficients, intercepts } = model ?? {}
  if (format !== FORMAT.format || version !== FORMAT.version) {
    throw new InputError(`This is not a lasso model of format version ${FORMAT.version}.`)
  }
  const isNumbers = (list: unknown, length: number) =>
    Array.isArray(list) && list.length === length && list.every(Number.isFinite)
  const isWhole =
    [responses, predictors, terms, coefficients].every(Array.isArray) &&
    isNumbers(intercepts, responses.length) &&
    responses.every((_, m) => isNumbers(coefficients[m], terms.length)) &&
    terms.every((term) => predictors.some((each) => each?.name === term?.predictor))
  if (!isWhole)
    throw new InputError('The lasso model is incomplete: its terms and coefficients do not match.')
}

/** For each response, a prediction for each row; null where a cell that it needs is missing. */
export function predictLasso(model: LassoModel, rows: Rows): Record<string, (number | null)[]> {
  checkModel(model)
  const table = tableOf(rows)
  const found = predictorValues(model.predictors, table)
  const matched = new Map(
    model.predictors.map((each, j) => [each.name, { ...each, values: found[j] }]),
  )
  const values = model.terms.map((term) => termValues(term, matched.get(term.predictor) as Column))
  return Object.fromEntries(
    model.responses.map((name, m) => {
      const fitted = combine(table.rowCount, model.intercepts[m], model.coefficients[m], values)
      return [name, Array.from(fitted, (value) => (Number.isNaN(value) ? null : value))]
    }),
  )
}
