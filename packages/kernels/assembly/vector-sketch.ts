// A sketch is a column rounded to 16-bit integers and padded with zeros to `bytes`, a multiple of 32.
import { bytesOf } from './simd'

// Adding this leaves the nearest integer in the low bits of a double.
const ROUNDER: f64 = 6755399441055744

/** out = scale·x, rounded. */
export function sketch(x: usize, scale: f64, length: i32, out: usize): void {
  const end = x + bytesOf(length)
  const scales = f64x2.splat(scale)
  const rounder = f64x2.splat(ROUNDER)
  for (; x + 32 <= end; x += 32, out += 8) {
    const low = f64x2.add(f64x2.mul(scales, v128.load(x)), rounder)
    const high = f64x2.add(f64x2.mul(scales, v128.load(x, 16)), rounder)
    const words = i32x4.shuffle(low, high, 0, 2, 4, 6)
    v128.store64_lane(out, i16x8.narrow_i32x4_s(words, words), 0)
  }
  for (; x < end; x += 8, out += 2) store<i16>(out, nearest(scale * load<f64>(x)) as i32)
}

/** out[j] = scale·√(Σ over the sketches v of (a_j′v)²) + margin, for each listed j. */
export function sketchBounds(
  a: usize,
  list: usize,
  count: i32,
  vectors: usize,
  vectorCount: i32,
  bytes: usize,
  scale: f64,
  margin: f64,
  out: usize,
): void {
  for (let i = 0; i < count; i++) {
    const j = load<i32>(list + ((i as usize) << 2))
    const column = a + bytes * j
    let squares: f64 = 0
    for (let v = vectors; v < vectors + bytes * vectorCount; v += bytes) {
      let first = i32x4.splat(0)
      let second = first
      for (let at: usize = 0; at < bytes; at += 32) {
        const left = column + at
        const right = v + at
        first = i32x4.add(first, i32x4.dot_i16x8_s(v128.load(left), v128.load(right)))
        second = i32x4.add(second, i32x4.dot_i16x8_s(v128.load(left, 16), v128.load(right, 16)))
      }
      first = i32x4.add(first, second)
      first = i32x4.add(first, i32x4.shuffle(first, first, 2, 3, 0, 1))
      const sum = (i32x4.extract_lane(first, 0) + i32x4.extract_lane(first, 1)) as f64
      squares += sum * sum
    }
    store<f64>(out + bytesOf(j), scale * sqrt(squares) + margin)
  }
}

/** Lists the places where x > scale·limits, and returns how many there are. */
export function listAbove(x: usize, scale: f64, limits: usize, length: i32, list: usize): i32 {
  let count = 0
  for (let j = 0; j < length; j++) {
    store<i32>(list + ((count as usize) << 2), j)
    count += i32(load<f64>(x + bytesOf(j)) > scale * load<f64>(limits + bytesOf(j)))
  }
  return count
}
