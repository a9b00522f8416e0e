import { type Column, InputError, listNames, searchNames, type Table, type Warning } from '@vs/core'
import { cellText, isMissingNumber, quote, quoteRow } from './cells'
import { provenMark, settleMark } from './decimal-mark'
import { countFooterRows } from './footer'
import { checkShape } from './limits'
import { NumberReader } from './number-reader'
import { isNumber } from './numbers'
import type { ReadOptions } from './options'
import type { Row, Source } from './source'
import { TextReader } from './text-reader'

type Reader = NumberReader | TextReader

/** An empty name becomes "column 3", and each of two namesakes "x (column 3)". */
function uniqueNames(written: readonly string[]): string[] {
  const counts = new Map<string, number>()
  for (const name of written) counts.set(name, (counts.get(name) ?? 0) + 1)
  return written.map((name, j) => {
    if (counts.get(name) === 1 && name !== '') return name
    let unique = name === '' ? `column ${j + 1}` : `${name} (column ${j + 1})`
    while (counts.has(unique)) unique += "'"
    return unique
  })
}

function looksLikeText(sample: readonly Row[], j: number): boolean {
  if (sample.some((row) => isNumber(row[j]))) return false
  return sample.some((row) => !isMissingNumber(cellText(row[j])))
}

/** Reads every column in one pass, and in a second one those that the first got wrong. */
async function readColumns(source: Source, rowLimit: number, options: ReadOptions) {
  const names = uniqueNames(source.names)
  const verbatim = new Set(
    searchNames(options.categorical ?? [], names).flatMap(({ names }) => names),
  )
  const asText = (name: string, values: Float64Array) =>
    new TextReader(name, values, verbatim.has(name), options.missing)
  const first = names.map((name, j): Reader => {
    const values = new Float64Array(rowLimit)
    const isText = verbatim.has(name) || looksLikeText(source.sample, j)
    return isText ? asText(name, values) : new NumberReader(name, values, options)
  })
  const scan = await source.scan(first, rowLimit)

  const fileMark = provenMark(
    first.filter((reader) => reader instanceof NumberReader).filter((reader) => !reader.mayBeText),
  )
  const faults: (string | undefined)[] = []
  const second = first.map((reader, j) => {
    if (reader instanceof TextReader) return undefined
    const { name, values } = reader
    if (reader.mayBeText) return asText(name, values)
    if (options.decimal) return undefined
    const { readAgainWith: decimal, fault } = settleMark(reader, fileMark, source.delimiter)
    faults[j] = fault
    return decimal && new NumberReader(name, values, { ...options, decimal })
  })
  if (second.some(Boolean)) await source.scan(second, rowLimit)

  const readers = first.map((reader, j) => second[j] ?? reader)
  const columns = readers.map((reader, j): Column => {
    const column = reader.finish(scan.rowCount)
    return faults[j] ? { fault: faults[j], ...column } : column
  })
  return { ...scan, readers, columns }
}

const warnOf = (code: string, lead: string, items: readonly string[]): Warning[] =>
  items.length > 0 ? [{ code, message: `${lead}: ${listNames(items)}.` }] : []

function readerWarnings(readers: readonly Reader[]): Warning[] {
  const units = readers.flatMap((reader) =>
    reader instanceof NumberReader
      ? [...reader.units.keys()].map(
          (unit) => `${reader.name} (${unit === '%' ? '5% is 0.05' : unit})`,
        )
      : [],
  )
  const respelt = readers.flatMap((reader) =>
    reader instanceof TextReader
      ? reader.respelt.map((label) => `${quote(label)} in ${reader.name}`)
      : [],
  )
  return [
    ...warnOf('units-in-cells', 'Read as plain numbers', units),
    ...warnOf('levels-merged', 'Merged with the same label in another letter case', respelt),
  ]
}

const countFilled = ({ values }: Column) =>
  values.reduce((count, value) => count + Number(!Number.isNaN(value)), 0)

/** Understands the cells of a source. */
export async function buildTable(source: Source, options: ReadOptions): Promise<Table> {
  checkShape(source.capacity, source.names.length)
  let read = await readColumns(source, source.capacity, options)
  const { lastRows = [] } = read
  const footer = lastRows.slice(lastRows.length - countFooterRows(lastRows, read.columns))
  if (footer.length > 0) read = await readColumns(source, read.rowCount - footer.length, options)
  const { rowCount, misfit, readers, columns } = read
  if (misfit) throw new InputError(misfit)
  if (rowCount === 0) throw new InputError('There are no data rows.')

  const renamed = columns.filter(({ name }, j) => source.names[j] && source.names[j] !== name)
  // What stands beside a table under no name is a remark, not a variable.
  const margins = columns.filter(
    (column, j) => !source.names[j] && countFilled(column) < rowCount / 2,
  )
  const namesOf = (some: readonly Column[]) => some.map(({ name }) => name)
  const dropped = new Set(margins)
  return {
    rowCount,
    columns: columns.filter((column) => !dropped.has(column)),
    warnings: [
      ...source.warnings,
      ...warnOf('rows-skipped', 'Skipped below the data', footer.map(quoteRow)),
      ...warnOf('repeated-name', 'Renamed because names repeat', namesOf(renamed)),
      ...warnOf(
        'unnamed-column',
        'Left out as unnamed and mostly empty',
        namesOf(margins.filter(countFilled)),
      ),
      ...readerWarnings(readers),
    ],
  }
}
