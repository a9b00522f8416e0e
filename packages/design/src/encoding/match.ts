import { type Column, InputError, type Source, type Table } from '@vs/core'
import { checkColumn, columnNames, denseColumns, indexNames, numbersOf } from '@vs/core/columns'
import { extremesOf } from '@vs/core/numeric'
import { formatNumber, suggest } from '@vs/core/text'
import { looksLikeCode } from '../prepare/codes'
import { MISSING_LEVEL } from '../prepare/prepare'
import { rowsWhere } from '../prepare/summary'
import type { Remarks } from './remarks'

/** A value is outside the training data if it passes their range by this share of it. */
const MARGIN = 0.05

/** Finds a table's columns by name, in any letter case. A sparse one is given by its place. */
export function columnFinder(table: Table): (name: string) => Column | number | undefined {
  const names = columnNames(table)
  const places = new Map(names.map((name, j) => [name, j]))
  const lookUp = indexNames(names)
  return (name) => {
    const found = lookUp(name)
    const place = found.length === 1 ? places.get(found[0]) : undefined
    if (place === undefined) return undefined
    return place < table.columns.length
      ? checkColumn(table.columns[place])
      : place - table.columns.length
  }
}

/** A column's positions among the model's levels, which may differ in case or padding. NaN if unseen. */
export function codesOf({ values, levels }: Column, known: readonly string[]): Float64Array {
  const plain = (level: string) => level.trim().toLowerCase()
  const codes = new Map([
    ...known.map((level, code) => [plain(level), code] as const),
    ...known.map((level, code) => [level, code] as const),
  ])
  const codeOf = (level: string) => codes.get(level) ?? codes.get(plain(level)) ?? Number.NaN
  const byLevel = levels?.map(codeOf)
  const blank = codeOf(MISSING_LEVEL)
  return values.map((value) =>
    Number.isNaN(value) ? blank : (byLevel?.[value] ?? codeOf(String(value))),
  )
}

function matchLevels({ name, levels = [] }: Source, column: Column, remarks: Remarks): Column {
  const values = codesOf(column, levels)
  const blank = rowsWhere(column.values, Number.isNaN)
  const unseen = rowsWhere(values, Number.isNaN).filter((row) => !Number.isNaN(column.values[row]))
  remarks.note('filled', name, blank)
  const labelOf = (row: number) => `"${column.levels?.[column.values[row]] ?? column.values[row]}"`
  remarks.note('unseen', name, unseen, Array.from(unseen, labelOf))
  return { name, values, levels }
}

function matchNumbers(
  { name, range, codes = [] }: Source,
  column: Column,
  remarks: Remarks,
): Column {
  let values = numbersOf(column)
  const [least, most] = range ?? [-Infinity, Infinity]
  const excess = (value: number) => Math.max(least - value, value - most) / (most - least)
  if (extremesOf(values).some((value) => excess(value) > 0)) {
    const isCode = (value: number) =>
      codes.includes(value) || (excess(value) > 3 && looksLikeCode(value))
    values = values.map((value) => (isCode(value) ? Number.NaN : value))
    const outside = rowsWhere(values, (value) => excess(value) > MARGIN)
    const trained = `trained on ${formatNumber(least)} to ${formatNumber(most)}`
    remarks.note('outside', name, outside, [trained])
  }
  if (values.includes(Number.NaN)) remarks.note('filled', name, rowsWhere(values, Number.isNaN))
  return { name, values }
}

/** A Source's column among new rows, with the Source's levels and without its codes. */
export function matchSource(
  source: Source,
  found: Column | number | undefined,
  table: Table,
  remarks: Remarks,
): Column {
  const { sparse, rowCount } = table
  // A sparse file does not list a feature that is 0 in all its rows.
  if (found === undefined && sparse)
    return { name: source.name, values: new Float64Array(rowCount) }
  if (found === undefined) {
    throw new InputError(
      `The model needs a column "${source.name}", which is missing. ${suggest(source.name, columnNames(table))}`.trim(),
    )
  }
  const column =
    typeof found !== 'number' ? found : sparse && denseColumns(sparse, rowCount, [found])[0]
  return (source.levels ? matchLevels : matchNumbers)(source, column as Column, remarks)
}
