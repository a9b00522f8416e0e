import { addLanes, addProduct, bytesOf } from './simd'
import { dot } from './vector'

/** out = A′r, four columns at a time. `rows` is even and is also the distance between columns. */
export function correlateColumns(a: usize, rows: i32, columns: i32, r: usize, out: usize): void {
  const stride = bytesOf(rows)
  let j = 0
  for (; j + 4 <= columns; j += 4, a += 4 * stride, out += 32) {
    const b = a + stride
    const c = b + stride
    const d = c + stride
    let first = f64x2.splat(0)
    let second = first
    let third = first
    let fourth = first
    for (let at: usize = 0; at < stride; at += 16) {
      const pair = v128.load(r + at)
      first = addProduct(first, pair, v128.load(a + at))
      second = addProduct(second, pair, v128.load(b + at))
      third = addProduct(third, pair, v128.load(c + at))
      fourth = addProduct(fourth, pair, v128.load(d + at))
    }
    store<f64>(out, addLanes(first))
    store<f64>(out, addLanes(second), 8)
    store<f64>(out, addLanes(third), 16)
    store<f64>(out, addLanes(fourth), 24)
  }
  for (; j < columns; j++, a += stride, out += 8) store<f64>(out, dot(a, r, rows))
}
