import { InputError, isInputError, type Table } from '@vs/core'
import { addColumns } from './beside'
import type { Bytes } from './bytes'
import type { Cells } from './copy'
import { withBytes } from './node-bytes'
import type { ReadOptions, TableOptions } from './options'
import { forEachPartIn } from './parts'
import { cellsIn, tableIn } from './read'

export { type Recall, Spool } from './spool'

export interface FileOptions extends TableOptions {
  /** The path of a table with more columns for the same rows, such as a matrix's response. */
  readonly with?: string
}

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'There is no permission to read it.',
}

/** Names the file in an error that is about it. */
const readPath = <Result>(path: string, read: (bytes: Bytes) => Promise<Result>) =>
  withBytes(path, read).catch((error): never => {
    const { code = '', syscall, message } = error as NodeJS.ErrnoException
    if (!isInputError(error) && !syscall) throw error
    throw new InputError(`${path === '-' ? 'Standard input' : path}: ${REASONS[code] ?? message}`)
  })

/** The table in a file, or on standard input if the path is "-". */
export async function readTableFile(path: string, options: FileOptions = {}): Promise<Table> {
  if (options.with === undefined) return readPath(path, (bytes) => tableIn(bytes, options))
  const table = await readPath(path, (bytes) => tableIn(bytes, { ...options, columns: undefined }))
  return readPath(options.with, (bytes) => addColumns(table, bytes, options))
}

/** The cells of that table as they are written; nothing for a sparse format. */
export const readCellsFile = (
  path: string,
  options: ReadOptions = {},
): Promise<Cells | undefined> => readPath(path, (bytes) => cellsIn(bytes, options))

/** That table in parts, each with the next rows, so that memory does not grow with a long CSV file. */
export async function* readTableParts(
  path: string,
  options: FileOptions = {},
): AsyncGenerator<Table> {
  if (options.with !== undefined) return yield await readTableFile(path, options)
  const { TransformStream } = await import('node:stream/web')
  const { readable, writable } = new TransformStream<Table, Table>()
  const writer = writable.getWriter()
  const reading = readPath(path, (bytes) =>
    forEachPartIn(bytes, options, (part) => writer.write(part)),
  )
    .then(() => writer.close())
    .catch((error) => writer.abort(error))
  try {
    yield* readable
  } finally {
    await reading
  }
}
