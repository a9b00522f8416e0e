// Cuts a column into cells of equal count. Values are dealt into buckets of equal width, and only
// those in a bucket that spans two cells need sorting, which the caller does between the kernels.
import { bytesOf } from './simd'

/** Being odd keeps the cells symmetric. The next one holds the rows that have no value. */
const RANKED: i32 = 127
const UNDECIDED: i32 = 255

function word(list: usize, index: i32): usize {
  return list + ((index as usize) << 2)
}

/** The cell of the mid-rank of equal values that fill places `start` to `end` − 1 when sorted. */
function cellAt(start: i32, end: i32, observed: i32): i32 {
  const offCentre = ((start + end - observed) as f64) / observed
  return (RANKED - 1) / 2 + (copysign(floor((abs(offCentre) * RANKED) / 2 + 0.5), offCentre) as i32)
}

/** Writes each row's bucket, and each bucket's size. Missing values go in an extra last one. */
function deal(values: usize, rows: i32, count: i32, buckets: usize, sizes: usize): void {
  let lowest = Infinity
  let highest = -Infinity
  for (let row = 0; row < rows; row++) {
    const value = load<f64>(values + bytesOf(row))
    if (value < lowest) lowest = value
    if (value > highest) highest = value
  }
  const scale = ((count - 1) as f64) / (highest - lowest)
  memory.fill(sizes, 0, 4 * (count + 1))
  for (let row = 0; row < rows; row++) {
    const value = load<f64>(values + bytesOf(row))
    const bucket = value >= lowest ? min(((value - lowest) * scale) as i32, count - 1) : count
    store<i32>(word(buckets, row), bucket)
    store<i32>(word(sizes, bucket), load<i32>(word(sizes, bucket)) + 1)
  }
}

/**
 * Writes the cell of each row whose bucket lies within one, and the other rows' values in
 * `undecided`. Returns their number. `spans` gets the number of observed rows, and then the first
 * and last places of each such bucket.
 */
export function dealRanks(
  values: usize,
  rows: i32,
  count: i32,
  buckets: usize,
  sizes: usize,
  spans: usize,
  undecided: usize,
  cells: usize,
): i32 {
  deal(values, rows, count, buckets, sizes)
  const observed = rows - load<i32>(word(sizes, count))
  store<i32>(spans, observed)
  // From here on, `sizes` holds each bucket's cell.
  store<i32>(word(sizes, count), RANKED)
  for (let bucket = 0, start = 0; bucket < count; bucket++) {
    const end = start + load<i32>(word(sizes, bucket))
    if (end === start) continue
    let cell = cellAt(start, start + 1, observed)
    if (end > start + 1 && cell !== cellAt(end - 1, end, observed)) {
      cell = UNDECIDED
      store<i32>(spans, start, 4)
      store<i32>(spans, end, 8)
      spans += 8
    }
    store<i32>(word(sizes, bucket), cell)
    start = end
  }
  let length = 0
  for (let row = 0; row < rows; row++) {
    const cell = load<i32>(word(sizes, load<i32>(word(buckets, row))))
    store<u8>(cells + row, cell)
    if (cell === UNDECIDED)
      store<f64>(undecided + bytesOf(length++), load<f64>(values + bytesOf(row)))
  }
  return length
}

/** The largest of the sorted values in or before each cell. */
function findTops(sorted: usize, length: i32, spans: usize, tops: usize): void {
  const observed = load<i32>(spans)
  for (let cell = 0; cell < RANKED; cell++) store<f64>(tops + bytesOf(cell), -Infinity)
  for (let next = 0; next < length; spans += 8) {
    for (let start = load<i32>(spans, 4), end = start; start < load<i32>(spans, 8); start = end) {
      const value = load<f64>(sorted + bytesOf(next))
      for (; next < length && load<f64>(sorted + bytesOf(next)) === value; next++) end++
      store<f64>(tops + bytesOf(cellAt(start, end, observed)), value)
    }
  }
  for (let top = tops + 8; top < tops + bytesOf(RANKED); top += 8)
    store<f64>(top, max(load<f64>(top), load<f64>(top - 8)))
}

/** Writes the cells that `dealRanks` left open, given their values in order, and counts each cell's rows. */
export function settleRanks(
  values: usize,
  rows: i32,
  sorted: usize,
  length: i32,
  spans: usize,
  tops: usize,
  cells: usize,
  counts: usize,
): void {
  findTops(sorted, length, spans, tops)
  memory.fill(counts, 0, 4 * (RANKED + 1))
  for (let row = 0; row < rows; row++) {
    let cell = load<u8>(cells + row) as i32
    if (cell === UNDECIDED) {
      const value = load<f64>(values + bytesOf(row))
      cell = 0
      for (let step = (RANKED + 1) / 2; step > 0; step >>= 1)
        cell += step * ((value > load<f64>(tops + bytesOf(cell + step - 1))) as i32)
      store<u8>(cells + row, cell)
    }
    store<i32>(word(counts, cell), load<i32>(word(counts, cell)) + 1)
  }
}
