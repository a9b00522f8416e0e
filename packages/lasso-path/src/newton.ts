import { paddedLength, type Vector, type Workspace } from '@vs/kernels'
import { Cholesky } from './cholesky'
import type { GramLoss } from './loss'
import type { Penalty } from './penalty'
import { SupportFactor } from './support-factor'
import type { WorkingSet } from './working-set'

/** A factor is used until some shift has changed by this ratio: the step is then still good. */
const STALE_RATIO = 1.3

/**
 * Newton's direction on the support, where the objective is smooth. For the lasso it leads to the
 * exact solution if the signs hold, however collinear the columns are.
 *
 * The penalty of a block of length t and direction u has the Hessian a·I − (a − c)·uu′, with
 * a = λv·h′(t)/t across the block and c = λv·h″(t) along it. So Z′Z + diag(a) is factored once for
 * all the responses, and the rank-one terms, the bends, come in by Woodbury's identity. A block
 * with one entry has only c, and no bend.
 */
export class Newton {
  private readonly factor: SupportFactor
  private readonly woodbury: Cholesky
  private readonly column: Vector
  private readonly bendWeights: Vector
  /** By slot: whether it is in the support, and its place in the factor. */
  private readonly marked: Uint8Array
  private readonly places: Int32Array
  /** By block: the a and the a − c with which it was factored. */
  private readonly shifts: Float64Array
  private readonly bends: Float64Array
  /** The blocks of the support that have a bend. */
  private bent: number[] = []

  static capacity(slots: number): number {
    return 2 * (Cholesky.capacity(slots) + paddedLength(slots))
  }

  constructor(
    space: Workspace,
    private readonly set: WorkingSet,
    loss: GramLoss,
    private readonly penalty: Penalty,
  ) {
    const slots = loss.gram.columns
    this.column = space.vector(slots)
    this.bendWeights = space.vector(slots)
    this.factor = new SupportFactor(space, loss.gram)
    this.woodbury = new Cholesky(space, slots)
    this.marked = new Uint8Array(slots)
    this.places = new Int32Array(slots)
    this.shifts = new Float64Array(slots)
    this.bends = new Float64Array(slots)
  }

  clear(): void {
    this.factor.clear()
  }

  /** The multiplications that the bends add to a step. Without any, a step is as cheap as a sweep. */
  extraWork(): number {
    const { set } = this
    let support = 0
    let bent = 0
    for (let block = 0; block < set.blocks; block++) {
      if (set.lengthOf(block) === 0) continue
      const width = set.starts[block + 1] - set.starts[block]
      support += width
      if (this.hasSeveralEntries(block)) bent += width
    }
    return 2 * bent * support ** 2
  }

  /** Writes the step in the set's `proposal`. */
  propose(lambda: number): void {
    const { set, penalty } = this
    const { proposal, starts } = set
    const { values: coefficients, stride } = set.coefficients
    const pulls = set.pull.values
    this.updateFactor(lambda)
    for (let block = 0; block < set.blocks; block++) {
      const length = set.lengthOf(block)
      const brake = length > 0 ? (lambda * set.factors[block] * penalty.slope(length)) / length : 0
      for (let offset = 0; offset < proposal.length; offset += stride) {
        for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
          const at = offset + slot
          proposal[at] = this.marked[slot] ? pulls[at] - brake * coefficients[at] : 0
        }
      }
    }
    this.solve()
    if (this.bent.length > 0) this.correctForBends()
  }

  private hasSeveralEntries(block: number): boolean {
    const { starts, responses } = this.set
    return (starts[block + 1] - starts[block]) * responses.columns > 1
  }

  private updateFactor(lambda: number): void {
    const { set, factor, marked, shifts, bends, penalty } = this
    const { starts } = set
    const isFarFrom = (a: number, b: number) => a > STALE_RATIO * b || b > STALE_RATIO * a
    let stale = false
    for (let block = 0; block < set.blocks; block++) {
      const length = set.lengthOf(block)
      const isFree = length > 0 || (lambda * set.factors[block] === 0 && set.steepness[block] > 0)
      for (let slot = starts[block]; slot < starts[block + 1]; slot++) marked[slot] = +isFree
      if (isFree && factor.has(starts[block])) {
        stale ||= isFarFrom(this.shiftOf(block, lambda), shifts[block])
      }
    }
    if (stale) factor.clear()
    factor.keep(marked)
    this.bent = []
    for (let block = 0; block < set.blocks; block++) {
      if (!marked[starts[block]]) continue
      if (!factor.has(starts[block])) {
        shifts[block] = this.shiftOf(block, lambda)
        const along = lambda * set.factors[block] * penalty.curvature(set.lengthOf(block))
        bends[block] = shifts[block] - along
        for (let slot = starts[block]; slot < starts[block + 1]; slot++)
          factor.add(slot, shifts[block])
      }
      if (bends[block] > 0) this.bent.push(block)
    }
  }

  private shiftOf(block: number, lambda: number): number {
    const level = lambda * this.set.factors[block]
    if (level === 0) return 0
    const length = this.set.lengthOf(block)
    const { penalty } = this
    return (
      level *
      (this.hasSeveralEntries(block) ? penalty.slope(length) / length : penalty.curvature(length))
    )
  }

  /** proposal = (Z′Z + diag(a))⁻¹·proposal, on the support. */
  private solve(): void {
    const { column, factor } = this
    const { slots, size } = factor
    const { proposal, coefficients } = this.set
    for (let offset = 0; offset < proposal.length; offset += coefficients.stride) {
      for (let i = 0; i < size; i++) column[i] = proposal[offset + slots[i]]
      factor.cholesky.solve(column)
      for (let i = 0; i < size; i++) proposal[offset + slots[i]] = column[i]
    }
  }

  /** With A the factored matrix and U the bent blocks: d += A⁻¹U(D⁻¹ − U′A⁻¹U)⁻¹U′d. */
  private correctForBends(): void {
    const { set, factor, column, places, woodbury, bent, bendWeights } = this
    const { starts, proposal } = set
    const { values: b, stride } = set.coefficients
    for (let i = 0; i < factor.size; i++) places[factor.slots[i]] = i
    woodbury.size = 0
    bent.forEach((block, position) => {
      const { next } = woodbury
      next.fill(0, 0, position)
      next[position] = set.inner(block, b, b) / this.bends[block]
      for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
        column.fill(0, 0, factor.size)[places[slot]] = 1
        factor.cholesky.solve(column)
        for (let k = 0; k <= position; k++) {
          for (let other = starts[bent[k]]; other < starts[bent[k] + 1]; other++) {
            let overlap = 0
            for (let at = 0; at < b.length; at += stride) overlap += b[at + slot] * b[at + other]
            next[k] -= column[places[other]] * overlap
          }
        }
      }
      next[position] = Math.max(
        next[position],
        (Number.EPSILON * set.inner(block, b, b)) / this.bends[block],
      )
      woodbury.append()
      bendWeights[position] = set.inner(block, b, proposal)
    })
    woodbury.solve(bendWeights)
    for (let offset = 0; offset < b.length; offset += stride) {
      column.fill(0, 0, factor.size)
      bent.forEach((block, position) => {
        for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
          column[places[slot]] = bendWeights[position] * b[offset + slot]
        }
      })
      factor.cholesky.solve(column)
      for (let i = 0; i < factor.size; i++) proposal[offset + factor.slots[i]] += column[i]
    }
  }
}
