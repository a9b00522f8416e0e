import { extremesOf } from '@vs/core/numeric'

/** A numeric column is cut into this many cells of equal count. Being odd keeps it symmetric. */
export const CELLS = 127
/** The cell of the rows that have no value. */
export const MISSING = CELLS

const MOST_BUCKETS = 2 ** 14
const UNDECIDED = 255

/** The cell of the mid-rank of equal values that fill places `start` to `end` − 1 when sorted. */
function cellAt(start: number, end: number, observed: number): number {
  const offCentre = (start + end - observed) / observed
  return (CELLS - 1) / 2 + Math.sign(offCentre) * Math.round((Math.abs(offCentre) * CELLS) / 2)
}

/** Deals the values into buckets of equal width, with the missing ones in an extra last bucket. */
function deal(values: Float64Array, count: number): { buckets: Uint16Array; sizes: Int32Array } {
  const [lowest, highest] = extremesOf(values)
  const scale = (count - 1) / (highest - lowest)
  const buckets = new Uint16Array(values.length)
  const sizes = new Int32Array(count + 1)
  for (let row = 0; row < values.length; row++) {
    buckets[row] = Number.isNaN(values[row]) ? count : ((values[row] - lowest) * scale) | 0
    sizes[buckets[row]]++
  }
  return { buckets, sizes }
}

/** The first cell whose top is at least `value`: a binary search without branches. */
function cellBelow(tops: Float64Array, value: number): number {
  let cell = 0
  for (let step = (CELLS + 1) / 2; step > 0; step >>= 1) {
    cell += step * Number(value > tops[cell + step - 1])
  }
  return cell
}

/** The cell of each row's mid-rank. Only the buckets that span two cells need sorting. */
export function rankCells(values: Float64Array): Uint8Array {
  const count = Math.min(values.length, MOST_BUCKETS)
  const { buckets, sizes } = deal(values, count)
  const observed = values.length - sizes[count]
  const cellOfBucket = new Uint8Array(count + 1).fill(MISSING)
  const spans: number[] = []
  let undecided = 0
  for (let bucket = 0, start = 0; bucket < count; start += sizes[bucket++]) {
    const end = start + sizes[bucket]
    if (end === start) continue
    cellOfBucket[bucket] = cellAt(start, start + 1, observed)
    if (cellOfBucket[bucket] === cellAt(end - 1, end, observed)) continue
    cellOfBucket[bucket] = UNDECIDED
    spans.push(start, end)
    undecided += end - start
  }

  const cells = new Uint8Array(values.length)
  const sorted = new Float64Array(undecided)
  for (let row = 0, next = 0; row < values.length; row++) {
    cells[row] = cellOfBucket[buckets[row]]
    if (cells[row] === UNDECIDED) sorted[next++] = values[row]
  }
  const tops = topsOf(sorted.sort(), spans, observed)
  for (let row = 0; row < values.length; row++) {
    if (cells[row] === UNDECIDED) cells[row] = cellBelow(tops, values[row])
  }
  return cells
}

/** The largest of `sorted` in or before each cell. `spans` holds the starts and ends of their places. */
function topsOf(sorted: Float64Array, spans: readonly number[], observed: number): Float64Array {
  const tops = new Float64Array(CELLS).fill(-Infinity)
  for (let span = 0, next = 0; span < spans.length; span += 2) {
    for (let start = spans[span], end = start; start < spans[span + 1]; start = end) {
      const value = sorted[next]
      for (; sorted[next] === value; next++) end++
      tops[cellAt(start, end, observed)] = value
    }
  }
  for (let cell = 1; cell < CELLS; cell++) tops[cell] = Math.max(tops[cell], tops[cell - 1])
  return tops
}
