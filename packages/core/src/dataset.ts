import { allocateColumns } from './column'
import { InputError, type Warning } from './errors'
import {
  type Column,
  checkColumn,
  commonLength,
  type TableInput,
  takeColumnRows,
  toColumn,
  toTable,
} from './table'

/** A table whose columns have roles. It may hold missing cells: each method has its own rule. */
export interface Dataset {
  readonly rowCount: number
  readonly predictors: readonly Column[]
  readonly responses: readonly Column[]
  readonly predictorNames: readonly string[]
  readonly responseNames: readonly string[]
  /** Non-negative row weights; a weight of 2 counts as two copies of the row. */
  readonly weights?: Float64Array
  /** What was set aside on the way here. A Selector passes these on. */
  readonly warnings: readonly Warning[]
}

export type DatasetParts = Pick<Dataset, 'predictors' | 'responses' | 'weights'> & {
  readonly warnings?: readonly Warning[]
}

export function assembleDataset(parts: DatasetParts): Dataset {
  const { predictors, responses, weights, warnings = [] } = parts
  const columns = [...responses, ...predictors]
  const rowCount = commonLength(
    weights ? [...columns, { name: 'weights', values: weights }] : columns,
  )
  if (responses.length === 0) throw new InputError('There is no response column.')
  if (rowCount === 0) throw new InputError('The table has no rows.')
  const seen = new Set<string>()
  for (const { name } of columns.map(checkColumn)) {
    if (seen.has(name)) throw new InputError(`Two columns are named "${name}".`)
    seen.add(name)
  }
  const badRow = weights?.findIndex((weight) => weight < 0 || weight === Infinity) ?? -1
  if (badRow >= 0) {
    throw new InputError(
      `The weight of row ${badRow + 1} is ${weights?.[badRow]}; weights must be finite and not negative.`,
    )
  }
  return {
    rowCount,
    predictors,
    responses,
    predictorNames: predictors.map(({ name }) => name),
    responseNames: responses.map(({ name }) => name),
    ...(weights && { weights }),
    warnings,
  }
}

/** The values of a column that is to weight the rows. */
export function toWeights(column: Column): Float64Array {
  if (checkColumn(column).levels || column.isDate) {
    throw new InputError(`Column "${column.name}" cannot weight the rows: it is not numeric.`)
  }
  return column.values
}

/** A Dataset from separate predictors and responses. Unnamed columns become x1, x2, … and y. */
export function fromXY(x: TableInput, y: TableInput, weights?: ArrayLike<number>): Dataset {
  return assembleDataset({
    predictors: toTable(x, 'x').columns,
    responses: toTable(y, 'y').columns,
    weights: weights && toWeights(toColumn('weights', weights)),
  })
}

/** The given rows, in the given order. */
export function takeRows(data: Dataset, rows: ArrayLike<number>): Dataset {
  const { weights } = data
  const take = (columns: readonly Column[]) => {
    const room = allocateColumns(columns.length, rows.length)
    return columns.map((column, j) => takeColumnRows(column, rows, room[j]))
  }
  return {
    ...data,
    rowCount: rows.length,
    predictors: take(data.predictors),
    responses: take(data.responses),
    ...(weights && { weights: Float64Array.from(rows, (row) => weights[row]) }),
  }
}
