import { InputError } from '@vs/core'
import { codeOf } from '@vs/core/columns'
import { cellText } from '../cells'
import { SAMPLE_ROWS, type Source } from '../source'

export type Fields = Record<string, unknown>

export const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Fields nested deeper than this stay as text. */
const DEEPEST = 8

/** Visits the fields of a record, the nested ones under dotted names. */
function forEachField(
  record: Fields,
  visit: (name: string, cell: unknown) => void,
  prefix = '',
  depth = 0,
) {
  for (const key of Object.keys(record)) {
    const cell = record[key]
    if (isObject(cell) && depth < DEEPEST) forEachField(cell, visit, `${prefix}${key}.`, depth + 1)
    else visit(prefix + key, cell)
  }
}

export function recordSource(records: readonly unknown[]): Source {
  const positions = new Map<string, number>()
  const toRow = (record: unknown, row: number) => {
    if (!isObject(record)) throw new InputError(`Row ${row + 1} is not a JSON object.`)
    const cells: unknown[] = []
    forEachField(record, (name, cell) => {
      cells[codeOf(name, positions)] = cell
    })
    return cells
  }
  records.forEach(toRow)
  return {
    names: [...positions.keys()].map(cellText),
    countRows: () => records.length,
    sample: records.slice(0, SAMPLE_ROWS).map(toRow),
    warnings: [],
    scan(sinks) {
      records.forEach((record, row) => {
        const cells = toRow(record, row)
        for (let j = 0; j < sinks.length; j++) sinks[j]?.add(cells[j], row)
      })
      return { rowCount: records.length }
    },
  }
}
