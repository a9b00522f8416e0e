import { blockProducts, type Matrix, paddedLength, type Vector, type Workspace } from '@vs/kernels'
import { Cholesky } from './cholesky'
import type { LocalModel } from './local-model'
import { SupportFactor } from './support-factor'
import type { WorkingSet } from './working-set'

/** A factor is used until some shift has changed by this ratio: the step is then still good. */
const STALE_RATIO = 1.3
/** A solve loses too many digits on a pivot below this share of its diagonal entry. */
const WEAK_PIVOT = 1e-7
/** What an iteration spends on each coefficient besides that product, in multiplications. */
const OVERHEAD = 150

/**
 * Newton steps from a factor of A = Z′Z + diag(shifts), which serves all the responses and is
 * updated as blocks come and go. The bends, each of rank one, come in by Woodbury's identity.
 */
export class DirectNewton {
  private readonly factor: SupportFactor
  private readonly woodbury: Cholesky
  private readonly alignments: Vector
  private readonly bendWeights: Vector
  /** By slot: its place in the factor. */
  private readonly places: Int32Array
  /** By block: the shift and the bend with which it was factored. */
  private readonly shifts: Float64Array
  private readonly bends: Float64Array

  static capacity(slots: number): number {
    return SupportFactor.capacity(slots) + Cholesky.capacity(slots) + 2 * paddedLength(slots)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    private readonly model: LocalModel,
    private readonly gram: Matrix,
  ) {
    const slots = gram.columns
    this.alignments = space.vector(slots)
    this.bendWeights = space.vector(slots)
    this.factor = new SupportFactor(space, set, gram)
    this.woodbury = new Cholesky(space, slots)
    this.places = new Int32Array(slots)
    this.shifts = new Float64Array(slots)
    this.bends = new Float64Array(slots)
  }

  clear(): void {
    this.factor.clear()
  }

  /** How many of the factor's columns the earlier ones all but span. */
  weakPivots(): number {
    const { cholesky, slots, size } = this.factor
    const isWeak = (slot: number, i: number) =>
      cholesky.pivot(i) < WEAK_PIVOT * this.gram.column(slot)[slot]
    return slots.subarray(0, size).filter(isWeak).length
  }

  /** What the bends add to a step, counted in products with the Gram matrix. */
  cost(): number {
    const { blocks, size, starts, lengths, responses } = this.set
    if (size * responses.columns === blocks) return 0
    let support = 0
    let bent = 0
    for (let block = 0; block < blocks; block++) {
      const width = lengths[block] > 0 ? starts[block + 1] - starts[block] : 0
      support += width
      if (width * responses.columns > 1) bent += Math.min(width, responses.columns)
    }
    return (2 * bent * support) / (responses.columns * (size + OVERHEAD))
  }

  /** Turns the gradient in the set's `proposal` into the step. */
  solve(): void {
    const bent = this.updateFactor()
    this.factor.solve(this.set.proposal)
    if (bent.length > 0) this.correctForBends(bent)
  }

  /** Returns the blocks that have a bend. */
  private updateFactor(): number[] {
    const { factor, model, shifts, bends } = this
    const { free, shifts: wanted } = model
    const { holds } = factor
    const { blocks } = this.set
    // The newest blocks leave first, since they cost the least to take out.
    for (let block = blocks - 1; block >= 0; block--) {
      if (!holds[block]) continue
      const now = wanted[block]
      const then = shifts[block]
      if (!free[block]) factor.remove(block)
      else if (now > STALE_RATIO * then || then > STALE_RATIO * now) factor.clear()
    }
    const bent: number[] = []
    for (let block = 0; block < blocks; block++) {
      if (!free[block]) continue
      if (!holds[block]) {
        shifts[block] = wanted[block]
        bends[block] = model.bends[block]
        factor.add(block, shifts[block])
      }
      if (bends[block] > 0) bent.push(block)
    }
    return bent
  }

  /** With U the bent blocks' coefficients and D their bends: d += A⁻¹U(D⁻¹ − U′A⁻¹U)⁻¹U′d. */
  private correctForBends(bent: readonly number[]): void {
    const { set, factor, places, alignments, bendWeights } = this
    const { starts, proposal, coefficients } = set
    const { column, slots, size } = factor
    for (let i = 0; i < size; i++) places[slots[i]] = i
    this.woodbury.size = 0
    blockProducts(this.space, set, alignments, coefficients, proposal)
    for (let k = 0; k < bent.length; k++) {
      this.appendBend(bent, k)
      bendWeights[k] = alignments[bent[k]]
    }
    this.woodbury.solve(bendWeights)
    for (let m = 0; m < proposal.columns; m++) {
      column.fill(0, 0, size)
      for (let k = 0; k < bent.length; k++) {
        for (let slot = starts[bent[k]]; slot < starts[bent[k] + 1]; slot++) {
          column[places[slot]] = bendWeights[k] * coefficients.column(m)[slot]
        }
      }
      factor.cholesky.solve(column)
      for (let i = 0; i < size; i++) proposal.column(m)[slots[i]] += column[i]
    }
  }

  /** Adds column `position` of D⁻¹ − U′A⁻¹U to its factor. */
  private appendBend(bent: readonly number[], position: number): void {
    const { starts, lengths, coefficients } = this.set
    const { next } = this.woodbury
    const block = bent[position]
    const diagonal = lengths[block] ** 2 / this.bends[block]
    next.fill(0, 0, position)[position] = diagonal
    if (starts[block + 1] - starts[block] > coefficients.columns)
      this.subtractByResponse(bent, position)
    else this.subtractBySlot(bent, position)
    next[position] = Math.max(next[position], Number.EPSILON * diagonal)
    this.woodbury.append()
  }

  /** That column of U′A⁻¹U takes a solve for each response, or one for each slot of its block. */
  private subtractByResponse(bent: readonly number[], position: number): void {
    const { factor, places } = this
    const { starts, coefficients } = this.set
    const { column } = factor
    const { next } = this.woodbury
    for (let m = 0; m < coefficients.columns; m++) {
      const b = coefficients.column(m)
      column.fill(0, 0, factor.size)
      for (let slot = starts[bent[position]]; slot < starts[bent[position] + 1]; slot++)
        column[places[slot]] = b[slot]
      factor.cholesky.solve(column)
      for (let k = 0; k <= position; k++) {
        for (let slot = starts[bent[k]]; slot < starts[bent[k] + 1]; slot++)
          next[k] -= column[places[slot]] * b[slot]
      }
    }
  }

  private subtractBySlot(bent: readonly number[], position: number): void {
    const { factor, places } = this
    const { starts } = this.set
    const { values: b, stride } = this.set.coefficients
    const { column } = factor
    const { next } = this.woodbury
    for (let slot = starts[bent[position]]; slot < starts[bent[position] + 1]; slot++) {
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
  }
}
