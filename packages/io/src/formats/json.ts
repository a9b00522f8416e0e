import { InputError } from '@vs/core'
import { searchNames } from '@vs/core/columns'
import { listNames } from '@vs/core/text'
import JSON5 from 'json5'
import { cellText } from '../cells'
import { gridOf, gridSource } from '../grid'
import type { TableOptions } from '../options'
import { type Row, SAMPLE_ROWS, type Source } from '../source'
import { type Fields, isObject, recordSource } from './records'

/** JSON5 also knows the NaN and Infinity that Python writes, but is far slower. */
function parse(text: string, where = 'The file'): unknown {
  try {
    return JSON.parse(text)
  } catch {
    try {
      return JSON5.parse(text)
    } catch (error) {
      const reason = cellText((error as Error).message).replace('JSON5: ', '')
      throw new InputError(`${where} is not valid JSON: ${reason}.`)
    }
  }
}

const STARTS_AS_LINES = /^\s*\{.*\}\s*\n\s*\{/

const NUMBER_OR_DATE = /^-?\d[-\d.:TZ ]*$/

const parseLines = (text: string) =>
  text.split('\n').flatMap((line, i) => (line.trim() ? [parse(line, `Line ${i + 1}`)] : []))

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

/** Whether an object of objects has a key for each row, and not for each column. */
function isKeyedByRow(document: Record<string, Fields>, { expected = [] }: TableOptions): boolean {
  const records = Object.values(document)
  const [firstKey] = Object.keys(records[0])
  /** Signs that some keys are those of rows, the surest first. */
  const signsIn = (keys: string[], cells: unknown[]) => [
    searchNames(expected, keys).every(({ names }) => names.length === 0),
    keys.every((key) => NUMBER_OR_DATE.test(key)),
    new Set(cells.flatMap((cell) => (cell === null || cell === undefined ? [] : typeof cell)))
      .size < 2,
  ]
  const outer = signsIn(
    Object.keys(document),
    records.map((record) => record[firstKey]),
  )
  const inner = signsIn(Object.keys(records[0]), Object.values(records[0]))
  return outer.find((sign, i) => sign !== inner[i]) ?? false
}

/** The records or rows in a document. */
function listIn(document: unknown, options: TableOptions): unknown[] {
  if (Array.isArray(document)) return document
  const fields = Object.entries(document as Fields)
  const lists = fields.filter(([, value]) => Array.isArray(value) && isObject(value[0]))
  if (lists.length === 1) return lists[0][1] as unknown[]
  if (lists.length > 1) {
    throw new InputError(
      `The file holds several lists of records: ${listNames(lists.map(([name]) => name))}. Keep one.`,
    )
  }
  const values = fields.map(([, value]) => value)
  const isNested = values.length > 0 && values.every(isObject)
  if (isNested && isKeyedByRow(document as Record<string, Fields>, options)) return values
  const isColumn = (field: [string, unknown]): field is [string, object] =>
    isObject(field[1]) || Array.isArray(field[1])
  return fields.every(isColumn) ? columnsToRecords(fields) : [document]
}

/** Names are strings, and numbers too if a string among them stands over numbers. */
function startsWithData([first = [], ...rows]: readonly Row[]): boolean {
  const sample = rows.slice(0, SAMPLE_ROWS)
  const isName = (cell: unknown, j: number) =>
    typeof cell === 'string' && sample.some((row) => typeof row[j] === 'number')
  return first.some((cell) => cell !== null && typeof cell !== 'string') && !first.some(isName)
}

export async function jsonSource(text: string, options: TableOptions): Promise<Source> {
  const document = STARTS_AS_LINES.test(text) ? parseLines(text) : parse(text)
  const { columns, data } = document as Fields
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    const names = columns.map((name) => [name].flat().join('.'))
    return gridSource(gridOf([names, ...data]), { header: options.header ?? 1 })
  }
  const list = listIn(document, options)
  if (!list.every(Array.isArray)) return recordSource(list)
  return gridSource(gridOf(list), {
    header: options.header ?? (startsWithData(list) ? 0 : undefined),
  })
}
