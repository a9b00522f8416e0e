// The texts of some cells, most repeats written once. See `join` in src/delimited.ts.

const SPACE: u8 = 0x20
const QUOTE: u8 = 0x22
/** 2⁶⁴/φ, which scatters the words that it multiplies. */
const GOLDEN_RATIO: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15

/** Up to eight of the bytes from `at` to `end`. */
function wordAt(at: usize, end: usize): u64 {
  return end - at >= 8 ? load<u64>(at) : load<u64>(at) & ((u64(1) << (u64(end - at) << 3)) - 1)
}

function areEqual(start: usize, end: usize, other: usize, otherEnd: usize): bool {
  if (end - start !== otherEnd - other) return false
  for (; start < end; start += 8, other += 8) {
    if (wordAt(start, end) !== wordAt(other, otherEnd)) return false
  }
  return true
}

/** Writes a cell and a zero byte, and returns where the next starts. */
function writeCell(text: usize, at: usize, end: usize, escaper: u8, to: usize): usize {
  let opening = at
  while (opening > text && load<u8>(opening - 1) <= SPACE) opening--
  const isQuoted = opening > text && load<u8>(opening - 1) === QUOTE
  for (; at < end; at++) {
    const byte = load<u8>(at)
    if (byte === escaper && isQuoted && load<u8>(at, 1) === QUOTE) store<u8>(to++, load<u8>(++at))
    else store<u8>(to++, byte === 0 ? SPACE : byte)
  }
  store<u8>(to, 0)
  return to + 1
}

/** A slot of the hash table has three entries: a cell's two bounds, and its text's place from 1. */
export function joinCells(
  text: usize,
  bounds: usize,
  cells: usize,
  count: usize,
  escaper: u8,
  slots: usize,
  slotCount: usize,
  out: usize,
): usize {
  memory.fill(slots, 0, 12 * slotCount)
  let to = out
  let textCount = 0
  for (let entry = cells; entry < cells + (count << 2); entry += 4) {
    const bound = bounds + (load<u32>(entry) << 3)
    const start = text + load<u32>(bound)
    const end = text + load<u32>(bound, 4)
    let hash: u64 = 0
    for (let at = start; at < end; at += 8) hash = (rotl(hash, 23) ^ wordAt(at, end)) * GOLDEN_RATIO
    const slot = slots + 12 * usize(((hash >> 32) * u64(slotCount)) >> 32)
    if (load<i32>(slot, 8) === 0 || !areEqual(start, end, load<u32>(slot), load<u32>(slot, 4))) {
      to = writeCell(text, start, end, escaper, to)
      store<u32>(slot, start)
      store<u32>(slot, end, 4)
      store<i32>(slot, ++textCount, 8)
    }
    store<i32>(entry, load<i32>(slot, 8) - 1)
  }
  return to - out
}
