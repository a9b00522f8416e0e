// Kernels on listed columns of one matrix. A list holds the columns' addresses; `rows` is even.
import { addLanes, addProduct, bytesOf } from './simd'

/** So many rows of a few dozen columns stay in cache between the tiles of a weighted product. */
const BLOCK_BYTES: usize = 4096

function entry(list: usize, position: i32): usize {
  return load<usize>(list + ((position as usize) << 2))
}

/** out = Σ coefficient·column if `scale` is 0; otherwise out += scale·(that sum)². */
export function combine(
  list: usize,
  coefficients: usize,
  count: i32,
  rows: i32,
  scale: f64,
  out: usize,
): void {
  const end = bytesOf(rows)
  const scales = f64x2.splat(scale)
  let at: usize = 0
  for (; at + 64 <= end; at += 64) {
    let first = f64x2.splat(0)
    let second = first
    let third = first
    let fourth = first
    for (let j = 0; j < count; j++) {
      const column = entry(list, j) + at
      const coefficient = v128.load64_splat(coefficients + bytesOf(j))
      first = addProduct(first, coefficient, v128.load(column))
      second = addProduct(second, coefficient, v128.load(column, 16))
      third = addProduct(third, coefficient, v128.load(column, 32))
      fourth = addProduct(fourth, coefficient, v128.load(column, 48))
    }
    const target = out + at
    if (scale !== 0) {
      first = addProduct(v128.load(target), scales, f64x2.mul(first, first))
      second = addProduct(v128.load(target, 16), scales, f64x2.mul(second, second))
      third = addProduct(v128.load(target, 32), scales, f64x2.mul(third, third))
      fourth = addProduct(v128.load(target, 48), scales, f64x2.mul(fourth, fourth))
    }
    v128.store(target, first)
    v128.store(target, second, 16)
    v128.store(target, third, 32)
    v128.store(target, fourth, 48)
  }
  for (; at < end; at += 16) {
    let sum = f64x2.splat(0)
    for (let j = 0; j < count; j++) {
      const coefficient = v128.load64_splat(coefficients + bytesOf(j))
      sum = addProduct(sum, coefficient, v128.load(entry(list, j) + at))
    }
    if (scale !== 0) sum = addProduct(v128.load(out + at), scales, f64x2.mul(sum, sum))
    v128.store(out + at, sum)
  }
}

function accumulate(out: usize, index: i32, pair: v128): void {
  const address = out + bytesOf(index)
  store<f64>(address, load<f64>(address) + addLanes(pair))
}

/** out[i·rightCount + j] = Σ w·left_i·right_j. Given one list twice, it does half the work. */
export function weightedProducts(
  weights: usize,
  left: usize,
  leftCount: i32,
  right: usize,
  rightCount: i32,
  rows: i32,
  out: usize,
): void {
  for (let index = 0; index < leftCount * rightCount; index++) store<f64>(out + bytesOf(index), 0)
  for (let start: usize = 0; start < bytesOf(rows); start += BLOCK_BYTES) {
    const end = min(start + BLOCK_BYTES, bytesOf(rows))
    for (let i = 0; i < leftCount; i += 2) {
      const a0 = entry(left, i)
      const a1 = entry(left, min(i + 1, leftCount - 1))
      for (let j = 0; j < (left === right ? i + 1 : rightCount); j += 2) {
        const b0 = entry(right, j)
        const b1 = entry(right, min(j + 1, rightCount - 1))
        let sum00 = f64x2.splat(0)
        let sum01 = sum00
        let sum10 = sum00
        let sum11 = sum00
        for (let at = start; at < end; at += 16) {
          const weight = v128.load(weights + at)
          const first = f64x2.mul(weight, v128.load(a0 + at))
          const second = f64x2.mul(weight, v128.load(a1 + at))
          let other = v128.load(b0 + at)
          sum00 = addProduct(sum00, first, other)
          sum10 = addProduct(sum10, second, other)
          other = v128.load(b1 + at)
          sum01 = addProduct(sum01, first, other)
          sum11 = addProduct(sum11, second, other)
        }
        const corner = i * rightCount + j
        accumulate(out, corner, sum00)
        if (j + 1 < rightCount) accumulate(out, corner + 1, sum01)
        if (i + 1 === leftCount) continue
        accumulate(out, corner + rightCount, sum10)
        if (j + 1 < rightCount) accumulate(out, corner + rightCount + 1, sum11)
      }
    }
  }
  if (left !== right) return
  for (let i = 0; i < leftCount; i++) {
    for (let j = 0; j < i; j++) {
      store<f64>(out + bytesOf(j * leftCount + i), load<f64>(out + bytesOf(i * leftCount + j)))
    }
  }
}
