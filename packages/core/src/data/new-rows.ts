import { InputError } from '../errors'
import type { Column } from './column'
import { type Dataset, ROW_ROLES } from './dataset'
import { type Table, type TableInput, toTable } from './table'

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
