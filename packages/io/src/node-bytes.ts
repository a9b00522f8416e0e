import { randomUUID } from 'node:crypto'
import { type FileHandle, open, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '@vs/core'
import { type Bytes, heldBytes, PIECE_SIZE } from './bytes'

/** Of a pipe. More goes to a temporary file. */
const MOST_HELD = 2 ** 26

/** Every pass stops at `size`, though the file may be growing. */
const fileBytes = (file: FileHandle, size: number): Bytes => ({
  size,
  async *pieces() {
    const buffer = new Uint8Array(Math.min(size, PIECE_SIZE))
    for (let position = 0; position < size; ) {
      const length = Math.min(buffer.length, size - position)
      const { bytesRead } = await file.read({ buffer, length, position })
      if (bytesRead === 0) throw new InputError('The file shrank while it was being read.')
      position += bytesRead
      yield buffer.subarray(0, bytesRead)
    }
  },
})

/** It has no name, so it is gone once it is closed, however the process ends. */
async function openTemporary(): Promise<FileHandle> {
  const path = join(tmpdir(), `vs-${randomUUID()}`)
  const file = await open(path, 'wx+', 0o600)
  await rm(path)
  return file
}

/** A pipe can be read only once, so it is copied. Adds to `opened` what must be closed. */
async function pipeBytes(pipe: AsyncIterable<Uint8Array>, opened: FileHandle[]): Promise<Bytes> {
  const held: Uint8Array[] = []
  let copy: FileHandle | undefined
  let size = 0
  for await (const part of pipe) {
    held.push(part)
    size += part.length
    if (size <= MOST_HELD) continue
    try {
      copy ??= opened[opened.push(await openTemporary()) - 1]
      for (const each of held.splice(0)) await copy.writeFile(each)
    } catch (cause) {
      const reason = (cause as Error).message
      throw new InputError(`Cannot copy it to ${tmpdir()} (${reason}). Set TMPDIR, or give a file.`)
    }
  }
  return copy ? fileBytes(copy, size) : heldBytes(held)
}

let standardInput: Promise<Bytes> | undefined

/** Lends the content of a file or, for "-", of standard input, which is kept for later calls. */
export async function withBytes<Result>(
  path: string,
  use: (bytes: Bytes) => Promise<Result>,
): Promise<Result> {
  if (path === '-' || path === '/dev/stdin') {
    standardInput ??= pipeBytes(process.stdin, [])
    return use(await standardInput)
  }
  const file = await open(path)
  const opened = [file]
  try {
    const status = await file.stat()
    if (status.isFile()) return await use(fileBytes(file, status.size))
    return await use(await pipeBytes(file.createReadStream({ autoClose: false }), opened))
  } finally {
    for (const each of opened) await each.close()
  }
}
