import { addLanes, addProduct, bytesOf } from './simd'
import { dot } from './vector'

// Blocks of this many rows and columns of A stay in cache while all of B passes them.
const BLOCK_ROWS = 512
const BLOCK_COLUMNS = 64

function addTo(address: usize, value: f64): void {
  store<f64>(address, load<f64>(address) + value)
}

/** Adds the products of four columns of A with two of B, over an even number of rows. */
function tile(a: usize, b: usize, stride: usize, rows: i32, out: usize, outStride: usize): void {
  let sum00 = f64x2.splat(0)
  let sum10 = sum00
  let sum20 = sum00
  let sum30 = sum00
  let sum01 = sum00
  let sum11 = sum00
  let sum21 = sum00
  let sum31 = sum00
  for (const end = a + bytesOf(rows); a < end; a += 16, b += 16) {
    const b0 = v128.load(b)
    const b1 = v128.load(b + stride)
    let column = v128.load(a)
    sum00 = addProduct(sum00, column, b0)
    sum01 = addProduct(sum01, column, b1)
    column = v128.load(a + stride)
    sum10 = addProduct(sum10, column, b0)
    sum11 = addProduct(sum11, column, b1)
    column = v128.load(a + 2 * stride)
    sum20 = addProduct(sum20, column, b0)
    sum21 = addProduct(sum21, column, b1)
    column = v128.load(a + 3 * stride)
    sum30 = addProduct(sum30, column, b0)
    sum31 = addProduct(sum31, column, b1)
  }
  addTo(out, addLanes(sum00))
  addTo(out + 8, addLanes(sum10))
  addTo(out + 16, addLanes(sum20))
  addTo(out + 24, addLanes(sum30))
  addTo(out + outStride, addLanes(sum01))
  addTo(out + outStride + 8, addLanes(sum11))
  addTo(out + outStride + 16, addLanes(sum21))
  addTo(out + outStride + 24, addLanes(sum31))
}

function clear(out: usize, outRows: i32, rows: i32, columns: i32): void {
  for (let j = 0; j < columns; j++) memory.fill(out + bytesOf(outRows) * j, 0, bytesOf(rows))
}

/** out += A′B. With `upperOnly`, skips the tiles that lie wholly below the diagonal. */
function addMatrixProduct(
  a: usize,
  aColumns: i32,
  b: usize,
  bColumns: i32,
  rows: i32,
  out: usize,
  outRows: i32,
  upperOnly: bool,
): void {
  const stride = bytesOf(rows)
  const outStride = bytesOf(outRows)
  for (let first = 0; first < aColumns; first += BLOCK_COLUMNS) {
    const last = min(first + BLOCK_COLUMNS, aColumns)
    for (let row = 0; row < rows; row += BLOCK_ROWS) {
      const height = min(BLOCK_ROWS, rows - row)
      for (let j = upperOnly ? first : 0; j < bColumns; j += 2) {
        const right = b + stride * j + bytesOf(row)
        const hasPair = j + 1 < bColumns
        const end = upperOnly ? min(last, j + 2) : last
        for (let i = first; i < end; ) {
          const left = a + stride * i + bytesOf(row)
          const target = out + outStride * j + bytesOf(i)
          if (hasPair && i + 4 <= last) {
            tile(left, right, stride, height, target, outStride)
            i += 4
          } else {
            addTo(target, dot(left, right, height))
            if (hasPair) addTo(target + outStride, dot(left, right + stride, height))
            i++
          }
        }
      }
    }
  }
}

/** out = A′B. `rows` is even and is also the distance between columns; `outRows` is out's. */
export function crossProduct(
  a: usize,
  aColumns: i32,
  b: usize,
  bColumns: i32,
  rows: i32,
  out: usize,
  outRows: i32,
): void {
  clear(out, outRows, aColumns, bColumns)
  addMatrixProduct(a, aColumns, b, bColumns, rows, out, outRows, false)
}

/** out = A′B where that is known to be symmetric: the upper half is computed, then mirrored. */
export function symmetricProduct(
  a: usize,
  b: usize,
  columns: i32,
  rows: i32,
  out: usize,
  outRows: i32,
): void {
  clear(out, outRows, columns, columns)
  addMatrixProduct(a, columns, b, columns, rows, out, outRows, true)
  mirror(out, columns, outRows)
}

/** Adds A′A to the upper half of `out`, and leaves the lower half meaningless. */
export function addUpperGram(a: usize, columns: i32, rows: i32, out: usize, outRows: i32): void {
  addMatrixProduct(a, columns, a, columns, rows, out, outRows, true)
}

/** Copies the upper half of a square matrix to the lower. */
export function mirror(out: usize, columns: i32, outRows: i32): void {
  const outStride = bytesOf(outRows)
  for (let j = 1; j < columns; j++) {
    for (let i = 0; i < j; i++) {
      store<f64>(out + outStride * i + bytesOf(j), load<f64>(out + outStride * j + bytesOf(i)))
    }
  }
}
