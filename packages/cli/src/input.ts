import { type Dataset, InputError, type Table, toDataset } from '@vs/core'
import type { ReadOptions } from '@vs/io'
import type { Command } from 'commander'

/** How to read the file. */
export type FileFlags = ReadOptions

/** How to read the file, and the roles of its columns. */
export interface TableFlags extends FileFlags {
  readonly response?: string
  readonly predictors?: string
  readonly ignore?: string
  readonly weights?: string
}

/** The flags of a command that reads a table whose columns have no roles to choose. */
export function addFileFlags(command: Command): Command {
  return command.option('--encoding <name>', 'encoding of a text file, such as windows-1252')
}

/** The flags of a command that reads responses and predictors. */
export function addTableFlags(command: Command): Command {
  return addFileFlags(
    command
      .option('--response <columns>', "response columns, as in y1,y2 or 'load*'")
      .option('--predictors <columns>', 'predictor columns (default: all the others)')
      .option('--ignore <columns>', 'columns to leave out')
      .option('--weights <column>', 'column of row weights'),
  )
}

/** The table in a file, or on standard input if `file` is "-". */
export async function readTableFile(file: string, flags: FileFlags): Promise<Table> {
  const io = await import('@vs/io/node')
  return io.readTableFile(file, flags)
}

export async function readDataset(file: string, flags: TableFlags): Promise<Dataset> {
  if (flags.response === undefined) throw new InputError('Name the responses with --response.')
  return toDataset(await readTableFile(file, flags), {
    response: flags.response.split(','),
    predictors: flags.predictors?.split(','),
    ignore: flags.ignore?.split(','),
    weights: flags.weights,
  })
}
