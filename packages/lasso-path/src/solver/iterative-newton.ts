import {
  axpy,
  blockProducts,
  type Matrix,
  multiply,
  paddedLength,
  sliceOf,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import type { LocalModel } from './local-model'
import type { Loss } from './loss'
import type { WorkingSet } from './working-set'

/** A matrix that acts on each block as scale·I + turn·bb′, where b holds its coefficients. */
interface BlockOperator {
  /** By slot, and by block. */
  readonly scales: Vector
  readonly turns: Vector
}

/** Newton steps by conjugate gradients for a support that is too large or too bent to factor. */
export class IterativeNewton {
  private readonly residual: Matrix
  private readonly direction: Matrix
  private readonly scratch: Matrix
  private readonly image: Matrix
  private readonly alignments: Vector
  private readonly spread: Vector
  /** The inverse of the Hessian's diagonal blocks, roughly; and the penalty's Hessian. */
  private readonly preconditioner: BlockOperator
  private readonly curvature: BlockOperator
  private isBent = false

  static capacity(columns: number, responses: number): number {
    return paddedLength(columns) * (4 * responses + 6)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    private readonly model: LocalModel,
  ) {
    const { rows, columns } = set.coefficients
    this.residual = space.matrix(rows, columns)
    this.direction = space.matrix(rows, columns)
    this.scratch = space.matrix(rows, columns)
    this.image = space.matrix(rows, columns)
    this.alignments = space.vector(rows)
    this.spread = space.vector(rows)
    this.preconditioner = { scales: space.vector(rows), turns: space.vector(rows) }
    this.curvature = { scales: space.vector(rows), turns: space.vector(rows) }
  }

  /**
   * Turns the gradient in the set's `proposal` into a step. Returns whether the squared residual
   * fell by `reduction`.
   */
  solve(loss: Loss, mostIterations: number, reduction: number): boolean {
    const { set, residual, direction, scratch, image } = this
    const { held } = this.model
    this.prepareOperators()
    set.blend(residual, 0, 1, set.proposal)
    set.blend(set.proposal, 0, 0, residual)
    let last = Infinity
    let goal = 0
    for (let iteration = 0; iteration < mostIterations; iteration++) {
      for (const at of held) residual.values[at] = 0
      this.apply(this.preconditioner, residual, scratch)
      for (const at of held) scratch.values[at] = 0
      const size = set.inner(residual, scratch)
      goal ||= reduction * size
      if (size <= goal) return true
      set.blend(direction, size / last, 1, scratch)
      last = size
      loss.respond(direction, image, this.preconditioner.scales)
      this.apply(this.curvature, direction, scratch)
      set.blend(scratch, 1, -1, image)
      const curvature = set.inner(direction, scratch)
      if (!(curvature > 0)) return false
      set.blend(set.proposal, 1, size / curvature, direction)
      set.blend(residual, 1, -size / curvature, scratch)
    }
    return false
  }

  private prepareOperators(): void {
    const { preconditioner, curvature } = this
    const { blocks, starts, norms, lengths } = this.set
    const { free, shifts, bends } = this.model
    this.isBent = false
    for (let block = 0; block < blocks; block++) {
      const across = norms[block] * norms[block] + shifts[block]
      for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
        preconditioner.scales[slot] = free[block] ? 1 / across : 0
        curvature.scales[slot] = shifts[block]
      }
      const isBent = free[block] === 1 && bends[block] > 0
      const squares = lengths[block] * lengths[block]
      preconditioner.turns[block] = isBent
        ? (1 / (across - bends[block]) - 1 / across) / squares
        : 0
      curvature.turns[block] = isBent ? -bends[block] / squares : 0
      this.isBent ||= isBent
    }
  }

  private apply({ scales, turns }: BlockOperator, x: Matrix, out: Matrix): void {
    const { space, set, alignments, spread } = this
    const { blocks, size, starts, coefficients } = set
    const used = sliceOf(scales, 0, size)
    for (let m = 0; m < x.columns; m++) multiply(space, used, x.column(m), out.column(m))
    if (!this.isBent) return
    blockProducts(space, set, alignments, coefficients, x)
    for (let block = 0; block < blocks; block++) {
      const turn = turns[block] * alignments[block]
      for (let slot = starts[block]; slot < starts[block + 1]; slot++) spread[slot] = turn
    }
    const turned = sliceOf(spread, 0, size)
    for (let m = 0; m < x.columns; m++) {
      multiply(space, turned, coefficients.column(m), alignments)
      axpy(space, 1, alignments, out.column(m), size)
    }
  }
}
