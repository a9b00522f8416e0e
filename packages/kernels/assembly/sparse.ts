// Compressed columns: column j has the 32-bit rows and the values from starts[j] up to starts[j + 1].
import { bytesOf } from './simd'

function entryOf(indices: usize, place: i32): i32 {
  return load<i32>(indices + ((place as usize) << 2))
}

/** x′r for column j. */
export function sparseDot(starts: usize, rows: usize, values: usize, j: i32, r: usize): f64 {
  const end = entryOf(starts, j + 1)
  let at = entryOf(starts, j)
  let even: f64 = 0
  let odd: f64 = 0
  for (; at + 1 < end; at += 2) {
    even += load<f64>(values + bytesOf(at)) * load<f64>(r + bytesOf(entryOf(rows, at)))
    odd += load<f64>(values + bytesOf(at), 8) * load<f64>(r + bytesOf(entryOf(rows, at + 1)))
  }
  if (at < end) even += load<f64>(values + bytesOf(at)) * load<f64>(r + bytesOf(entryOf(rows, at)))
  return even + odd
}

/** r += scale·x for column j. */
export function sparseAxpy(
  starts: usize,
  rows: usize,
  values: usize,
  j: i32,
  scale: f64,
  r: usize,
): void {
  const end = entryOf(starts, j + 1)
  for (let at = entryOf(starts, j); at < end; at++) {
    const cell = r + bytesOf(entryOf(rows, at))
    store<f64>(cell, load<f64>(cell) + scale * load<f64>(values + bytesOf(at)))
  }
}

/** out = X′r. Where `wanted` holds 0, so does `out`, unless `wanted` is the address −1. */
export function sparseCorrelate(
  starts: usize,
  rows: usize,
  values: usize,
  columns: i32,
  r: usize,
  wanted: isize,
  out: usize,
): void {
  for (let j = 0; j < columns; j++) {
    const isWanted = wanted === -1 || load<f64>((wanted as usize) + bytesOf(j)) !== 0
    store<f64>(out + bytesOf(j), isWanted ? sparseDot(starts, rows, values, j, r) : 0)
  }
}

/** r −= Xb */
export function sparseSubtract(
  starts: usize,
  rows: usize,
  values: usize,
  columns: i32,
  b: usize,
  r: usize,
): void {
  for (let j = 0; j < columns; j++) {
    const coefficient = load<f64>(b + bytesOf(j))
    if (coefficient !== 0) sparseAxpy(starts, rows, values, j, -coefficient, r)
  }
}
