import {
  axpy,
  dot,
  type Matrix,
  paddedLength,
  SparseMatrix,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import { FLAT, type Subset, type Weighting } from './design'
import type { SparseLayout } from './sparse'

/** Holds s = √w·x, which is as sparse as x. The centring in z = s − mean·√w stays implicit. */
export class SparseSubset implements Subset {
  private readonly s: SparseMatrix
  private readonly means: Vector
  /** ‖z‖² by slot. */
  private readonly squares: Float64Array
  /** Zero between uses. */
  private readonly scratch: Vector

  static capacity(rows: number, slots: number, entries: number): number {
    return SparseMatrix.capacity(slots, entries) + paddedLength(slots) + paddedLength(rows)
  }

  constructor(
    private readonly space: Workspace,
    private readonly layout: SparseLayout,
    slots: number,
    entries: number,
    private readonly weighting: Weighting,
  ) {
    this.scratch = space.vector(weighting.weights.length)
    this.means = space.vector(slots)
    this.squares = new Float64Array(slots)
    this.s = new SparseMatrix(space, slots, entries)
  }

  load(slot: number, column: number): number {
    const { rows, values, firsts, ends, centres, scales } = this.layout
    const { rootWeights, totalWeight, isCentred } = this.weighting
    const { starts, rows: toRows, values: toValues } = this.s
    const centre = centres[column]
    const factor = 1 / scales[column]
    let at = starts[slot]
    let sum = 0
    let squares = 0
    for (let entry = firsts[column], end = ends[column]; entry < end; entry++, at++) {
      const root = rootWeights[rows[entry]]
      const value = root * (values[entry] - centre) * factor
      toRows[at] = rows[entry]
      toValues[at] = value
      sum += root * value
      squares += value * value
    }
    const mean = isCentred ? sum / totalWeight : 0
    const isFlat = squares - sum * mean <= FLAT * squares
    starts[slot + 1] = isFlat ? starts[slot] : at
    this.means[slot] = isFlat ? 0 : mean
    this.squares[slot] = isFlat ? 0 : squares - sum * mean
    return mean
  }

  /** Gershgorin's bound on S′S, from the largest entry of |S|′|S|1. It is exact for levels. */
  norm(first: number, end: number): number {
    if (end === first + 1) return Math.sqrt(this.squares[first])
    const { scratch } = this
    const { starts, rows, values } = this.s
    for (let at = starts[first]; at < starts[end]; at++) scratch[rows[at]] += Math.abs(values[at])
    let largest = 0
    for (let slot = first; slot < end; slot++) {
      let sum = 0
      for (let at = starts[slot]; at < starts[slot + 1]; at++)
        sum += Math.abs(values[at]) * scratch[rows[at]]
      largest = Math.max(largest, sum)
    }
    this.clearScratch(first, end)
    return Math.sqrt(largest)
  }

  gram(first: number, end: number, out: Matrix): void {
    const { s, scratch, means } = this
    for (let slot = first; slot < end; slot++) {
      s.axpy(1, slot, scratch)
      s.correlate(end, scratch, out.column(slot))
      axpy(this.space, -this.weighting.totalWeight * means[slot], means, out.column(slot), end)
      this.clearScratch(slot, slot + 1)
    }
  }

  correlate(size: number, r: Matrix, out: Matrix, wanted?: Vector): void {
    const { space, weighting } = this
    for (let m = 0; m < r.columns; m++) {
      this.s.correlate(size, r.column(m), out.column(m), wanted)
      axpy(space, -dot(space, weighting.rootWeights, r.column(m)), this.means, out.column(m), size)
    }
  }

  subtract(size: number, b: Vector, r: Vector): void {
    this.s.subtract(size, b, r)
    axpy(this.space, dot(this.space, this.means, b, size), this.weighting.rootWeights, r)
  }

  move(slot: number, change: number, r: Vector): number {
    this.s.axpy(-change, slot, r)
    return change * this.means[slot]
  }

  dot(slot: number, r: Vector, owed: number): number {
    return this.s.dot(slot, r) + owed * this.means[slot] * this.weighting.totalWeight
  }

  private clearScratch(first: number, end: number): void {
    const { starts, rows } = this.s
    for (let at = starts[first]; at < starts[end]; at++) this.scratch[rows[at]] = 0
  }
}
