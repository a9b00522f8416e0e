import type { Penalty } from '../penalties/penalty'
import type { Box } from './bounds'
import type { WorkingSet } from './working-set'

/**
 * The objective to second order on the support, where it is smooth. For the lasso its minimum is
 * the exact solution if the signs hold, however collinear the columns are.
 *
 * The penalty of a block of length t and direction u has the Hessian a·I − (a − c)·uu′, with the
 * shift a = λv·h′(t)/t across the block and c = λv·h″(t) along it. Call a − c its bend. A block with
 * a single entry has the shift c and no bend. A concave penalty is replaced by its tangent, which
 * lies above it. Coefficients at a bound stay there: it is for a sweep to release them.
 */
export class LocalModel {
  /** By block: 1 if it is free to move, its shift and its bend. */
  readonly free: Uint8Array
  readonly shifts: Float64Array
  readonly bends: Float64Array
  /** The places in B that are held at a bound, although their block is free. */
  readonly held: number[] = []

  constructor(
    private readonly set: WorkingSet,
    private readonly penalty: Penalty,
  ) {
    this.free = new Uint8Array(set.factors.length)
    this.shifts = new Float64Array(set.factors.length)
    this.bends = new Float64Array(set.factors.length)
  }

  /** Expands about the present coefficients, and writes the downhill gradient in `proposal`. */
  expand(lambda: number): void {
    const { set, penalty, free, shifts, bends } = this
    const { blocks, starts, lengths, factors, norms, box } = set
    const { values: coefficients, stride, columns: responses } = set.coefficients
    const scores = set.score.values
    const downhill = set.proposal.values
    this.held.length = 0
    for (let block = 0; block < blocks; block++) {
      const level = lambda * factors[block]
      const length = lengths[block]
      const isFree = length > 0 || (level === 0 && norms[block] > 0)
      const across = length > 0 ? (level * penalty.slope(length, level)) / length : 0
      const along = level * Math.max(0, penalty.curvature(length, level))
      const first = starts[block]
      const end = starts[block + 1]
      free[block] = isFree ? 1 : 0
      shifts[block] = (end - first) * responses > 1 ? across : along
      bends[block] = shifts[block] - along
      for (let m = 0; m < responses; m++) {
        for (let at = m * stride + first; at < m * stride + end; at++) {
          downhill[at] = isFree ? scores[at] - across * coefficients[at] : 0
        }
      }
      if (box && isFree) this.hold(block, box)
    }
  }

  private hold(block: number, box: Box): void {
    const { starts, coefficients, proposal } = this.set
    const before = this.held.length
    for (let m = 0; m < coefficients.columns; m++) {
      for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
        if (!box.isAtBound(coefficients.column(m)[slot], slot)) continue
        proposal.column(m)[slot] = 0
        this.held.push(m * coefficients.stride + slot)
      }
    }
    const entries = (starts[block + 1] - starts[block]) * coefficients.columns
    if (this.held.length - before < entries) return
    this.held.length = before
    this.free[block] = 0
  }
}
