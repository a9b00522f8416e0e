import type { Matrix, Vector } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  correlateColumns(a: number, rows: number, columns: number, r: number, out: number): void
}

/** out = A′r, for the first `columns` columns of A. r must be a whole vector, with its padding. */
export function correlateColumns(
  space: Workspace,
  a: Matrix,
  columns: number,
  r: Vector,
  out: Vector,
): void {
  const kernels = space.exports as Kernels
  kernels.correlateColumns(a.values.byteOffset, a.stride, columns, r.byteOffset, out.byteOffset)
}
