import {
  axpy,
  crossProduct,
  dot,
  type Matrix,
  paddedLength,
  sliceOf,
  subtractProduct,
  type Workspace,
} from '@vs/kernels'
import type { WorkingSet } from './working-set'

/** ‖Y − ZB‖²/2 on a working set. It keeps the set's `pull` in step with its coefficients. */
export interface Loss {
  /** The multiplications in a sweep over all the blocks. */
  readonly sweepWork: number
  /** Takes in the slots that the set has gained, and works out all of `pull` afresh. */
  refresh(): void
  /** The loss at the last `refresh`. */
  value(): number
  /** Brings one block's pull up to date after moves. */
  inspect(block: number): void
  /** Hears that one coefficient has changed. */
  move(slot: number, response: number, change: number): void
}

/** The Gram matrix grows by so many columns at a time, so that little of it is computed twice. */
const PANEL = 32

/** Works from Z′Z and Z′Y, so that a move costs the size of the set, whatever the rows. */
export class GramLoss implements Loss {
  readonly gram: Matrix
  /** Z′Y */
  readonly targets: Matrix
  private size = 0

  static capacity(slots: number, responses: number): number {
    return paddedLength(slots) * (slots + responses)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    slots: number,
  ) {
    this.targets = space.matrix(slots, set.responses.columns)
    this.gram = space.matrix(slots, slots)
  }

  get sweepWork(): number {
    return this.size ** 2 * this.targets.columns
  }

  clear(): void {
    this.size = 0
  }

  refresh(): void {
    const { space, set, gram, targets } = this
    const { size, pull, coefficients } = set
    while (this.size < size) this.extend(Math.min(size, this.size + PANEL))
    for (let m = 0; m < targets.columns; m++) {
      pull.column(m).set(sliceOf(targets.column(m), 0, size))
      subtractProduct(space, gram, size, coefficients.column(m), pull.column(m), size)
    }
  }

  value(): number {
    const { space, set, targets } = this
    let squares = set.totalSquares
    for (let m = 0; m < targets.columns; m++) {
      const b = set.coefficients.column(m)
      squares -=
        dot(space, b, targets.column(m), set.size) + dot(space, b, set.pull.column(m), set.size)
    }
    return Math.max(0, squares / 2)
  }

  inspect(): void {}

  move(slot: number, response: number, change: number): void {
    axpy(this.space, -change, this.gram.column(slot), this.set.pull.column(response), this.size)
  }

  private extend(end: number): void {
    const { space, set, gram, targets, size } = this
    const { values, stride } = gram
    crossProduct(
      space,
      set.columns.slice(0, end),
      set.columns.slice(size, end),
      gram.slice(size, end),
    )
    for (let i = 0; i < size; i++) {
      for (let j = size; j < end; j++) values[i * stride + j] = values[j * stride + i]
    }
    for (let j = size; j < end; j++) {
      for (let m = 0; m < targets.columns; m++) {
        targets.column(m)[j] = dot(space, set.columns.column(j), set.responses.column(m))
      }
    }
    this.size = end
  }
}

/** Works from the residuals, for a set with many more slots than there are rows. */
export class ResidualLoss implements Loss {
  readonly residuals: Matrix

  static capacity(rows: number, responses: number): number {
    return paddedLength(rows) * responses
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
  ) {
    this.residuals = space.matrix(set.responses.rows, set.responses.columns)
  }

  get sweepWork(): number {
    return 2 * this.set.size * this.residuals.values.length
  }

  /** Y − ZB, worked out afresh. */
  updateResiduals(): Matrix {
    const { space, set, residuals } = this
    residuals.values.set(set.responses.values)
    for (let m = 0; m < residuals.columns; m++) {
      subtractProduct(space, set.columns, set.size, set.coefficients.column(m), residuals.column(m))
    }
    return residuals
  }

  refresh(): void {
    const { set } = this
    crossProduct(this.space, set.columns.slice(0, set.size), this.updateResiduals(), set.pull)
  }

  value(): number {
    return dot(this.space, this.residuals.values, this.residuals.values) / 2
  }

  inspect(block: number): void {
    const { space, set, residuals } = this
    for (let slot = set.starts[block]; slot < set.starts[block + 1]; slot++) {
      for (let m = 0; m < residuals.columns; m++) {
        set.pull.column(m)[slot] = dot(space, set.columns.column(slot), residuals.column(m))
      }
    }
  }

  move(slot: number, response: number, change: number): void {
    axpy(this.space, -change, this.set.columns.column(slot), this.residuals.column(response))
  }
}
