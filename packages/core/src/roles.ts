import { assembleDataset, type Dataset, toWeights } from './dataset'
import { InputError, listNames, type Warning } from './errors'
import { identifierKind } from './identifiers'
import { type ColumnPatterns, matchNames, searchNames } from './names'
import { type Column, checkColumn, type TableInput, toTable } from './table'

export { type ColumnPatterns, findColumn, findName, matchNames, searchNames } from './names'

export interface Roles {
  readonly response: ColumnPatterns
  /** By default, every other column that is not an identifier or a date. */
  readonly predictors?: ColumnPatterns
  readonly ignore?: ColumnPatterns
  /** The column of row weights. */
  readonly weights?: string
}

/** Sets aside the columns that name the rows, except those that the user spelt out. */
function withoutIdentifiers(columns: readonly Column[], speltOut: ReadonlySet<string>) {
  const setAside = new Map<string, string[]>()
  const predictors = columns.filter((column) => {
    const { name, levels, values } = column
    const kind = identifierKind(column)
    if (kind === undefined) return true
    if (!speltOut.has(name)) {
      if (!setAside.get(kind)?.push(name)) setAside.set(kind, [name])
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
  return { predictors, warnings }
}

/** A Dataset from one table and the roles of its columns. */
export function toDataset(input: TableInput, roles: Roles): Dataset {
  const table = toTable(input)
  const names = table.columns.map(({ name }) => name)
  const byName = new Map(table.columns.map((column) => [column.name, column]))
  const pick = (role: keyof Roles) =>
    matchNames(role, roles[role] ?? [], names).flatMap((name) => byName.get(name) ?? [])

  const ignored = new Set(pick('ignore'))
  const [weights, ...moreWeights] = pick('weights')
  if (moreWeights.length > 0) {
    throw new InputError(`weights: "${roles.weights}" matches more than one column.`)
  }
  const named = pick('response')
  const responses = named.filter((column) => !ignored.has(column) && column !== weights)
  if (responses.length === 0 && named.length > 0) {
    const other = ignored.has(named[0]) ? 'ignored' : 'the weights'
    throw new InputError(`Column "${named[0].name}" cannot be both the response and ${other}.`)
  }

  const taken = new Set([...ignored, ...responses, weights])
  const offered = roles.predictors ? pick('predictors') : table.columns
  const speltOut = searchNames(roles.predictors ?? [], names).filter((match) => !match.isWildcard)
  const { predictors, warnings } = withoutIdentifiers(
    offered.filter((column) => !taken.has(column)),
    new Set(speltOut.flatMap((match) => match.names)),
  )
  return assembleDataset({
    predictors,
    responses,
    weights: weights && toWeights(weights),
    warnings: [...table.warnings, ...warnings],
  })
}
