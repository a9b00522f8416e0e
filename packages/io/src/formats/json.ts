import { InputError } from '@vs/core'
import { codeOf } from '@vs/core/columns'
import { listNames } from '@vs/core/text'
import { cellText } from '../cells'
import { gridOf, gridSource } from '../grid'
import type { ReadOptions } from '../options'
import { SAMPLE_ROWS, type Source } from '../source'

type Fields = Record<string, unknown>

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Python writes NaN and Infinity, which JSON lacks: outside strings, they become strings. */
function quoteNonFinite(text: string): string {
  if (!text.includes('NaN') && !text.includes('Infinity')) return text
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g, (token) =>
    token[0] === '"' ? token : `"${token}"`,
  )
}

function parse(text: string, where = 'The file'): unknown {
  try {
    return JSON.parse(quoteNonFinite(text))
  } catch (error) {
    throw new InputError(`${where} is not valid JSON: ${cellText((error as Error).message)}.`)
  }
}

const STARTS_AS_LINES = /^\s*\{.*\}\s*\n\s*\{/

const parseLines = (text: string) =>
  text.split('\n').flatMap((line, i) => (line.trim() ? [parse(line, `Line ${i + 1}`)] : []))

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

function recordSource(records: readonly unknown[]): Source {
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

/** Named columns, each a list or, as pandas writes them, an object keyed by row. */
function columnsToRecords(columns: [string, object][]): Fields[] {
  const lists = columns.filter(([, cells]) => Array.isArray(cells)) as [string, unknown[]][]
  const odd = lists.find(([, cells]) => cells.length !== lists[0][1].length)
  if (odd) throw new InputError(`Columns "${lists[0][0]}" and "${odd[0]}" differ in length.`)
  const records = new Map<string, Fields>()
  for (const [name, cells] of columns) {
    for (const [row, cell] of Object.entries(cells)) {
      const record = records.get(row) ?? Object.create(null)
      record[name] = cell
      records.set(row, record)
    }
  }
  return [...records.values()]
}

/** The records or rows in a document. */
function listIn(document: unknown): unknown[] {
  if (Array.isArray(document)) return document
  const fields = Object.entries(document as Fields)
  const { columns, data } = document as Fields
  if (Array.isArray(columns) && Array.isArray(data) && Array.isArray(data[0]))
    return [columns, ...data]
  const lists = fields.filter(([, value]) => Array.isArray(value) && isObject(value[0]))
  if (lists.length === 1) return lists[0][1] as unknown[]
  if (lists.length > 1) {
    throw new InputError(
      `The file holds several lists of records: ${listNames(lists.map(([name]) => name))}. Keep one.`,
    )
  }
  const isColumn = (field: [string, unknown]): field is [string, object] =>
    isObject(field[1]) || Array.isArray(field[1])
  return fields.every(isColumn) ? columnsToRecords(fields) : [document]
}

export async function jsonSource(text: string, options: ReadOptions): Promise<Source> {
  const list = STARTS_AS_LINES.test(text) ? parseLines(text) : listIn(parse(text))
  return list.every(Array.isArray) ? gridSource(gridOf(list), options) : recordSource(list)
}
