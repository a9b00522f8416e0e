// Row by row, the steps of iteratively reweighted least squares. `rows` may be odd.
import { addLanes, addProduct, bytesOf } from './simd'

/** Stores a pair at `at`, or only its first number if that is the last before `end`. */
function storeUpTo(out: usize, at: usize, end: usize, pair: v128): void {
  if (at + 8 < end) v128.store(out + at, pair)
  else v128.store64_lane(out + at, pair, 0)
}

/** out += share·(roots·(eta − offset) + unit·score/roots) */
export function addWorkingResponse(
  roots: usize,
  eta: usize,
  offset: usize,
  score: usize,
  unit: f64,
  share: f64,
  rows: i32,
  out: usize,
): void {
  const end = bytesOf(rows)
  for (let at: usize = 0; at < end; at += 16) {
    const root = v128.load(roots + at)
    const fitted = f64x2.mul(root, f64x2.sub(v128.load(eta + at), v128.load(offset + at)))
    const y = addProduct(fitted, f64x2.splat(unit), f64x2.div(v128.load(score + at), root))
    storeUpTo(out, at, end, addProduct(v128.load(out + at), f64x2.splat(share), y))
  }
}

/** out = level + offset − x/roots */
export function unweight(
  x: usize,
  roots: usize,
  level: f64,
  offset: usize,
  rows: i32,
  out: usize,
): void {
  const end = bytesOf(rows)
  for (let at: usize = 0; at < end; at += 16) {
    const base = f64x2.add(f64x2.splat(level), v128.load(offset + at))
    storeUpTo(out, at, end, f64x2.sub(base, f64x2.div(v128.load(x + at), v128.load(roots + at))))
  }
}

/** Σ (a − b)²·w / max(curvature, floor·w) */
export function weightedMismatch(
  a: usize,
  b: usize,
  w: usize,
  curvature: usize,
  floor: f64,
  rows: i32,
): f64 {
  const end = bytesOf(rows)
  let sum = f64x2.splat(0)
  for (let at: usize = 0; at < end; at += 16) {
    const weight = v128.load(w + at)
    const change = f64x2.sub(v128.load(a + at), v128.load(b + at))
    const least = f64x2.pmax(v128.load(curvature + at), f64x2.mul(f64x2.splat(floor), weight))
    const term = f64x2.div(f64x2.mul(f64x2.mul(change, change), weight), least)
    sum = f64x2.add(sum, at + 8 < end ? term : f64x2.replace_lane(term, 1, 0))
  }
  return addLanes(sum)
}
