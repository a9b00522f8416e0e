import { createReadStream } from 'node:fs'
import { open, stat } from 'node:fs/promises'
import { InputError, isInputError, type Table } from '@vs/core'
import { addColumns } from './beside'
import { type Bytes, heldBytes, PIECE_SIZE } from './bytes'
import { checkBytes } from './limits'
import type { TableOptions } from './options'
import { readBytes } from './read'

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'There is no permission to read it.',
}

/** A pipe can be read only once, so its bytes are held. */
async function pipeBytes(pipe: AsyncIterable<Uint8Array>): Promise<Bytes> {
  const parts: Uint8Array[] = []
  let size = 0
  for await (const part of pipe) {
    size += part.length
    checkBytes('pipe', size)
    parts.push(part)
  }
  return heldBytes(parts)
}

async function* filePieces(path: string, size: number): AsyncGenerator<Uint8Array> {
  const file = await open(path)
  try {
    const buffer = new Uint8Array(Math.min(size, PIECE_SIZE))
    // Every pass stops at the same size, though the file may be growing.
    for (let position = 0; position < size; ) {
      const length = Math.min(buffer.length, size - position)
      const { bytesRead } = await file.read({ buffer, length, position })
      if (bytesRead === 0) throw new InputError('The file shrank while it was being read.')
      position += bytesRead
      yield buffer.subarray(0, bytesRead)
    }
  } finally {
    await file.close()
  }
}

async function bytesAt(path: string): Promise<Bytes> {
  if (path === '-') return pipeBytes(process.stdin)
  const status = await stat(path)
  if (!status.isFile()) return pipeBytes(createReadStream(path))
  return { size: status.size, pieces: () => filePieces(path, status.size) }
}

/** Names the file in an error that is about it. */
function blame(path: string, error: unknown): never {
  const { code = '', syscall, message } = error as NodeJS.ErrnoException
  if (!isInputError(error) && !syscall) throw error
  throw new InputError(`${path === '-' ? 'Standard input' : path}: ${REASONS[code] ?? message}`)
}

const readPath = <Result>(path: string, read: (bytes: Bytes) => Promise<Result>) =>
  bytesAt(path)
    .then(read)
    .catch((error) => blame(path, error))

export interface FileOptions extends TableOptions {
  /** The path of a table with more columns for the same rows, such as a matrix's response. */
  readonly with?: string
}

/** The table in a file, or on standard input if the path is "-". */
export async function readTableFile(path: string, options: FileOptions = {}): Promise<Table> {
  if (options.with === undefined) return readPath(path, (bytes) => readBytes(bytes, options))
  const whole = { ...options, columns: undefined }
  const table = await readPath(path, (bytes) => readBytes(bytes, whole))
  return readPath(options.with, (bytes) => addColumns(table, bytes, options))
}
