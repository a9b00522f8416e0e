import { blockProducts, type Matrix, paddedLength, type Vector, type Workspace } from '@vs/kernels'
import type { LocalModel, NewtonSolver } from './local-model'
import type { ResidualLoss } from './residual-loss'
import type { WorkingSet } from './working-set'

/** The iteration stops once the squared residual has fallen by this ratio. */
const REDUCTION = 1e-3
const MOST_ITERATIONS = 200

/** Newton steps by conjugate gradients with a diagonal preconditioner, for a support too large to factor. */
export class IterativeNewton implements NewtonSolver {
  private readonly residual: Matrix
  private readonly direction: Matrix
  private readonly scratch: Matrix
  private readonly alignments: Vector

  static capacity(columns: number, responses: number): number {
    return paddedLength(columns) * (3 * responses + 1)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    private readonly model: LocalModel,
    private readonly loss: ResidualLoss,
  ) {
    const { rows, columns } = set.coefficients
    this.residual = space.matrix(rows, columns)
    this.direction = space.matrix(rows, columns)
    this.scratch = space.matrix(rows, columns)
    this.alignments = space.vector(rows)
  }

  cost(): number {
    return 1
  }

  solve(): void {
    const { set, residual, direction, scratch } = this
    set.blend(residual, 0, 1, set.proposal)
    set.blend(set.proposal, 0, 0, residual)
    let last = Infinity
    let goal = 0
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      this.precondition()
      const size = set.inner(residual, scratch)
      goal ||= REDUCTION * size
      if (size <= goal) return
      set.blend(direction, size / last, 1, scratch)
      last = size
      this.applyHessian()
      const curvature = set.inner(direction, scratch)
      if (!(curvature > 0)) return
      set.blend(set.proposal, 1, size / curvature, direction)
      set.blend(residual, 1, -size / curvature, scratch)
    }
  }

  /** scratch = residual over the Hessian's diagonal, on the free blocks. */
  private precondition(): void {
    const { blocks, starts, stretches } = this.set
    const { free, shifts } = this.model
    for (let m = 0; m < this.scratch.columns; m++) {
      const [residual, out] = [this.residual.column(m), this.scratch.column(m)]
      for (let block = 0; block < blocks; block++) {
        const scale = free[block] ? 1 / (stretches[block] * stretches[block] + shifts[block]) : 0
        for (let slot = starts[block]; slot < starts[block + 1]; slot++)
          out[slot] = scale * residual[slot]
      }
    }
  }

  /** scratch = H·direction */
  private applyHessian(): void {
    const { set, alignments } = this
    const { blocks, starts, lengths } = set
    const { shifts, bends } = this.model
    this.loss.respond(this.direction, this.scratch)
    blockProducts(this.space, set, alignments, set.coefficients, this.direction)
    for (let m = 0; m < this.scratch.columns; m++) {
      const [b, d, out] = [
        set.coefficients.column(m),
        this.direction.column(m),
        this.scratch.column(m),
      ]
      for (let block = 0; block < blocks; block++) {
        const bend = bends[block] > 0 ? (bends[block] * alignments[block]) / lengths[block] ** 2 : 0
        for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
          out[slot] = shifts[block] * d[slot] - bend * b[slot] - out[slot]
        }
      }
    }
  }
}
