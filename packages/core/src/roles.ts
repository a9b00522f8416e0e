import { assembleDataset, type Dataset } from './dataset'
import { InputError, listNames, suggest } from './errors'
import { type Column, type TableInput, toTable } from './table'

/** Column names, in which `*` stands for any text. */
export type ColumnPatterns = string | readonly string[]

export interface Roles {
  readonly response: ColumnPatterns
  /** By default, every other column. */
  readonly predictors?: ColumnPatterns
  readonly ignore?: ColumnPatterns
  /** The column of row weights. */
  readonly weights?: string
}

/** The names that the patterns match. A pattern that matches none is an error naming `option`. */
export function matchNames(
  option: string,
  patterns: ColumnPatterns,
  names: readonly string[],
): string[] {
  const matches = [patterns].flat().flatMap((pattern) => {
    if (names.includes(pattern)) return pattern
    const pieces = pattern.split('*').map((piece) => piece.replace(/\W/g, '\\$&'))
    const expression = new RegExp(`^${pieces.join('.*')}$`)
    const found = names.filter((name) => expression.test(name))
    if (found.length > 0) return found
    throw new InputError(`${option}: no column matches "${pattern}". ${suggest(pattern, names)}`)
  })
  return [...new Set(matches)]
}

/** Text that is different in most rows names the rows, and cannot explain them. */
function isIdentifier({ levels, values }: Column): boolean {
  return levels !== undefined && levels.length > 2 && levels.length > values.length / 2
}

/** A Dataset from one table and the roles of its columns. */
export function toDataset(input: TableInput, roles: Roles): Dataset {
  const table = toTable(input)
  const byName = new Map(table.columns.map((column) => [column.name, column]))
  const pick = (option: keyof Roles) =>
    matchNames(option, roles[option] ?? [], [...byName.keys()]).map(
      (name) => byName.get(name) as Column,
    )
  const ignored = new Set(pick('ignore'))
  const responses = pick('response').filter((column) => !ignored.has(column))
  const [weights] = pick('weights')
  if (weights?.levels) throw new InputError(`weights: column "${weights.name}" is not numeric.`)

  const taken = new Set([...ignored, ...responses, weights])
  const offered = (roles.predictors ? pick('predictors') : table.columns).filter(
    (column) => !taken.has(column),
  )
  const identifiers = offered.filter(isIdentifier).map(({ name }) => name)
  const warnings = [...table.warnings]
  if (identifiers.length > 0) {
    warnings.push({
      code: 'identifier-column',
      message: `Set aside as identifiers (text that differs in most rows): ${listNames(identifiers)}.`,
    })
  }
  const predictors = offered.filter((column) => !isIdentifier(column))
  return assembleDataset({ predictors, responses, weights: weights?.values, warnings })
}
