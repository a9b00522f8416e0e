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
