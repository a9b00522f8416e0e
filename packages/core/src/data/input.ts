import { InputError, suggest } from '../errors'
import { checkOptionNames } from '../plugins/options'
import { type Cell, toColumn } from './column'
import {
  assembleDataset,
  type Dataset,
  ROW_ROLES,
  type RowRoles,
  toWeights,
  type WeightKind,
} from './dataset'
import { type Roles, toDataset } from './roles'
import { type TableInput, toTable } from './table'

/** Predictors and responses apart. Unnamed columns become x1, x2, … and y. */
export interface XY extends RowRoles<ArrayLike<Cell>> {
  readonly x: TableInput
  readonly y: TableInput
  readonly weights?: ArrayLike<number>
  readonly weightKind?: WeightKind
}

/** What every method takes: a Dataset, `{ x, y }`, or `{ data, response }` with any other Roles. */
export type DataInput = Dataset | XY | ({ readonly data: TableInput } & Roles)

/** An `{ x, y }` may carry fields of the caller's own, but a misspelt role would be lost in silence. */
function checkSpelling(input: XY): void {
  const optional = ['weights', 'weightKind', ...ROW_ROLES]
  for (const key of Object.keys(input)) {
    const hint = optional.includes(key) ? '' : suggest(key, optional)
    if (hint.startsWith('Did you mean'))
      throw new InputError(`{ x, y } has no field "${key}". ${hint}`)
  }
}

function fromParts(input: XY): Dataset {
  checkSpelling(input)
  const { weights, weightKind } = input
  const [x, y] = [toTable(input.x, 'x'), toTable(input.y, 'y')]
  if (x.sparse && x.rowCount !== y.rowCount) {
    throw new InputError(`x has ${x.rowCount} rows; y has ${y.rowCount}.`)
  }
  const roles = ROW_ROLES.map((role) => [role, input[role] && toColumn(role, input[role])])
  return assembleDataset({
    ...Object.fromEntries(roles),
    predictors: x.columns,
    sparse: x.sparse,
    responses: y.columns,
    weights: weights && toWeights(toColumn('weights', weights)),
    weightKind,
  })
}

/** A Dataset from separate predictors and responses. */
export function fromXY(x: TableInput, y: TableInput, weights?: ArrayLike<number>): Dataset {
  return fromParts({ x, y, weights })
}

export const isDataset = (input: unknown): input is Dataset =>
  typeof input === 'object' && input !== null && 'predictorNames' in input && 'rowCount' in input

/** Whether `datasetOf` knows the form. Some Selectors take other inputs, such as a sequence. */
export function isDataInput(input: unknown): input is DataInput {
  if (typeof input !== 'object' || input === null) return false
  return (
    isDataset(input) || ('x' in input && 'y' in input) || ('data' in input && 'response' in input)
  )
}

export function datasetOf(input: DataInput): Dataset {
  if (!isDataInput(input)) {
    throw new InputError('Give the data as { x, y }, as { data, response }, or as a Dataset.')
  }
  if (isDataset(input)) return input
  if ('x' in input) return fromParts(input)
  const { data, ...roles } = input
  const known = ['response', 'predictors', 'ignore', 'weights', 'weightKind', ...ROW_ROLES]
  checkOptionNames('{ data, response }', roles, known)
  return toDataset(data, roles)
}
