import { type FileHandle, open } from 'node:fs/promises'
import { InputError } from '@vs/core'
import { type Bytes, PIECE_SIZE } from './bytes'
import { type Recall, Spool } from './spool'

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

/** A pipe can be read only once, so it is copied. */
async function pipeBytes(pipe: AsyncIterable<Uint8Array>, spool: Spool): Promise<Bytes> {
  const parts: Recall[] = []
  let size = 0
  for await (const part of pipe) {
    parts.push(await spool.keep(part))
    size += part.length
  }
  return {
    size,
    async *pieces() {
      for (const recall of parts) yield await recall()
    },
  }
}

let standardInput: Promise<Bytes> | undefined

/** Lends the content of a file or, for "-", of standard input, which is kept for later calls. */
export async function withBytes<Result>(
  path: string,
  use: (bytes: Bytes) => Promise<Result>,
): Promise<Result> {
  if (path === '-' || path === '/dev/stdin') {
    standardInput ??= pipeBytes(process.stdin, new Spool(MOST_HELD))
    return use(await standardInput)
  }
  const file = await open(path)
  const spool = new Spool(MOST_HELD)
  try {
    const status = await file.stat()
    if (status.isFile()) return await use(fileBytes(file, status.size))
    return await use(await pipeBytes(file.createReadStream({ autoClose: false }), spool))
  } finally {
    await Promise.all([file.close(), spool.close()])
  }
}
