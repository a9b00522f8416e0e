import { addLanes, addProduct, bytesOf } from './simd'

export function dot(a: usize, b: usize, length: i32): f64 {
  const end = a + bytesOf(length)
  let first = f64x2.splat(0)
  let second = first
  let third = first
  let fourth = first
  for (; a + 64 <= end; a += 64, b += 64) {
    first = addProduct(first, v128.load(a), v128.load(b))
    second = addProduct(second, v128.load(a, 16), v128.load(b, 16))
    third = addProduct(third, v128.load(a, 32), v128.load(b, 32))
    fourth = addProduct(fourth, v128.load(a, 48), v128.load(b, 48))
  }
  let sum = addLanes(f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth)))
  for (; a < end; a += 8, b += 8) sum += load<f64>(a) * load<f64>(b)
  return sum
}

export function axpy(scale: f64, x: usize, y: usize, length: i32): void {
  const end = x + bytesOf(length)
  const scales = f64x2.splat(scale)
  for (; x + 32 <= end; x += 32, y += 32) {
    v128.store(y, addProduct(v128.load(y), scales, v128.load(x)))
    v128.store(y, addProduct(v128.load(y, 16), scales, v128.load(x, 16)), 16)
  }
  for (; x < end; x += 8, y += 8) store<f64>(y, load<f64>(y) + scale * load<f64>(x))
}

export function multiply(a: usize, b: usize, out: usize, length: i32): void {
  const end = bytesOf(length)
  let at: usize = 0
  for (; at + 16 <= end; at += 16) {
    v128.store(out + at, f64x2.mul(v128.load(a + at), v128.load(b + at)))
  }
  if (at < end) store<f64>(out + at, load<f64>(a + at) * load<f64>(b + at))
}
