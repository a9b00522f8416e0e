import type { Matrix } from './matrix'
import type { Vector, Workspace } from './workspace'

interface Kernels {
  dot(a: number, b: number, length: number): number
  axpy(scale: number, x: number, y: number, length: number): void
  multiply(a: number, b: number, out: number, length: number): void
  rescale(x: number, shift: number, scale: number, length: number): void
  subtractProduct(
    a: number,
    stride: number,
    columns: number,
    x: number,
    y: number,
    rows: number,
  ): void
}

const kernels = (space: Workspace) => space.exports as Kernels

/** a′b, over the first `length` entries. */
export function dot(space: Workspace, a: Vector, b: Vector, length = a.length): number {
  return kernels(space).dot(a.byteOffset, b.byteOffset, length)
}

/** y += scale·x, over the first `length` entries. */
export function axpy(
  space: Workspace,
  scale: number,
  x: Vector,
  y: Vector,
  length = x.length,
): void {
  kernels(space).axpy(scale, x.byteOffset, y.byteOffset, length)
}

/** out = a·b, entry by entry. */
export function multiply(space: Workspace, a: Vector, b: Vector, out: Vector): void {
  kernels(space).multiply(a.byteOffset, b.byteOffset, out.byteOffset, a.length)
}

/** x = scale·(x − shift) */
export function rescale(space: Workspace, x: Vector, shift: number, scale: number): void {
  kernels(space).rescale(x.byteOffset, shift, scale, x.length)
}

/** y −= A·x, for the first `columns` columns and `rows` rows of A. Zeros in x cost nothing. */
export function subtractProduct(
  space: Workspace,
  a: Matrix,
  columns: number,
  x: Vector,
  y: Vector,
  rows = a.rows,
): void {
  kernels(space).subtractProduct(
    a.values.byteOffset,
    a.stride,
    columns,
    x.byteOffset,
    y.byteOffset,
    rows,
  )
}
