// Kernels for mixture densities. `rows` is even, and rows of padding have weight zero.
import { addLanes, addProduct, bytesOf } from './simd'

/** Adding this rounds a double to a whole number, which is then in its low bits. */
const ROUNDER: f64 = 6755399441055744
/** exp of less than this is taken as 0, which keeps slow subnormal numbers out of the weights. */
const NEGLIGIBLE: f64 = -200
/** The bits of √½. */
const ROOT_HALF: i64 = i64(0x3fe6a09e) << 32

/** constant + x·slope */
function line(x: v128, constant: f64, slope: f64): v128 {
  return addProduct(f64x2.splat(constant), x, f64x2.splat(slope))
}

/** x = exp(x + offset − shift), at most 1, by a Taylor series after taking out a power of 2. */
export function expDifference(x: usize, offset: f64, shift: usize, end: usize): void {
  for (let at: usize = 0; at < end; at += 16) {
    const raw = f64x2.sub(f64x2.add(v128.load(x + at), f64x2.splat(offset)), v128.load(shift + at))
    const value = f64x2.pmax(raw, f64x2.splat(NEGLIGIBLE))
    const rounded = line(value, ROUNDER, Math.LOG2E)
    const r = addProduct(value, f64x2.sub(rounded, f64x2.splat(ROUNDER)), f64x2.splat(-Math.LN2))
    const r2 = f64x2.mul(r, r)
    const r4 = f64x2.mul(r2, r2)
    const low = addProduct(line(r, 1, 1), r2, line(r, 1.0 / 2, 1.0 / 6))
    const middle = addProduct(line(r, 1.0 / 24, 1.0 / 120), r2, line(r, 1.0 / 720, 1.0 / 5040))
    const high = addProduct(
      line(r, 1.0 / 40320, 1.0 / 362880),
      r2,
      line(r, 1.0 / 3628800, 1.0 / 39916800),
    )
    const series = addProduct(low, r4, addProduct(middle, r4, high))
    const result = i64x2.add(series, i64x2.shl(rounded, 52))
    v128.store(x + at, v128.and(result, f64x2.gt(raw, f64x2.splat(NEGLIGIBLE))))
  }
}

/** out = log(shift + scale·x), by the series of atanh after taking out a power of 2. */
export function logAffine(shift: f64, scale: f64, x: usize, out: usize, rows: i32): void {
  const one = f64x2.splat(1)
  for (let at: usize = 0; at < bytesOf(rows); at += 16) {
    const value = line(v128.load(x + at), shift, scale)
    const power = i64x2.shr_s(i64x2.sub(value, i64x2.splat(ROOT_HALF)), 52)
    const mantissa = i64x2.sub(value, i64x2.shl(power, 52))
    const s = f64x2.div(f64x2.sub(mantissa, one), f64x2.add(mantissa, one))
    const s2 = f64x2.mul(s, s)
    const s4 = f64x2.mul(s2, s2)
    const low = addProduct(line(s2, 2, 2.0 / 3), s4, line(s2, 2.0 / 5, 2.0 / 7))
    const high = addProduct(line(s2, 2.0 / 9, 2.0 / 11), s4, line(s2, 2.0 / 13, 2.0 / 15))
    const series = f64x2.mul(s, addProduct(low, f64x2.mul(s4, s4), high))
    const exponent = f64x2.sub(i64x2.add(power, f64x2.splat(ROUNDER)), f64x2.splat(ROUNDER))
    v128.store(out + at, addProduct(series, exponent, f64x2.splat(Math.LN2)))
  }
}

/** out = numerator / (shift + scale·x) */
export function divideAffine(
  numerator: usize,
  shift: f64,
  scale: f64,
  x: usize,
  out: usize,
  rows: i32,
): void {
  for (let at: usize = 0; at < bytesOf(rows); at += 16) {
    const denominator = line(v128.load(x + at), shift, scale)
    v128.store(out + at, f64x2.div(v128.load(numerator + at), denominator))
  }
}

/**
 * Turns each row of a matrix of logs, plus each column's offset, into shares of that row's weight.
 * Leaves each row's log-sum-exp in `totals`, and returns their weighted sum.
 */
export function normalise(
  logs: usize,
  columns: i32,
  rows: i32,
  offsets: usize,
  weights: usize,
  totals: usize,
  sums: usize,
): f64 {
  const stride = bytesOf(rows)
  for (let at: usize = 0; at < stride; at += 16) {
    let largest = f64x2.splat(0)
    for (let k = 0; k < columns; k++) {
      const offset = v128.load64_splat(offsets + bytesOf(k))
      const value = f64x2.add(v128.load(logs + stride * k + at), offset)
      largest = k === 0 ? value : f64x2.pmax(largest, value)
    }
    v128.store(totals + at, largest)
  }
  for (let k = 0; k < columns; k++) {
    expDifference(logs + stride * k, load<f64>(offsets + bytesOf(k)), totals, stride)
  }
  const end = logs + stride * columns
  for (let at: usize = 0; at < stride; at += 16) {
    let sum = f64x2.splat(0)
    for (let cell = logs + at; cell < end; cell += stride) sum = f64x2.add(sum, v128.load(cell))
    const share = f64x2.div(v128.load(weights + at), sum)
    for (let cell = logs + at; cell < end; cell += stride) {
      v128.store(cell, f64x2.mul(share, v128.load(cell)))
    }
    v128.store(sums + at, sum)
  }
  logAffine(0, 1, sums, sums, rows)
  let total = f64x2.splat(0)
  for (let at: usize = 0; at < stride; at += 16) {
    const value = f64x2.add(v128.load(totals + at), v128.load(sums + at))
    v128.store(totals + at, value)
    total = addProduct(total, value, v128.load(weights + at))
  }
  return addLanes(total)
}
