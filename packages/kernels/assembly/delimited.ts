// Rows and cells of delimited text, which must end at a line end. See src/delimited.ts.

const TAB: u8 = 0x09
const LF: u8 = 0x0a
const CR: u8 = 0x0d
const SPACE: u8 = 0x20
const QUOTE: u8 = 0x22

function lineEndsIn(bytes: v128): v128 {
  return v128.or(i8x16.eq(bytes, i8x16.splat(LF)), i8x16.eq(bytes, i8x16.splat(CR)))
}

function isLineEnd(byte: u8): bool {
  return byte === LF || byte === CR
}

/** The first line end or one of three bytes, from `at` on. */
function find(at: usize, a: v128, b: v128, c: v128): usize {
  while (true) {
    const bytes = v128.load(at)
    const stops = v128.or(v128.or(i8x16.eq(bytes, a), i8x16.eq(bytes, b)), i8x16.eq(bytes, c))
    const hits = i8x16.bitmask(v128.or(lineEndsIn(bytes), stops))
    if (hits) return at + ctz(hits)
    at += 16
  }
}

/** Past the spaces and control characters that are neither a line end nor `kept`. */
function skipPadding(at: usize, kept: u8): usize {
  while (load<u8>(at) <= SPACE && load<u8>(at) !== kept && !isLineEnd(load<u8>(at))) at++
  return at
}

function startsWith(at: usize, word: usize, length: usize): bool {
  let i: usize = 0
  while (i < length && load<u8>(at + i) === load<u8>(word + i)) i++
  return i === length
}

/** The lines that have ended so far, those inside quotes included. */
let lines = 0

function closingQuote(at: usize, end: usize, escaper: u8): usize {
  const quotes = i8x16.splat(QUOTE)
  for (; at < end; at++) {
    at = find(at, quotes, quotes, i8x16.splat(escaper))
    const byte = load<u8>(at)
    if (byte === escaper && load<u8>(at, 1) === QUOTE) at++
    else if (byte === QUOTE) break
    else if (byte === LF || (byte === CR && load<u8>(at, 1) !== LF)) lines++
  }
  return at
}

export function splitRows(
  text: usize,
  length: usize,
  delimiter: usize,
  delimiterLength: usize,
  atGaps: bool,
  escaper: u8,
  bounds: usize,
  rows: usize,
): i32 {
  const end = text + length
  const lead = delimiterLength > 0 ? load<u8>(delimiter) : LF
  const leads = i8x16.splat(lead)
  const spaces = i8x16.splat(atGaps ? SPACE : LF)
  const tabs = i8x16.splat(atGaps ? TAB : LF)
  let at = text
  let cell: usize = 1
  lines = 0
  let row = 0
  for (; ; row++, lines++, rows += 12) {
    store<u32>(rows, cell)
    store<u32>(rows, lines, 4)
    store<u32>(rows, at - text, 8)
    if (at >= end) break
    for (let isLast = false; !isLast; cell++) {
      let start = load<u8>(at) > SPACE ? at : skipPadding(at, lead)
      let stop = start
      if (load<u8>(start) === QUOTE && escaper !== 0) {
        stop = closingQuote(++start, end, escaper)
        if (stop >= end) return row
        at = skipPadding(stop + 1, lead)
        const isParted = atGaps ? at > stop + 1 : startsWith(at, delimiter, delimiterLength)
        if (!isParted && !isLineEnd(load<u8>(at))) return ~row
        while (load<u8>(start) <= SPACE) start++
      } else {
        for (; ; stop++) {
          stop = find(stop, leads, spaces, tabs)
          if (delimiterLength < 2 || load<u8>(stop) !== lead) break
          if (startsWith(stop, delimiter, delimiterLength)) break
        }
        at = atGaps ? skipPadding(stop, lead) : stop
      }
      while (stop > start && load<u8>(stop - 1) <= SPACE) stop--
      store<u32>(bounds + (cell << 3), start - text)
      store<u32>(bounds + (cell << 3), stop - text, 4)
      isLast = isLineEnd(load<u8>(at))
      if (!isLast && load<u8>(at) === lead) at += delimiterLength
    }
    at += load<u8>(at) === CR && load<u8>(at, 1) === LF ? 2 : 1
  }
  return row
}

export function pickColumn(
  starts: usize,
  ends: usize,
  count: usize,
  column: u32,
  cells: usize,
): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const picks = i32x4.add(v128.load(starts + at), i32x4.splat(column))
    v128.store(cells + at, v128.and(picks, i32x4.lt_s(picks, v128.load(ends + at))))
  }
}

export function countFilledLines(text: usize, length: usize): i32 {
  let count = 0
  let endBefore = 1
  for (let at: usize = 0; at < length; at += 16) {
    let ends = i8x16.bitmask(lineEndsIn(v128.load(text + at)))
    if (length - at < 16) ends &= (1 << i32(length - at)) - 1
    count += popcnt(ends & ~((ends << 1) | endBefore))
    endBefore = ends >> 15
  }
  return count
}
