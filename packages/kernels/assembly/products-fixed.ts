// Products of 16-bit fixed-point vectors: eight multiplications in one instruction.
import { addLanes, bytesOf } from './simd'

const FRACTION_BITS: i32 = 8
const PRODUCT_UNIT: f64 = 1.0 / 65536

// Sums leave their 32-bit lanes after this many bytes of each vector, long before they could fill.
const BLOCK_BYTES: usize = 2048

function addPairs(sum: v128, a: v128, b: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(a, b))
}

function addTotal(address: usize, sum: v128): void {
  const low = f64x2.convert_low_i32x4_s(sum)
  const high = f64x2.convert_low_i32x4_s(i64x2.shuffle(sum, sum, 1, 1))
  const total = addLanes(f64x2.add(low, high)) * PRODUCT_UNIT
  store<f64>(address, load<f64>(address) + total)
}

/** Adds the products of the four vectors listed at `a` with the two listed at `b`. */
function tile(a: usize, b: usize, start: usize, end: usize, out: usize, outStride: usize): void {
  const a0 = load<usize>(a)
  const a1 = load<usize>(a, 4)
  const a2 = load<usize>(a, 8)
  const a3 = load<usize>(a, 12)
  const b0 = load<usize>(b)
  const b1 = load<usize>(b, 4)
  let sum00 = i32x4.splat(0)
  let sum10 = sum00
  let sum20 = sum00
  let sum30 = sum00
  let sum01 = sum00
  let sum11 = sum00
  let sum21 = sum00
  let sum31 = sum00
  for (let at = start; at < end; at += 16) {
    const first = v128.load(b0 + at)
    const second = v128.load(b1 + at)
    let column = v128.load(a0 + at)
    sum00 = addPairs(sum00, column, first)
    sum01 = addPairs(sum01, column, second)
    column = v128.load(a1 + at)
    sum10 = addPairs(sum10, column, first)
    sum11 = addPairs(sum11, column, second)
    column = v128.load(a2 + at)
    sum20 = addPairs(sum20, column, first)
    sum21 = addPairs(sum21, column, second)
    column = v128.load(a3 + at)
    sum30 = addPairs(sum30, column, first)
    sum31 = addPairs(sum31, column, second)
  }
  addTotal(out, sum00)
  addTotal(out + 8, sum10)
  addTotal(out + 16, sum20)
  addTotal(out + 24, sum30)
  addTotal(out + outStride, sum01)
  addTotal(out + outStride + 8, sum11)
  addTotal(out + outStride + 16, sum21)
  addTotal(out + outStride + 24, sum31)
}

/**
 * out += A′B over every `thinning`-th block of rows. `a` and `b` list the addresses of the columns,
 * in multiples of four and two. Returns the number of rows used.
 */
export function fixedProduct(
  a: usize,
  aColumns: i32,
  b: usize,
  bColumns: i32,
  rows: i32,
  thinning: i32,
  out: usize,
): i32 {
  const bytes = (rows as usize) << 1
  const outStride = bytesOf(aColumns)
  let used: usize = 0
  for (let start: usize = 0; start < bytes; start += BLOCK_BYTES * thinning) {
    const end = min(start + BLOCK_BYTES, bytes)
    used += end - start
    for (let j = 0; j < bColumns; j += 2) {
      for (let i = 0; i < aColumns; i += 4) {
        tile(a + 4 * i, b + 4 * j, start, end, out + outStride * j + bytesOf(i), outStride)
      }
    }
  }
  return (used >> 1) as i32
}

function rescale(products: v128): v128 {
  return i32x4.shr_s(i32x4.add(products, i32x4.splat(1 << (FRACTION_BITS - 1))), FRACTION_BITS)
}

export function fixedMultiply(a: usize, b: usize, out: usize, rows: i32): void {
  const bytes = (rows as usize) << 1
  for (let at: usize = 0; at < bytes; at += 16) {
    const left = v128.load(a + at)
    const right = v128.load(b + at)
    const low = rescale(i32x4.extmul_low_i16x8_s(left, right))
    const high = rescale(i32x4.extmul_high_i16x8_s(left, right))
    v128.store(out + at, i16x8.narrow_i32x4_s(low, high))
  }
}
