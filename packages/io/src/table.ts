import { type Column, InputError, type Table, type Warning } from '@vs/core'
import { countFilled, matchNames } from '@vs/core/columns'
import { listNames } from '@vs/core/text'
import { pointAt, quote, quoteRow } from './cells'
import { isDefined, type Reading, readColumns } from './columns'
import { countFooterRows, type Sums } from './footer'
import { checkShape, mostRows } from './limits'
import type { TableOptions } from './options'
import { NumberReader } from './readers/number'
import type { Reader } from './readers/reader'
import { TextReader } from './readers/text'
import type { Row, Source } from './source'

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

const warnOf = (code: string, lead: string, items: readonly string[]): Warning[] =>
  items.length > 0 ? [{ code, message: `${lead}: ${listNames(items)}.` }] : []

function readerWarnings(readers: readonly Reader[]): Warning[] {
  const units = readers
    .filter((reader) => reader instanceof NumberReader)
    .flatMap(({ name, units }) =>
      units.map(({ unit }) => `${name} (${unit === '%' ? '5% is 0.05' : unit})`),
    )
  const respelt = readers
    .filter((reader) => reader instanceof TextReader)
    .flatMap(({ name, respelt }) => respelt.map((label) => `${quote(label)} in ${name}`))
  return [
    ...warnOf('units-in-cells', 'Read as plain numbers', units),
    ...warnOf('levels-merged', 'Merged with another spelling of the same label', respelt),
  ]
}

/** Makes a fault of a column in which a cell holds the mark. */
function flagMarked(column: Column, { mark }: Source): Column {
  if (!mark) return column
  const { name, levels = [], values, fault } = column
  const code = levels.findIndex((level) => level.includes(mark.text))
  if (code >= 0) {
    const cell = pointAt({ text: levels[code], row: values.indexOf(code) })
    return { ...column, fault: `Column "${name}" holds ${cell}. ${mark.advice}` }
  }
  return fault?.includes(mark.text) ? { ...column, fault: `${fault} ${mark.advice}` } : column
}

const namesOf = (columns: readonly Column[]) => columns.map(({ name }) => name)

/** A name for each of a source's columns, and a gap for each that is not wanted. */
export function namesToRead(source: Source, { columns }: TableOptions): (string | undefined)[] {
  checkShape(1, source.names.length)
  const names = uniqueNames(source.names)
  if (columns === undefined) return names
  const wanted = new Set(
    typeof columns === 'function' ? columns(names) : matchNames('columns', columns, names),
  )
  return names.map((name) => (wanted.has(name) ? name : undefined))
}

/** Reads the rows above any notes and totals. `above` sums the rows of the earlier parts. */
export async function readBody(
  source: Source,
  names: readonly (string | undefined)[],
  options: TableOptions,
  above?: readonly Sums[],
): Promise<Reading & { footer: readonly Row[] }> {
  const width = names.filter(isDefined).length
  const capacity = await source.countRows(mostRows(width))
  checkShape(capacity, width)
  const reading = await readColumns(source, names, capacity, options)
  const { lastRows = [], rowCount } = reading
  const footer = lastRows.slice(lastRows.length - countFooterRows(reading, above))
  if (footer.length === 0) return { ...reading, footer }
  return { ...(await readColumns(source, names, rowCount - footer.length, options)), footer }
}

/** A table of the columns that were read, which says what was left out or changed. */
export function tableOf(source: Source, body: Awaited<ReturnType<typeof readBody>>): Table {
  const { rowCount, readers, columns, footer } = body
  const renamed = columns.filter((column, j) => source.names[j] && source.names[j] !== column?.name)
  // What stands beside a table under no name is a remark, not a variable.
  const margins = columns.filter(
    (column, j) => column && !source.names[j] && countFilled(column) < rowCount / 2,
  )
  const dropped = new Set(margins)
  return {
    rowCount,
    columns: columns.flatMap((column) =>
      column && !dropped.has(column) ? flagMarked(column, source) : [],
    ),
    warnings: [
      ...source.warnings,
      ...warnOf('rows-skipped', 'Skipped below the data', footer.map(quoteRow)),
      ...warnOf(
        'repeated-name',
        'Renamed because names repeat',
        namesOf(renamed.filter(isDefined)),
      ),
      ...warnOf(
        'unnamed-column',
        'Left out as unnamed and mostly empty',
        namesOf(margins.filter(isDefined).filter(countFilled)),
      ),
      ...readerWarnings(readers.filter(isDefined)),
    ],
  }
}

/** Understands the cells of a source. */
export async function buildTable(source: Source, options: TableOptions): Promise<Table> {
  const body = await readBody(source, namesToRead(source, options), options)
  if (body.misfit) throw new InputError(body.misfit)
  if (body.rowCount === 0) throw new InputError('There are no data rows.')
  return tableOf(source, body)
}
