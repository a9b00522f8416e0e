import type { Indices, Vector } from './matrix'
import { type Matrix, paddedLength } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  dot(a: number, b: number, length: number): number
  axpy(scale: number, x: number, y: number, length: number): void
  multiply(a: number, b: number, out: number, length: number): void
  rescale(x: number, shift: number, scale: number, length: number): void
  weightedSums(x: number, shift: number, w: number, z: number, length: number, out: number): void
  blockProducts(
    a: number,
    b: number,
    stride: number,
    columns: number,
    starts: number,
    blocks: number,
    root: number,
    out: number,
  ): void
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

/** With d = x − shift, writes Σ w·d, Σ w·d² and Σ w·d·z in `out`. Each must be a whole vector. */
export function weightedSums(
  space: Workspace,
  x: Vector,
  shift: number,
  w: Vector,
  z: Vector,
  out: Vector,
): void {
  kernels(space).weightedSums(
    x.byteOffset,
    shift,
    w.byteOffset,
    z.byteOffset,
    paddedLength(x.length),
    out.byteOffset,
  )
}

/** Runs of rows: block k goes from `starts[k]` up to `starts[k + 1]`. */
export interface RowBlocks {
  readonly starts: Indices
  readonly blocks: number
}

/** For each block of rows, Σ a·b over all its entries; without `b`, the length of its entries in a. */
export function blockProducts(
  space: Workspace,
  { starts, blocks }: RowBlocks,
  out: Vector,
  a: Matrix,
  b?: Matrix,
): void {
  kernels(space).blockProducts(
    a.values.byteOffset,
    (b ?? a).values.byteOffset,
    a.stride,
    a.columns,
    starts.byteOffset,
    blocks,
    b ? 0 : 1,
    out.byteOffset,
  )
}
