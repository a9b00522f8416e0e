/** Web Crypto cannot stream, so the content is hashed a block at a time, and then the digests. */
const BLOCK_BYTES = 2 ** 20

const sha256 = async (bytes: Uint8Array<ArrayBuffer>) =>
  new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))

const toHex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')

/** Text that fixes a value but for the contents of its typed arrays, which go into `buffers`. */
function outline(value: unknown, buffers: Uint8Array[]): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value !== 'object' || value === null)
    return Object.is(value, -0) ? '-0' : String(value)
  const kind = Object.prototype.toString.call(value)
  if (value instanceof ArrayBuffer) return kind + outline(new Uint8Array(value), buffers)
  if (ArrayBuffer.isView(value)) {
    buffers.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))
    return kind + value.byteLength
  }
  if (value instanceof Date || value instanceof RegExp) return kind + String(value.valueOf())
  const parts = Symbol.iterator in value ? (value as Iterable<unknown>) : Object.entries(value)
  return `${kind}(${Array.from(parts, (part) => outline(part, buffers)).join()})`
}

/** The buffers' bytes end to end, in blocks. Each block overwrites the one before. */
function* blocksOf(buffers: readonly Uint8Array[]): Generator<Uint8Array<ArrayBuffer>> {
  const total = buffers.reduce((sum, { length }) => sum + length, 0)
  const block = new Uint8Array(Math.min(total, BLOCK_BYTES))
  let filled = 0
  for (let rest of buffers) {
    while (rest.length > 0) {
      const taken = Math.min(rest.length, block.length - filled)
      block.set(rest.subarray(0, taken), filled)
      rest = rest.subarray(taken)
      filled = (filled + taken) % block.length
      if (filled === 0) yield block
    }
  }
  if (filled > 0) yield block.subarray(0, filled)
}

/** A SHA-256 name, in hexadecimal, that equal values share. It reads every byte: keep the answer. */
export async function contentHash(value: unknown): Promise<string> {
  const encoder = new TextEncoder()
  const buffers: Uint8Array[] = []
  const lines = [outline(value, buffers)]
  for (const block of blocksOf(buffers)) lines.push(toHex(await sha256(block)))
  return toHex(await sha256(encoder.encode(lines.join('\n'))))
}
