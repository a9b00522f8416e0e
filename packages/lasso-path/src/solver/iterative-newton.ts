import { blockProducts, type Matrix, paddedLength, type Vector, type Workspace } from '@vs/kernels'
import type { LocalModel } from './local-model'
import type { Loss } from './loss'
import type { WorkingSet } from './working-set'

/** The iteration stops once the squared residual has fallen by this ratio. */
const REDUCTION = 1e-3

/** Newton steps by conjugate gradients for a support that is too large or too bent to factor. */
export class IterativeNewton {
  private readonly residual: Matrix
  private readonly direction: Matrix
  private readonly scratch: Matrix
  private readonly alignments: Vector
  private readonly scales: Vector
  private readonly turns: Vector

  static capacity(columns: number, responses: number): number {
    return paddedLength(columns) * (3 * responses + 3)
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
    this.alignments = space.vector(rows)
    this.scales = space.vector(rows)
    this.turns = space.vector(rows)
  }

  /** Turns the gradient in the set's `proposal` into a step. Returns whether that is accurate. */
  solve(loss: Loss, mostIterations: number): boolean {
    const { set, residual, direction, scratch } = this
    set.blend(residual, 0, 1, set.proposal)
    set.blend(set.proposal, 0, 0, residual)
    let last = Infinity
    let goal = 0
    for (let iteration = 0; iteration < mostIterations; iteration++) {
      this.precondition()
      const size = set.inner(residual, scratch)
      goal ||= REDUCTION * size
      if (size <= goal) return true
      set.blend(direction, size / last, 1, scratch)
      last = size
      loss.respond(direction, scratch)
      this.addPenaltyCurvature()
      const curvature = set.inner(direction, scratch)
      if (!(curvature > 0)) return false
      set.blend(set.proposal, 1, size / curvature, direction)
      set.blend(residual, 1, -size / curvature, scratch)
    }
    return false
  }

  /** scratch = M⁻¹·residual on the free blocks, where M is the Hessian's diagonal blocks, roughly. */
  private precondition(): void {
    const { blocks, norms } = this.set
    const { free, shifts, bends, held } = this.model
    for (let block = 0; block < blocks; block++) {
      const across = norms[block] * norms[block] + shifts[block]
      this.scales[block] = free[block] ? 1 / across : 0
      this.turns[block] = bends[block] > 0 ? 1 / (across - bends[block]) - 1 / across : 0
    }
    for (const at of held) this.residual.values[at] = 0
    this.applyBlocks(this.residual, 0)
    for (const at of held) this.scratch.values[at] = 0
  }

  /** Turns scratch from −Z′Z·direction into H·direction. */
  private addPenaltyCurvature(): void {
    const { shifts, bends } = this.model
    for (let block = 0; block < this.set.blocks; block++) {
      this.scales[block] = shifts[block]
      this.turns[block] = -bends[block]
    }
    this.applyBlocks(this.direction, -1)
  }

  /** scratch = kept·scratch + (scale·I + turn·uu′)·x, block by block. */
  private applyBlocks(x: Matrix, kept: number): void {
    const { set, scales, turns, alignments } = this
    const { blocks, starts, lengths, coefficients } = set
    blockProducts(this.space, set, alignments, coefficients, x)
    for (let block = 0; block < blocks; block++) {
      if (lengths[block] > 0) turns[block] *= alignments[block] / (lengths[block] * lengths[block])
    }
    for (let m = 0; m < x.columns; m++) {
      const [b, from, out] = [coefficients.column(m), x.column(m), this.scratch.column(m)]
      for (let block = 0; block < blocks; block++) {
        for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
          out[slot] = kept * out[slot] + scales[block] * from[slot] + turns[block] * b[slot]
        }
      }
    }
  }
}
