import { InputError, listNames, type Warning } from '../errors'
import { type Column, checkColumn } from './column'
import {
  assembleDataset,
  type Dataset,
  ROW_ROLES,
  type RowRoles,
  toWeights,
  type WeightKind,
} from './dataset'
import { identifierKind } from './identifiers'
import { type ColumnPatterns, matchNames, searchNames } from './names'
import { denseColumns, takeSparseColumns } from './sparse'
import { type Table, type TableInput, toTable } from './table'

export interface Roles extends RowRoles<string> {
  readonly response: ColumnPatterns
  /** By default, every other column that is not an identifier or a date. */
  readonly predictors?: ColumnPatterns
  readonly ignore?: ColumnPatterns
  /** The column of row weights. */
  readonly weights?: string
  readonly weightKind?: WeightKind
}

const SINGLE_ROLES = ['weights', ...ROW_ROLES] as const

/** Sets aside the columns that name the rows, except those that the user spelt out. */
function withoutIdentifiers(columns: readonly Column[], speltOut: ReadonlySet<string>) {
  const setAside = new Map<string, string[]>()
  const identifiers: Column[] = []
  const predictors = columns.filter((column) => {
    const { name, levels, values } = column
    const kind = identifierKind(column)
    if (kind === undefined) return true
    if (!speltOut.has(name)) {
      if (!setAside.get(kind)?.push(name)) setAside.set(kind, [name])
      if (!column.fault) identifiers.push(column)
      return false
    }
    if (checkColumn(column).levels && levels?.length === values.length) {
      throw new InputError(
        `predictors: column "${name}" holds different text in every row, so it can predict nothing.`,
      )
    }
    return true
  })
  const warnings: Warning[] = [...setAside].map(([kind, names]) => ({
    code: 'identifier-column',
    message: `Set aside as ${kind}: ${listNames(names)}.`,
  }))
  return { predictors, identifiers, warnings }
}

export const columnNames = ({ columns, sparse }: Table) =>
  columns.map(({ name }) => name).concat(sparse?.names ?? [])

/** The sparse columns that are wanted as predictors. */
function sparsePredictors({ sparse }: Table, isWanted: (name: string) => boolean) {
  if (!sparse || sparse.names.every(isWanted)) return sparse
  return takeSparseColumns(
    sparse,
    [...sparse.names.keys()].filter((j) => isWanted(sparse.names[j])),
  )
}

/** A Dataset from one table and the roles of its columns. */
export function toDataset(input: TableInput, roles: Roles): Dataset {
  const table = toTable(input)
  const { sparse, rowCount } = table
  const names = columnNames(table)
  const byName = new Map(table.columns.map((column) => [column.name, column]))
  const match = (role: Exclude<keyof Roles, 'weightKind'>) =>
    roles[role] === undefined ? [] : matchNames(role, roles[role], names)
  const columnOf = (name: string) =>
    byName.get(name) ??
    (sparse ? denseColumns(sparse, rowCount, [sparse.names.indexOf(name)]) : [])[0]

  const roleOf = new Map(match('ignore').map((name) => [name, 'ignored']))
  const singles: Partial<Record<(typeof SINGLE_ROLES)[number], Column>> = {}
  for (const role of SINGLE_ROLES) {
    const [name, ...more] = match(role)
    if (more.length > 0)
      throw new InputError(`${role}: "${roles[role]}" matches more than one column.`)
    if (name === undefined) continue
    singles[role] = columnOf(name)
    roleOf.set(name, `the ${role}`)
  }
  const named = match('response')
  const responses = named.filter((name) => !roleOf.has(name))
  if (responses.length === 0 && named.length > 0) {
    throw new InputError(
      `Column "${named[0]}" cannot be both the response and ${roleOf.get(named[0])}.`,
    )
  }
  for (const name of responses) roleOf.set(name, 'the response')

  const offered = roles.predictors ? match('predictors') : undefined
  const searched = roles.predictors ? searchNames(roles.predictors, names) : []
  const speltOut = new Set(searched.flatMap((each) => (each.isWildcard ? [] : each.names)))
  // A trend in time is a fair predictor, if it is asked for.
  const isFree = (name: string) =>
    !roleOf.has(name) || (roleOf.get(name) === 'the time' && speltOut.has(name))
  const { predictors, identifiers, warnings } = withoutIdentifiers(
    (offered?.flatMap((name) => byName.get(name) ?? []) ?? table.columns).filter(({ name }) =>
      isFree(name),
    ),
    speltOut,
  )
  const wanted = offered && new Set(offered)
  return assembleDataset({
    ...singles,
    predictors,
    sparse: sparsePredictors(table, (name) => isFree(name) && (wanted?.has(name) ?? true)),
    responses: responses.map(columnOf),
    weights: singles.weights && toWeights(singles.weights),
    weightKind: roles.weightKind,
    identifiers: identifiers.length > 0 ? identifiers : undefined,
    warnings: [...table.warnings, ...warnings],
  })
}
