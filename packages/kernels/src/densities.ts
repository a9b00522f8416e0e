import type { Vector } from './matrix'
import { type Matrix, paddedLength } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  logAffine(shift: number, scale: number, x: number, out: number, rows: number): void
  divideAffine(
    top: number,
    shift: number,
    scale: number,
    x: number,
    out: number,
    rows: number,
  ): void
  normalise(
    logs: number,
    columns: number,
    rows: number,
    offsets: number,
    weights: number,
    totals: number,
    sums: number,
  ): number
}

const kernels = (space: Workspace) => space.exports as Kernels

/** out = log(1 + scale·x), to an absolute error of 1e-13. */
export function logOnePlus(space: Workspace, scale: number, x: Vector, out: Vector): void {
  kernels(space).logAffine(1, scale, x.byteOffset, out.byteOffset, paddedLength(x.length))
}

/** out = weights / (1 + scale·x) */
export function divideByOnePlus(
  space: Workspace,
  weights: Vector,
  scale: number,
  x: Vector,
  out: Vector,
): void {
  const rows = paddedLength(x.length)
  kernels(space).divideAffine(weights.byteOffset, 1, scale, x.byteOffset, out.byteOffset, rows)
}

/** The vectors that `normalise` works with. */
export interface NormaliseBuffers {
  /** Added to each column of logs. */
  readonly offsets: Vector
  /** Each row's weight. */
  readonly weights: Vector
  /** Receives each row's log-sum-exp. */
  readonly totals: Vector
  readonly spare: Vector
}

/**
 * Turns each row of the first `columns` columns of logs into shares of the row's weight, in place,
 * and returns the weighted sum of the rows' log-sum-exps.
 */
export function normalise(
  space: Workspace,
  logs: Matrix,
  columns: number,
  { offsets, weights, totals, spare }: NormaliseBuffers,
): number {
  return kernels(space).normalise(
    logs.values.byteOffset,
    columns,
    logs.stride,
    offsets.byteOffset,
    weights.byteOffset,
    totals.byteOffset,
    spare.byteOffset,
  )
}
