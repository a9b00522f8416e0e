import { InputError } from '@vs/core'

/** The content of a file, which can be read any number of times without being held in memory. */
export interface Bytes {
  /** Unknown for what is decompressed or decoded on the way. */
  readonly size?: number
  /** From the start. A piece may be overwritten once the next is asked for. */
  pieces(): AsyncIterable<Uint8Array>
}

export const PIECE_SIZE = 2 ** 20

export const heldBytes = (parts: readonly Uint8Array[]): Bytes => ({
  size: parts.reduce((size, part) => size + part.length, 0),
  async *pieces() {
    for (const part of parts) {
      for (let at = 0; at < part.length; at += PIECE_SIZE) yield part.subarray(at, at + PIECE_SIZE)
    }
  },
})

export const blobBytes = (blob: Blob): Bytes => ({
  size: blob.size,
  async *pieces() {
    for (let at = 0; at < blob.size; at += PIECE_SIZE) {
      yield new Uint8Array(await blob.slice(at, at + PIECE_SIZE).arrayBuffer())
    }
  },
})

export const skipBytes = (bytes: Bytes, count: number): Bytes => ({
  size: bytes.size && bytes.size - count,
  async *pieces() {
    let ahead = count
    for await (const piece of bytes.pieces()) {
      yield piece.subarray(ahead)
      ahead = Math.max(0, ahead - piece.length)
    }
  },
})

/** The first `most` bytes, or all if there are fewer. */
export async function firstBytes(bytes: Bytes, most: number): Promise<Uint8Array<ArrayBuffer>> {
  // Pages that are never written cost nothing.
  const room = new Uint8Array(Math.min(most, bytes.size ?? most))
  let length = 0
  for await (const piece of bytes.pieces()) {
    room.set(piece.subarray(0, room.length - length), length)
    length += piece.length
    if (length >= room.length) break
  }
  return room.subarray(0, length)
}

function streamOf(bytes: Bytes): ReadableStream<BufferSource> {
  const pieces = bytes.pieces()[Symbol.asyncIterator]()
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await pieces.next()
      if (done) controller.close()
      else controller.enqueue(new Uint8Array(value))
    },
    cancel: async () => void (await pieces.return?.()),
  })
}

function refuseGzip(error: Error): never {
  throw new InputError(`The gzip file is damaged (${error.message}).`)
}

/** The content of a gzip file; other bytes as they are. */
export async function decompress(bytes: Bytes): Promise<Bytes> {
  const [first, second] = await firstBytes(bytes, 2)
  if (first !== 0x1f || second !== 0x8b) return bytes
  return {
    async *pieces() {
      const reader = streamOf(bytes).pipeThrough(new DecompressionStream('gzip')).getReader()
      const next = () => reader.read().catch(refuseGzip)
      try {
        for (let read = await next(); !read.done; read = await next()) yield read.value
      } finally {
        // Cancelling a stream that has failed only repeats its error.
        await reader.cancel().catch(() => {})
      }
    },
  }
}
