// R is upper triangular and packed, as for the triangular solves.
import { bytesOf } from './simd'
import { dot } from './vector'
import { solveForward } from './vector-triangular'

/** Of each diagonal entry. Without it, an exact fit on dependent columns lets rounding error grow from pivot to pivot. */
const JITTER: f64 = 1e-12

/** R′R = multiple·A + diag(1/variances) */
export function factorRidge(
  a: usize,
  stride: i32,
  size: i32,
  multiple: f64,
  variances: usize,
  r: usize,
): void {
  let column = r
  for (let j = 0; j < size; j++) {
    for (let i = 0; i <= j; i++)
      store<f64>(column + bytesOf(i), multiple * load<f64>(a + bytesOf(j * stride + i)))
    solveForward(r, j, column)
    const square = load<f64>(column + bytesOf(j))
    const left = max(square - dot(column, column, j), 0) + JITTER * square
    store<f64>(column + bytesOf(j), sqrt(left + 1 / load<f64>(variances + bytesOf(j))))
    column += bytesOf(j + 1)
  }
}

/** The diagonal of (R′R)⁻¹. */
export function inverseDiagonal(r: usize, size: i32, work: usize, out: usize): void {
  for (let j = 0; j < size; j++) {
    memory.fill(work, 0, bytesOf(size))
    store<f64>(work + bytesOf(j), 1)
    solveForward(r, size, work)
    store<f64>(out + bytesOf(j), dot(work, work, size))
  }
}
