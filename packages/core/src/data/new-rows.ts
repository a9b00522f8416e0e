import { InputError, listNames, suggest } from '../errors'
import { type Dataset, ROW_ROLES } from './dataset'
import { findColumn } from './names'
import { type Column, type Table, type TableInput, toTable } from './table'

/** Rows to apply a model to: any table, or a Dataset. */
export type Rows = TableInput | Dataset

export function tableOf(input: Rows): Table {
  if (!('predictorNames' in input && 'rowCount' in input)) return toTable(input)
  const data = input as Dataset
  const { rowCount, predictors, responses, identifiers = [], sparse } = data
  const all = [
    ...predictors,
    ...responses,
    ...identifiers,
    ...ROW_ROLES.flatMap((role) => data[role] ?? []),
  ]
  const columns = [...new Map(all.map((column) => [column.name, column])).values()]
  return { rowCount, columns, sparse, warnings: [] }
}

/** A column's values, which must not be text. */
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
export function predictorValues(
  predictors: readonly Pick<Column, 'name' | 'levels'>[],
  table: Table,
): Float64Array[] {
  return predictors.map(({ name, levels }) => {
    const column = findColumn(table, name)
    if (column) return levels ? codesOf(column, levels) : numbersOf(column)
    const names = table.columns.map((each) => each.name)
    throw new InputError(
      `The model needs a column "${name}", which is missing. ${suggest(name, names)}`,
    )
  })
}
