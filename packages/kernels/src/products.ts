import type { Matrix } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  crossProduct(
    a: number,
    aColumns: number,
    b: number,
    bColumns: number,
    rows: number,
    out: number,
    outRows: number,
  ): void
  symmetricProduct(
    a: number,
    b: number,
    columns: number,
    rows: number,
    out: number,
    outRows: number,
  ): void
  addUpperGram(a: number, columns: number, rows: number, out: number, outRows: number): void
  mirror(out: number, columns: number, outRows: number): void
}

/** Writes A′B in the top left corner of `out`. */
export function crossProduct(space: Workspace, a: Matrix, b: Matrix, out: Matrix): void {
  if (a.rows !== b.rows || out.rows < a.columns || out.columns < b.columns) {
    throw new RangeError('crossProduct: the shapes do not match.')
  }
  ;(space.exports as Kernels).crossProduct(
    a.values.byteOffset,
    a.columns,
    b.values.byteOffset,
    b.columns,
    a.stride,
    out.values.byteOffset,
    out.stride,
  )
}

/**
 * Writes A′B in the top left corner of `out` at half the cost, where it is known to be symmetric:
 * B = A gives A′A, and B = WA gives A′WA.
 */
export function symmetricProduct(space: Workspace, a: Matrix, b: Matrix, out: Matrix): void {
  const size = a.columns
  if (a.rows !== b.rows || b.columns !== size || out.rows < size || out.columns < size) {
    throw new RangeError('symmetricProduct: the shapes do not match.')
  }
  ;(space.exports as Kernels).symmetricProduct(
    a.values.byteOffset,
    b.values.byteOffset,
    size,
    a.stride,
    out.values.byteOffset,
    out.stride,
  )
}

/** out += A′A over the slabs of rows of an A that need never be held whole. `out` must be symmetric. */
export function addGramOfSlabs(space: Workspace, slabs: Iterable<Matrix>, out: Matrix): void {
  const kernels = space.exports as Kernels
  for (const { values, columns, stride } of slabs) {
    if (columns !== out.rows || columns !== out.columns) {
      throw new RangeError('addGramOfSlabs: the shapes do not match.')
    }
    kernels.addUpperGram(values.byteOffset, columns, stride, out.values.byteOffset, out.stride)
  }
  kernels.mirror(out.values.byteOffset, out.columns, out.stride)
}
