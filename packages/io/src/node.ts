import { open } from 'node:fs/promises'
import { Readable } from 'node:stream'
import { InputError, isInputError, type Table } from '@vs/core'
import { collect, formatOf, SIGNATURE_LENGTH } from './bytes'
import { checkBytes } from './limits'
import type { ReadOptions } from './options'
import { readLoaded } from './read'

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'There is no permission to read it.',
}

const loadStream = (stream: Readable) =>
  collect(Readable.toWeb(stream) as ReadableStream<Uint8Array>)

async function loadFile(path: string): Promise<Uint8Array> {
  const file = await open(path)
  try {
    const status = await file.stat()
    if (!status.isFile()) return await loadStream(file.createReadStream({ autoClose: false }))
    const { buffer } = await file.read(new Uint8Array(SIGNATURE_LENGTH), { position: 0 })
    checkBytes(formatOf(buffer), status.size)
    return await file.readFile()
  } finally {
    await file.close()
  }
}

/** The table in a file, or on standard input if the path is "-". */
export async function readTableFile(path: string, options: ReadOptions = {}): Promise<Table> {
  try {
    return await readLoaded(
      () => (path === '-' ? loadStream(process.stdin) : loadFile(path)),
      options,
    )
  } catch (error) {
    const { code = '', syscall, message } = error as NodeJS.ErrnoException
    if (!isInputError(error) && !syscall) throw error
    throw new InputError(`${path === '-' ? 'Standard input' : path}: ${REASONS[code] ?? message}`)
  }
}
