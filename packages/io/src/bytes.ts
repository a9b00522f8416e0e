import { InputError } from '@vs/core'
import { checkBytes, type Format } from './limits'

const SIGNATURES = { 'PK\x03\x04': 'xlsx', PAR1: 'parquet' } as const

export const SIGNATURE_LENGTH = 4

/** The format that a file's first bytes announce. JSON is told from CSV later, as text. */
export function formatOf(start: Uint8Array): Format {
  const signature = String.fromCharCode(...start.subarray(0, SIGNATURE_LENGTH))
  return SIGNATURES[signature as keyof typeof SIGNATURES] ?? 'csv'
}

/** All the bytes of a stream, which is refused as soon as it passes the limit. */
export async function collect(stream: ReadableStream<Uint8Array>): Promise<Uint8Array> {
  const reader = stream.getReader()
  const chunks: Uint8Array[] = []
  let size = 0
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value)
      size += read.value.length
      checkBytes(formatOf(chunks[0]), size)
    }
  } finally {
    await reader.cancel()
  }
  const bytes = new Uint8Array(size)
  let offset = 0
  for (const chunk of chunks) {
    bytes.set(chunk, offset)
    offset += chunk.length
  }
  return bytes
}

/** The content of a gzip file; other bytes as they are. */
export async function decompress(bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes
  const stream = new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip'))
  return collect(stream).catch((error: Error) => {
    throw error instanceof InputError
      ? error
      : new InputError(`The gzip file is damaged (${error.message}).`)
  })
}
