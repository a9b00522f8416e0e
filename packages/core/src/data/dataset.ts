import { InputError, type Warning } from '../errors'
import { checkChoice } from '../plugins/options'
import { allocateColumns, type Column, checkColumn, commonLength, takeColumnRows } from './column'
import { denseColumns, type SparseColumns, takeSparseRows } from './sparse'

export const WEIGHT_KINDS = ['counts', 'sampling'] as const

/** A count of 2 is two copies of the row. A sampling weight says how much a row counts, and adds no evidence. */
export type WeightKind = (typeof WEIGHT_KINDS)[number]

/** The columns that describe the rows without being predictors. */
export interface RowRoles<Value> {
  /** Whose row it is. A subject's rows are related. */
  readonly subject?: Value
  /** When the row was seen. Neighbours in time are related. */
  readonly time?: Value
  /** Added to the linear predictor, with no coefficient. */
  readonly offset?: Value
  /** Out of how many the response counts successes. */
  readonly trials?: Value
  /** Whether a survival time ended in an event. */
  readonly event?: Value
  /** Each stratum has its own baseline hazard. */
  readonly strata?: Value
}

export const ROW_ROLES = ['subject', 'time', 'offset', 'trials', 'event', 'strata'] as const
export type RowRole = (typeof ROW_ROLES)[number]

/** A table whose columns have roles. It may hold missing cells. */
export interface Dataset extends RowRoles<Column> {
  readonly rowCount: number
  readonly predictors: readonly Column[]
  /** More predictors, kept sparse. Their names end `predictorNames`. */
  readonly sparse?: SparseColumns
  readonly responses: readonly Column[]
  readonly predictorNames: readonly string[]
  readonly responseNames: readonly string[]
  /** Non-negative row weights. */
  readonly weights?: Float64Array
  readonly weightKind?: WeightKind
  /** The identifiers and dates that were set aside. One of them may be a subject or a time. */
  readonly identifiers?: readonly Column[]
  /** What was set aside on the way here. A Selector passes these on. */
  readonly warnings: readonly Warning[]
}

export type DatasetParts = Omit<
  Dataset,
  'rowCount' | 'predictorNames' | 'responseNames' | 'warnings'
> &
  Partial<Pick<Dataset, 'warnings'>>

function checkWeights(weights: Float64Array, kind?: WeightKind): void {
  if (kind !== undefined) checkChoice('weightKind', kind, WEIGHT_KINDS)
  const badRow = weights.findIndex((weight) => weight < 0 || weight === Infinity)
  if (badRow < 0) return
  throw new InputError(
    `The weight of row ${badRow + 1} is ${weights[badRow]}; weights must be finite and not negative.`,
  )
}

function checkRole(role: RowRole, column: Column): Column {
  const isNumeric = role === 'offset' || role === 'trials'
  if (checkColumn(column).levels && isNumeric) {
    throw new InputError(`${role}: column "${column.name}" is not numeric.`)
  }
  return column
}

export function assembleDataset(parts: DatasetParts): Dataset {
  const { predictors, responses, sparse, weights, weightKind, warnings = [] } = parts
  const columns = [...responses, ...predictors].map(checkColumn)
  const rowCount = commonLength([
    ...columns,
    ...ROW_ROLES.flatMap((role) => (parts[role] ? checkRole(role, parts[role]) : [])),
    ...(weights ? [{ name: 'weights', values: weights }] : []),
  ])
  if (responses.length === 0) throw new InputError('There is no response column.')
  if (rowCount === 0) throw new InputError('The table has no rows.')
  const seen = new Set<string>()
  for (const { name } of columns) {
    if (seen.has(name)) throw new InputError(`Two columns are named "${name}".`)
    seen.add(name)
  }
  const twice = sparse?.names.find((name) => seen.has(name))
  if (twice) throw new InputError(`Two columns are named "${twice}".`)
  if (weights) checkWeights(weights, weightKind)
  else if (weightKind) throw new InputError('weightKind has no use without weights.')
  const given = Object.entries(parts).filter(([, part]) => part !== undefined)
  return {
    ...(Object.fromEntries(given) as DatasetParts),
    rowCount,
    predictorNames: predictors.map(({ name }) => name).concat(sparse?.names ?? []),
    responseNames: responses.map(({ name }) => name),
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

/** The same Dataset with its sparse predictors written out, for a method that needs them so. */
export function densify(data: Dataset): Dataset {
  const { sparse, ...rest } = data
  if (!sparse) return data
  return { ...rest, predictors: [...data.predictors, ...denseColumns(sparse, data.rowCount)] }
}

/** The given rows, in the given order. */
export function takeRows(data: Dataset, rows: ArrayLike<number>): Dataset {
  const { weights, sparse, identifiers } = data
  const take = (columns: readonly Column[]) => {
    const room = allocateColumns(columns.length, rows.length)
    return columns.map((column, j) => takeColumnRows(column, rows, room[j]))
  }
  const roles = ROW_ROLES.flatMap((role) => (data[role] ? [[role, take([data[role]])[0]]] : []))
  return {
    ...data,
    ...Object.fromEntries(roles),
    rowCount: rows.length,
    predictors: take(data.predictors),
    responses: take(data.responses),
    ...(identifiers && { identifiers: take(identifiers) }),
    ...(sparse && { sparse: takeSparseRows(sparse, data.rowCount, rows) }),
    ...(weights && { weights: Float64Array.from(rows, (row) => weights[row]) }),
  }
}
