import { getBOMEncoding, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { InputError } from '@vs/core'
import { type Bytes, skipBytes } from './bytes'
import { quote } from './cells'
import type { Source } from './source'

/** What the decoder puts for bytes that mean nothing in the encoding. */
const UNDECODED = '\ufffd'

const UTF8_MARK_LENGTH = 3

const ADVICE = `The sign ${UNDECODED} marks bytes that could not be decoded: give the file's encoding, such as --encoding windows-1252 for Western European Windows, or save it as UTF-8.`

export function checkEncoding(encoding = 'utf-8'): void {
  if (normalizeEncoding(encoding)) return
  throw new InputError(
    `encoding: "${encoding}" is unknown. Examples are windows-1252, shift_jis and utf-16le.`,
  )
}

/**
 * A text file as UTF-8, by the Encoding Standard's "decode": a byte-order mark in its `start`
 * decides, and otherwise `encoding` does.
 */
export function toUtf8(bytes: Bytes, start: Uint8Array, encoding = 'utf-8'): Bytes {
  const marked = getBOMEncoding(start)
  const name = marked ?? encoding
  if (normalizeEncoding(name) === 'utf-8')
    return marked ? skipBytes(bytes, UTF8_MARK_LENGTH) : bytes
  return {
    async *pieces() {
      const [decoder, encoder] = [new TextDecoder(name), new TextEncoder()]
      for await (const piece of bytes.pieces()) {
        yield encoder.encode(decoder.decode(piece, { stream: true }))
      }
      yield encoder.encode(decoder.decode())
    },
  }
}

const utf8 = /* @__PURE__ */ new TextDecoder()

export const fromUtf8 = (bytes: Uint8Array) => utf8.decode(bytes)

/** Undecoded bytes could rename a column or merge two labels, so neither is ever used. */
export function refuseUndecoded(source: Source): Source {
  const garbled = source.names.find((name) => name.includes(UNDECODED))
  if (garbled) throw new InputError(`A column is named ${quote(garbled)}. ${ADVICE}`)
  return { ...source, mark: { text: UNDECODED, advice: ADVICE } }
}
