// R is upper triangular and packed: its columns follow one another, column j with j + 1 entries.
import { bytesOf } from './simd'
import { axpy, dot, nextNonZero } from './vector'

/** x = R′⁻¹x. Leading zeros cost nothing. */
export function solveForward(r: usize, size: i32, x: usize): void {
  const first = nextNonZero(x, 0, size)
  const skipped = bytesOf(first)
  r += (skipped >> 1) * (first + 1)
  for (let j = first; j < size; j++) {
    const entry = x + bytesOf(j)
    const rest = load<f64>(entry) - dot(r + skipped, x + skipped, j - first)
    store<f64>(entry, rest / load<f64>(r + bytesOf(j)))
    r += bytesOf(j + 1)
  }
}

/** x = R⁻¹x */
export function solveBackward(r: usize, size: i32, x: usize): void {
  r += (bytesOf(size) >> 1) * (size + 1)
  for (let j = size - 1; j >= 0; j--) {
    r -= bytesOf(j + 1)
    const value = load<f64>(x + bytesOf(j)) / load<f64>(r + bytesOf(j))
    store<f64>(x + bytesOf(j), value)
    axpy(-value, r, x, j)
  }
}
