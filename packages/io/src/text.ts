import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js'
import { type Column, InputError, type Table } from '@vs/core'
import { pointAt, quote } from './cells'

/** What the decoder puts for bytes that mean nothing in the encoding. */
const UNDECODED = '\ufffd'

const ADVICE = `The sign ${UNDECODED} marks bytes that could not be decoded: give the file's encoding, such as --encoding windows-1252 for Western European Windows, or save it as UTF-8.`

/** The Encoding Standard's "decode": a byte-order mark decides, and otherwise `encoding` does. */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  if (!normalizeEncoding(encoding)) {
    throw new InputError(
      `encoding: "${encoding}" is unknown. Examples are windows-1252, shift_jis and utf-16le.`,
    )
  }
  return legacyHookDecode(bytes, encoding)
}

function flagUndecodedCells(column: Column): Column {
  const { name, levels = [], values, fault } = column
  const code = levels.findIndex((level) => level.includes(UNDECODED))
  if (code >= 0) {
    const cell = pointAt({ text: levels[code], row: values.indexOf(code) })
    return { ...column, fault: `Column "${name}" holds ${cell}. ${ADVICE}` }
  }
  return fault?.includes(UNDECODED) ? { ...column, fault: `${fault} ${ADVICE}` } : column
}

/** Undecoded bytes could rename a column or merge two labels, so neither is ever used. */
export function flagUndecoded(table: Table): Table {
  const garbled = table.columns.find(({ name }) => name.includes(UNDECODED))
  if (garbled) {
    throw new InputError(`A column is named ${quote(garbled.name)}. ${ADVICE}`)
  }
  return { ...table, columns: table.columns.map(flagUndecodedCells) }
}
