// A column is coded as one byte a row: its cell. A function of it is a table of one f32 for each cell.
import { bytesOf } from './simd'
import { axpy, dot, rescale } from './vector'

const CELLS: usize = 128

/** out[k] = Σ table_k[cell]·score over the rows, for `count` tables laid end to end. */
export function cellProducts(
  cells: usize,
  rows: i32,
  score: usize,
  tables: usize,
  count: i32,
  totals: usize,
  out: usize,
): void {
  memory.fill(totals, 0, 8 * CELLS)
  for (let row = 0; row < rows; row++) {
    const total = totals + bytesOf(load<u8>(cells + row))
    store<f64>(total, load<f64>(total) + load<f64>(score + bytesOf(row)))
  }
  for (let k = 0; k < count; k++, tables += 4 * CELLS) {
    let sum = f64x2.splat(0)
    for (let cell: usize = 0; cell < CELLS; cell += 2) {
      const values = f64x2.promote_low_f32x4(v128.load64_zero(tables + 4 * cell))
      sum = f64x2.add(sum, f64x2.mul(values, v128.load(totals + 8 * cell)))
    }
    store<f64>(out + bytesOf(k), f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1))
  }
}

/** Writes each row's value of a table, in fixed point with eight bits of fraction. */
export function spreadCells(
  cells: usize,
  rows: i32,
  table: usize,
  rounded: usize,
  out: usize,
): void {
  for (let cell: usize = 0; cell < CELLS; cell++) {
    const value = floor((load<f32>(table + 4 * cell) as f64) * 256 + 0.5)
    store<i16>(rounded + 2 * cell, max(-32767.0, min(32767.0, value)) as i16)
  }
  for (let row: usize = 0; row < (rows as usize); row++) {
    store<i16>(out + 2 * row, load<i16>(rounded + 2 * (load<u8>(cells + row) as usize)))
  }
}

/** Writes each row's value of a table. */
export function lookUpCells(cells: usize, rows: i32, table: usize, wide: usize, out: usize): void {
  for (let cell: usize = 0; cell < CELLS; cell += 2)
    v128.store(wide + 8 * cell, f64x2.promote_low_f32x4(v128.load64_zero(table + 4 * cell)))
  for (const end = cells + rows; cells < end; cells++, out += 8)
    store<u64>(out, load<u64>(wide + bytesOf(load<u8>(cells))))
}

/** out[i + 1] = the sum of the squares in rows 0 to i of `width` columns. */
function cumulateSquares(columns: usize, stride: i32, width: i32, out: usize): void {
  let total: f64 = 0
  for (let i = 0; i < stride; i += 2) {
    let squares = f64x2.splat(0)
    for (let j = 0; j < width; j++) {
      const pair = v128.load(columns + bytesOf(j * stride + i))
      squares = f64x2.add(squares, f64x2.mul(pair, pair))
    }
    total += f64x2.extract_lane(squares, 0)
    store<f64>(out + bytesOf(i + 1), total)
    total += f64x2.extract_lane(squares, 1)
    store<f64>(out + bytesOf(i + 2), total)
  }
}

/**
 * A matrix is cut into blocks by the `starts` of its groups of rows and of columns, and a group of
 * columns counts only its first `widths`. Finds the first such group, from `first` on, with a block
 * whose sum of squares is above the floor for its width, and leaves its running totals in `totals`.
 */
export function nextHeavyGroup(
  sums: usize,
  stride: i32,
  rowStarts: usize,
  rowGroups: i32,
  starts: usize,
  widths: usize,
  first: i32,
  groups: i32,
  floors: usize,
  totals: usize,
): i32 {
  for (let j = first; j < groups; j++) {
    const width = load<i32>(widths + 4 * j)
    const least = load<f64>(floors + bytesOf(width))
    cumulateSquares(sums + bytesOf(stride * load<i32>(starts + 4 * j)), stride, width, totals)
    let before: f64 = 0
    for (let i = 1; i <= rowGroups; i++) {
      const total = load<f64>(totals + bytesOf(load<i32>(rowStarts + 4 * i)))
      if (total - before > least) return j
      before = total
    }
  }
  return groups
}

/** Gram–Schmidt in place. A column left with a squared norm under `least` becomes zeros. */
export function orthonormalise(columns: usize, stride: i32, count: i32, least: f64): void {
  for (let k = 0; k < count; k++) {
    const own = columns + bytesOf(k * stride)
    for (let j = 0; j < k; j++) {
      const earlier = columns + bytesOf(j * stride)
      axpy(-dot(own, earlier, stride), earlier, own, stride)
    }
    const square = dot(own, own, stride)
    rescale(own, 0, square < least ? 0 : 1 / sqrt(square), stride)
  }
}
