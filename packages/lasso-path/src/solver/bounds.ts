import { clamp } from '@vs/core/numeric'
import type { Matrix } from '@vs/kernels'
import type { Penalty } from '../penalties/penalty'
import type { Bounds } from './design'
import type { WorkingSet } from './working-set'

/** Enough to find a share between 0 and 1 to the last bit. */
const BISECTIONS = 55
/** A step that is meant to reach a bound goes a little further, and is clipped. */
const OVERSHOOT = 1 + 1e-12

/** The bounds on a working set's coefficients, by slot. */
export class Box implements Bounds {
  readonly lower: Float64Array
  readonly upper: Float64Array

  constructor(private readonly set: WorkingSet) {
    this.lower = new Float64Array(set.design.columns)
    this.upper = new Float64Array(set.design.columns)
  }

  clamp(value: number, slot: number): number {
    return clamp(value, this.lower[slot], this.upper[slot])
  }

  isAtBound(value: number, slot: number): boolean {
    return value <= this.lower[slot] || value >= this.upper[slot]
  }

  /** Cuts `change` so that origin + change is inside. */
  clipChange(origin: Matrix, change: Matrix): void {
    for (let m = 0; m < origin.columns; m++) {
      const [from, by] = [origin.column(m), change.column(m)]
      for (let slot = 0; slot < this.set.size; slot++) {
        const clamped = this.clamp(from[slot] + by[slot], slot)
        if (clamped !== from[slot] + by[slot]) by[slot] = OVERSHOOT * (clamped - from[slot])
      }
    }
  }

  clipCoefficients(): void {
    const { coefficients, size } = this.set
    for (let m = 0; m < coefficients.columns; m++) {
      const values = coefficients.column(m)
      for (let slot = 0; slot < size; slot++) values[slot] = this.clamp(values[slot], slot)
    }
  }

  /** The share of the set's `proposal` at which a coefficient first meets a bound. */
  firstContact(): number {
    const { coefficients, proposal, size } = this.set
    let first = Infinity
    for (let m = 0; m < coefficients.columns; m++) {
      const [from, by] = [coefficients.column(m), proposal.column(m)]
      for (let slot = 0; slot < size; slot++) {
        const wall = by[slot] > 0 ? this.upper[slot] : this.lower[slot]
        if (by[slot] !== 0) first = Math.min(first, (wall - from[slot]) / by[slot])
      }
    }
    return OVERSHOOT * first
  }

  /**
   * The proximal step within the box, for the block's targets in `proposal`. It is some share of
   * the targets, clamped. Returns that share, given the one that would hold without the box.
   */
  shrinkShare(block: number, free: number, penalty: Penalty, step: number, level: number): number {
    const { proposal, starts } = this.set
    const lengthAt = (share: number, isClamped = true) => {
      let squares = 0
      for (let m = 0; m < proposal.columns; m++) {
        for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
          const value = share * proposal.column(m)[slot]
          squares += (isClamped ? this.clamp(value, slot) : value) ** 2
        }
      }
      return Math.sqrt(squares)
    }
    const isSingle = (starts[block + 1] - starts[block]) * proposal.columns === 1
    if (isSingle || lengthAt(free) === lengthAt(free, false)) return free
    let [below, above] = [0, 1]
    for (let i = 0; i < BISECTIONS; i++) {
      const share = (below + above) / 2
      const length = lengthAt(share)
      const excess = share * (length + step * penalty.slope(length, level)) - length
      if (excess < 0) below = share
      else above = share
    }
    return below
  }

  /** Writes the score less the Lagrange multipliers: what the bounds hold back. */
  reduceScore(penalty: Penalty, lambda: number, out: Matrix): void {
    const { blocks, starts, lengths, factors, coefficients, score } = this.set
    for (let m = 0; m < out.columns; m++) {
      const [values, from, to] = [coefficients.column(m), score.column(m), out.column(m)]
      for (let block = 0; block < blocks; block++) {
        const [length, level] = [lengths[block], lambda * factors[block]]
        const across = length > 0 ? (level * penalty.slope(length, level)) / length : 0
        for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
          const balance = across * values[slot]
          const wall = from[slot] > balance ? this.upper[slot] : this.lower[slot]
          to[slot] = values[slot] === wall ? balance : from[slot]
        }
      }
    }
  }
}
