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

/** x = scale·(x − shift) */
export function rescale(x: usize, shift: f64, scale: f64, length: i32): void {
  const end = x + bytesOf(length)
  const shifts = f64x2.splat(shift)
  const scales = f64x2.splat(scale)
  for (; x + 16 <= end; x += 16) v128.store(x, f64x2.mul(scales, f64x2.sub(v128.load(x), shifts)))
  if (x < end) store<f64>(x, scale * (load<f64>(x) - shift))
}

/** y −= A·x over `rows` rows. The columns with a non-zero x are taken four at a time. */
export function subtractProduct(
  a: usize,
  stride: i32,
  columns: i32,
  x: usize,
  y: usize,
  rows: i32,
): void {
  const step = bytesOf(stride)
  const end = bytesOf(rows)
  for (let j = 0; ; ) {
    const j0 = nextNonZero(x, j, columns)
    const j1 = nextNonZero(x, j0 + 1, columns)
    const j2 = nextNonZero(x, j1 + 1, columns)
    const j3 = nextNonZero(x, j2 + 1, columns)
    if (j3 >= columns) {
      for (j = j0; j < columns; j = nextNonZero(x, j + 1, columns)) {
        axpy(-load<f64>(x + bytesOf(j)), a + step * j, y, rows)
      }
      return
    }
    const a0 = a + step * j0
    const a1 = a + step * j1
    const a2 = a + step * j2
    const a3 = a + step * j3
    const x0 = v128.load64_splat(x + bytesOf(j0))
    const x1 = v128.load64_splat(x + bytesOf(j1))
    const x2 = v128.load64_splat(x + bytesOf(j2))
    const x3 = v128.load64_splat(x + bytesOf(j3))
    for (let at: usize = 0; at < end; at += 16) {
      const left = addProduct(f64x2.mul(x0, v128.load(a0 + at)), x1, v128.load(a1 + at))
      const right = addProduct(f64x2.mul(x2, v128.load(a2 + at)), x3, v128.load(a3 + at))
      const result = f64x2.sub(v128.load(y + at), f64x2.add(left, right))
      if (at + 8 < end) v128.store(y + at, result)
      else v128.store64_lane(y + at, result, 0)
    }
    j = j3 + 1
  }
}

export function nextNonZero(x: usize, from: i32, length: i32): i32 {
  while (from < length && load<f64>(x + bytesOf(from)) === 0) from++
  return from
}

/** With d = x − shift, writes Σ w·d, Σ w·d² and Σ w·d·z. `length` is even. */
export function weightedSums(
  x: usize,
  shift: f64,
  w: usize,
  z: usize,
  length: i32,
  out: usize,
): void {
  const shifts = f64x2.splat(shift)
  let first = f64x2.splat(0)
  let second = first
  let cross = first
  for (let at: usize = 0; at < bytesOf(length); at += 16) {
    const step = f64x2.sub(v128.load(x + at), shifts)
    const weighted = f64x2.mul(step, v128.load(w + at))
    first = f64x2.add(first, weighted)
    second = addProduct(second, weighted, step)
    cross = addProduct(cross, weighted, v128.load(z + at))
  }
  store<f64>(out, addLanes(first))
  store<f64>(out, addLanes(second), 8)
  store<f64>(out, addLanes(cross), 16)
}

/** out[k] = Σ a·b over the rows from starts[k] up to starts[k + 1] of two matrices, or its root. */
export function blockProducts(
  a: usize,
  b: usize,
  stride: i32,
  columns: i32,
  starts: usize,
  blocks: i32,
  root: bool,
  out: usize,
): void {
  const step = bytesOf(stride)
  for (let k = 0; k < blocks; k++, starts += 4) {
    const end = bytesOf(load<i32>(starts, 4))
    let sum: f64 = 0
    for (let row = bytesOf(load<i32>(starts)); row < end; row += 8) {
      for (let at = row; at < step * columns; at += step)
        sum += load<f64>(a + at) * load<f64>(b + at)
    }
    store<f64>(out + bytesOf(k), root ? sqrt(sum) : sum)
  }
}
