import { blockProducts, paddedLength, type Vector, type Workspace } from '@vs/kernels'
import { Cholesky } from './cholesky'
import type { SupportFactor } from './support-factor'
import type { WorkingSet } from './working-set'

/** Brings the bends D of some blocks, whose coefficients are U, into a step from the factor of A. */
export class Woodbury {
  /** By block: the bend with which it was factored. */
  readonly bends: Float64Array
  private readonly cholesky: Cholesky
  private readonly alignments: Vector
  private readonly bendWeights: Vector
  /** By slot: its place in the factor. */
  private readonly places: Int32Array

  static capacity(slots: number): number {
    return Cholesky.capacity(slots) + 2 * paddedLength(slots)
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    private readonly factor: SupportFactor,
    slots: number,
  ) {
    this.alignments = space.vector(slots)
    this.bendWeights = space.vector(slots)
    this.cholesky = new Cholesky(space, slots)
    this.places = new Int32Array(slots)
    this.bends = new Float64Array(slots)
  }

  /** Corrects the step d in the set's `proposal`: d += A⁻¹U(D⁻¹ − U′A⁻¹U)⁻¹U′d. */
  correct(bent: readonly number[]): void {
    const { set, factor, places, alignments, bendWeights } = this
    const { starts, proposal, coefficients } = set
    const { column, slots, size } = factor
    for (let i = 0; i < size; i++) places[slots[i]] = i
    this.cholesky.size = 0
    blockProducts(this.space, set, alignments, coefficients, proposal)
    for (let k = 0; k < bent.length; k++) {
      this.appendBend(bent, k)
      bendWeights[k] = alignments[bent[k]]
    }
    this.cholesky.solve(bendWeights)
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
    const { next } = this.cholesky
    const block = bent[position]
    const diagonal = lengths[block] ** 2 / this.bends[block]
    next.fill(0, 0, position)[position] = diagonal
    if (starts[block + 1] - starts[block] > coefficients.columns)
      this.subtractByResponse(bent, position)
    else this.subtractBySlot(bent, position)
    next[position] = Math.max(next[position], Number.EPSILON * diagonal)
    this.cholesky.append()
  }

  /** That column of U′A⁻¹U takes a solve for each response, or one for each slot of its block. */
  private subtractByResponse(bent: readonly number[], position: number): void {
    const { factor, places } = this
    const { starts, coefficients } = this.set
    const { column } = factor
    const { next } = this.cholesky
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
    const { next } = this.cholesky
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
