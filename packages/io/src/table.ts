import { type Column, InputError, type Table, type Warning } from '@vs/core'
import { countFilled } from '@vs/core/columns'
import { listNames } from '@vs/core/text'
import { quote, quoteRow } from './cells'
import { likelyCodes } from './codes'
import { readColumns } from './columns'
import { countFooterRows } from './footer'
import { checkShape } from './limits'
import type { ReadOptions } from './options'
import { NumberReader } from './readers/number'
import type { Reader } from './readers/reader'
import { TextReader } from './readers/text'
import type { Source } from './source'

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
    ...warnOf('levels-merged', 'Merged with the same label in another letter case', respelt),
  ]
}

const namesOf = (columns: readonly Column[]) => columns.map(({ name }) => name)

/** Understands the cells of a source, and says what it left out or changed. */
export async function buildTable(source: Source, options: ReadOptions): Promise<Table> {
  checkShape(source.capacity, source.names.length)
  const names = uniqueNames(source.names)
  let reading = await readColumns(source, names, source.capacity, options)
  const { lastRows = [] } = reading
  const footer = lastRows.slice(lastRows.length - countFooterRows(lastRows, reading.columns))
  if (footer.length > 0) {
    reading = await readColumns(source, names, reading.rowCount - footer.length, options)
  }
  const { rowCount, misfit, readers, columns } = reading
  if (misfit) throw new InputError(misfit)
  if (rowCount === 0) throw new InputError('There are no data rows.')

  const renamed = names.filter((name, j) => source.names[j] && source.names[j] !== name)
  // What stands beside a table under no name is a remark, not a variable.
  const margins = columns.filter(
    (column, j) => !source.names[j] && countFilled(column) < rowCount / 2,
  )
  const dropped = new Set(margins)
  return {
    rowCount,
    columns: columns.filter((column) => !dropped.has(column)),
    warnings: [
      ...source.warnings,
      ...warnOf('rows-skipped', 'Skipped below the data', footer.map(quoteRow)),
      ...warnOf('repeated-name', 'Renamed because names repeat', renamed),
      ...warnOf(
        'unnamed-column',
        'Left out as unnamed and mostly empty',
        namesOf(margins.filter(countFilled)),
      ),
      ...readerWarnings(readers),
      ...warnOf(
        'likely-code',
        'Read as numbers, but far from the others; if they are codes, give them to --missing',
        columns.flatMap((column) => likelyCodes(column).map((code) => `${code} in ${column.name}`)),
      ),
    ],
  }
}
