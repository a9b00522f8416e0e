import {
  type ColumnPatterns,
  type Dataset,
  InputError,
  type Roles,
  type Table,
  toDataset,
} from '@vs/core'
import { columnNames, matchNames, searchNames, WEIGHT_KINDS } from '@vs/core/columns'
import { listNames } from '@vs/core/text'
import type { FileOptions } from '@vs/io/node'
import type { Command } from 'commander'
import { choiceParser, collect, numberParser } from './parsers'

/** How to read the file. */
export type FileFlags = FileOptions

/** How to read the file, and the roles of its columns. */
export type TableFlags = FileFlags & Partial<Roles>

const parseMissing = (text: string, earlier: readonly string[] = []) => [
  ...earlier,
  ...text.split(',').map((spelling) => spelling.trim()),
]

/** The flags of a command that reads a table whose columns have no roles to choose. */
export function addFileFlags(command: Command): Command {
  return command
    .option('--encoding <name>', 'encoding of a text file, such as windows-1252 (default: UTF-8)')
    .option('--delimiter <text>', "what separates cells, such as ';', tab or space")
    .option(
      '--decimal <mark>',
      'point or comma, where the file leaves it in doubt',
      choiceParser('--decimal', ['point', 'comma', '.', ',']),
    )
    .option(
      '--header <line>',
      'line of the column names; 0 if there is none',
      numberParser('--header', { integer: true, min: 0 }),
    )
    .option('--sheet <name>', 'sheet of a workbook, by name or position')
    .option('--missing <texts>', 'what stands for a missing cell, as in NA,-999', parseMissing)
    .option('--with <file>', "more columns for the same rows, such as a sparse matrix's response")
}

/** The flags of a command that reads responses and predictors. */
export function addTableFlags(command: Command): Command {
  command
    .option('--response <columns>', "response columns, as in y1,y2 or 'load*'", collect)
    .option('--predictors <columns>', 'predictor columns (default: all the others)', collect)
    .option('--ignore <columns>', 'columns to leave out', collect)
    .option('--categorical <columns>', 'columns whose cells are labels, even if numbers', collect)
    .option('--weights <column>', 'column of row weights')
    .option(
      '--weight-kind <kind>',
      'counts (2 is two copies of the row) or sampling',
      choiceParser('--weight-kind', WEIGHT_KINDS),
    )
    .option('--subject <column>', 'whose row it is, where a subject has several')
    .option('--time <column>', 'when the row was seen, where neighbours are related')
    .option('--offset <column>', 'added to the linear predictor, such as the log of an exposure')
    .option('--trials <column>', 'out of how many the response counts successes')
    .option('--event <column>', 'whether a survival time ended in an event')
    .option('--strata <column>', 'groups with a baseline hazard of their own')
  return addFileFlags(command)
}

/** The table in a file, or on standard input if `file` is "-". */
export async function readTableFile(file: string, flags: FileFlags): Promise<Table> {
  const io = await import('@vs/io/node')
  return io.readTableFile(file, flags)
}

/** Every text in a value, however deep. */
export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : []
}

/** The predictors, and the columns that any other flag may name. */
function columnsInUse(
  { ignore = [], predictors, ...others }: TableFlags,
  names: readonly string[],
) {
  const matching = (patterns: ColumnPatterns) =>
    searchNames(patterns, names).flatMap((match) => match.names)
  const ignored = new Set(matching(ignore))
  const offered = predictors === undefined ? names : matching(predictors)
  return offered.filter((name) => !ignored.has(name)).concat(matching(textsIn(others)))
}

/** The table, of which only the columns in use are read. The others keep their names, for messages. */
export async function readColumnsInUse(
  file: string,
  flags: TableFlags,
  besides: readonly string[] = [],
): Promise<Table> {
  let unread: string[] = []
  function columns(names: readonly string[]) {
    const used = new Set(flags.response === undefined ? [] : columnsInUse(flags, names))
    for (const name of matchNames('compare', besides, names)) used.add(name)
    unread = names.filter((name) => !used.has(name))
    return [...used]
  }
  const table = await readTableFile(file, { ...flags, columns, expected: textsIn(flags.response) })
  const values = new Float64Array(0)
  const empty = unread.map((name) => ({ name, values, fault: `Column "${name}" was not read.` }))
  return { ...table, columns: [...table.columns, ...empty] }
}

export async function readDataset(file: string, flags: TableFlags): Promise<Dataset> {
  return datasetFor(await readColumnsInUse(file, flags), flags)
}

export function datasetFor(table: Table, flags: TableFlags): Dataset {
  const names = columnNames(table)
  const { response, categorical = [] } = flags
  if (response === undefined) {
    throw new InputError(
      `Name the responses with --response. The columns are ${listNames(names, 12)}.`,
    )
  }
  matchNames('categorical', categorical, names)
  return toDataset(table, { ...flags, response })
}
