import { InputError } from '@vs/core'
import { DelimitedText, type Dialect, withWorkspaces } from '@vs/kernels'
import type { Bytes } from '../bytes'
import { LIMITS } from '../limits'
import { TextRows } from './rows'

const [LF, CR] = [0x0a, 0x0d]

/** So much text and its cells stay in the processor's cache. */
export const STRETCH = 2 ** 18
/** For a look at the first rows. */
export const GLANCE = 2 ** 14

/** A delimiter of one space stands for any run of spaces and tabs. */
export const dialectOf = (delimiter: string, escaper = '"'): Dialect => ({
  delimiter: new TextEncoder().encode(delimiter === ' ' ? '' : delimiter),
  atGaps: delimiter === ' ',
  escaper: escaper.charCodeAt(0) || 0,
})

export class QuoteError extends InputError {
  constructor(readonly line: number) {
    super(
      `Line ${line} has a quoted cell that does not end at its closing quote. A quote inside a cell is written twice ("").`,
    )
  }
}

/** The length up to the last line end. A CR at the very end may be half of one. */
function wholeLines(text: Uint8Array, filled: number): number {
  let length = text[filled - 1] === CR ? filled - 1 : filled
  while (length > 0 && text[length - 1] !== LF && text[length - 1] !== CR) length--
  return length
}

/** Given whole lines, says how many of their bytes it has used, or nothing in order to stop. */
type Use = (room: DelimitedText, length: number, isLast: boolean) => Promise<number | undefined>

/** Passes a file through a room of `size` bytes, which grows until a row fits. */
function forEachStretch(bytes: Bytes, dialect: Dialect, size: number, use: Use): Promise<void> {
  return withWorkspaces(async (allocate) => {
    const open = (size: number) =>
      new DelimitedText(allocate(DelimitedText.capacityFor(size + 1)), size + 1, dialect)
    let room = open(Math.min(size, bytes.size ?? size))
    let filled = 0
    for await (let piece of bytes.pieces()) {
      // One byte is kept for a last line end.
      while (filled + piece.length >= room.text.length) {
        const { text } = room
        const free = text.length - 1 - filled
        text.set(piece.subarray(0, free), filled)
        piece = piece.subarray(free)
        filled += free
        const used = await use(room, wholeLines(text, filled), false)
        if (used === undefined) return
        if (used === 0 && filled >= LIMITS.rowBytes) {
          throw new InputError(
            `A row is longer than ${LIMITS.rowBytes / 1e6} MB, or a quote is never closed.`,
          )
        }
        if (used === 0) room = open(Math.min(8 * filled + 8, LIMITS.rowBytes))
        room.text.set(text.subarray(used, filled))
        filled -= used
      }
      room.text.set(piece, filled)
      filled += piece.length
    }
    room.text[filled] = LF
    await use(room, filled + 1, true)
  })
}

/** Visits the rows of delimited UTF-8 text, many at a time, for as long as `visit` returns true. */
export function forEachTextBlock(
  bytes: Bytes,
  dialect: Dialect,
  visit: (rows: TextRows) => boolean | Promise<boolean>,
  size = STRETCH,
): Promise<void> {
  let before = { lines: 0, rows: 0 }
  return forEachStretch(bytes, dialect, size, async (room, length, isLast) => {
    const { rowCount, isMalformed } = room.split(length)
    if (!(await visit(new TextRows(room, rowCount, before)))) return undefined
    before = { lines: before.lines + room.rows[3 * rowCount + 1], rows: before.rows + rowCount }
    const used = room.rows[3 * rowCount + 2]
    if (isMalformed || (isLast && used < length)) throw new QuoteError(before.lines + 1)
    return used
  })
}

/** The lines that are not empty, and their bytes. The count stops once it is past `most`. */
export async function countLines(bytes: Bytes, most: number) {
  let [count, size] = [0, 0]
  await forEachStretch(bytes, dialectOf(''), STRETCH, async (room, length) => {
    count += room.countLines(length)
    size += length
    return count > most ? undefined : length
  })
  return { count, size }
}
