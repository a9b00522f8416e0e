import {
  axpy,
  dot,
  type Indices,
  listAbove,
  type Matrix,
  multiply,
  paddedLength,
  rescale,
  Sketch,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import { widthOf } from './design'
import type { WorkingSet } from './working-set'

/** A score below this share of the most that the responses could give is rounding. */
export const NEGLIGIBLE_SCORE = 1e-11
/** The search for the highest level comes down by the first ratio, and by the second once past it. */
const DESCENT = 0.9
const SMALL = 0.01

/** A variable outside the working set, and the level at which the data would score it in. */
export interface Entrant {
  readonly variable: number
  readonly level: number
}

/**
 * Finds every outside variable that the residual scores in, without forming X′r. It keeps an upper
 * bound on each column's score, which grows by no more than the residual has moved. A column whose
 * bound reaches the limit is read in 16 bits, and only if that leaves doubt, in full.
 */
export class Screen {
  private readonly sketch: Sketch
  private readonly residualSketch: Sketch
  /** By column: ‖x‖, a bound on ‖x′R‖/‖x‖, and the least of that, per level, that could bring it in. */
  private readonly lengths: Float64Array
  private readonly bounds: Vector
  private readonly limits: Vector
  private readonly owners: Int32Array
  private readonly suspects: Indices
  /** R: the residuals times the weights, now and at the last search. */
  private readonly weighted: Matrix
  private readonly previous: Matrix
  private readonly column: Vector
  private isSketched = false
  private leastLimit = Infinity
  private residualLength = 0

  static capacity(rows: number, columns: number, responses: number): number {
    const vectors = paddedLength(rows) * (2 * responses + 1) + 3 * paddedLength(columns)
    return Sketch.capacity(rows, columns + responses) + vectors
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
  ) {
    const { design, responses } = set
    const { rows, columns } = design
    this.column = space.vector(rows)
    this.weighted = space.matrix(rows, responses.columns)
    this.previous = space.matrix(rows, responses.columns)
    this.bounds = space.vector(columns)
    this.limits = space.vector(columns)
    this.suspects = space.indices(columns)
    this.residualSketch = new Sketch(space, rows, responses.columns)
    this.sketch = new Sketch(space, rows, columns)
    this.lengths = new Float64Array(columns)
    this.owners = new Int32Array(columns)
  }

  /** Turns to the given residuals, whose rows carry √w. */
  watch(residuals: Matrix): void {
    if (!this.isSketched) this.sketchColumns()
    this.residualLength = this.follow(residuals)
  }

  /** The outside variables whose score is above level·v, the strongest first. */
  entrants(level: number): Entrant[] {
    const { space, set, bounds, limits, suspects, owners } = this
    let count = listAbove(space, bounds, level, limits, suspects)
    this.sketch.boundProducts(suspects, count, this.residualSketch, this.residualLength, bounds)
    count = listAbove(space, bounds, level, limits, suspects)
    const found: Entrant[] = []
    for (let i = 0, last = -1; i < count; i++) {
      const variable = owners[suspects[i]]
      if (variable === last || set.holds[variable]) continue
      last = variable
      const entry = this.exactScore(variable) / set.design.factors[variable]
      if (entry > level) found.push({ variable, level: entry })
    }
    return found.sort((a, b) => b.level - a.level)
  }

  /** The level at which the first outside variable would enter, or 0 if none would. */
  highestLevel(): number {
    const ceiling = this.residualLength / this.leastLimit
    for (let share = DESCENT; share > NEGLIGIBLE_SCORE; share *= share > SMALL ? DESCENT : SMALL) {
      const [first] = this.entrants(share * ceiling)
      if (first) return first.level
    }
    return this.entrants(0)[0]?.level ?? 0
  }

  private sketchColumns(): void {
    const { design } = this.set
    const { starts, factors } = design
    for (let variable = 0; variable < factors.length; variable++) {
      // A block's score can pass its limit only if some column's passes an equal share of it.
      const share = factors[variable] / Math.sqrt(widthOf(design, variable))
      for (let j = starts[variable]; j < starts[variable + 1]; j++) {
        design.read(j, this.column, 0)
        this.lengths[j] = this.sketch.set(j, this.column)
        this.limits[j] = this.lengths[j] > 0 && share > 0 ? share / this.lengths[j] : Infinity
        this.leastLimit = Math.min(this.leastLimit, this.limits[j])
        this.owners[j] = variable
      }
    }
    this.isSketched = true
  }

  /** Moves to new residuals R = cP + E, loosening each bound u to |c|·u + ‖E‖. Returns ‖R‖. */
  private follow(residuals: Matrix): number {
    const { space, weighted, previous } = this
    for (let m = 0; m < residuals.columns; m++) {
      multiply(space, residuals.column(m), this.set.rootWeights, weighted.column(m))
    }
    const now = weighted.values
    const before = previous.values
    const share = dot(space, now, before) / dot(space, before, before) || 0
    rescale(space, before, 0, share)
    axpy(space, -1, now, before)
    rescale(space, this.bounds, 0, Math.abs(share))
    rescale(space, this.bounds, -Math.sqrt(dot(space, before, before)), 1)
    before.set(now)
    const length = Math.sqrt(dot(space, now, now))
    for (let m = 0; m < residuals.columns; m++)
      this.residualSketch.set(m, weighted.column(m), length)
    return length
  }

  private exactScore(variable: number): number {
    const { space, column, weighted } = this
    const { design } = this.set
    const floor = NEGLIGIBLE_SCORE * Math.sqrt(this.set.totalSquares / design.rows)
    let total = 0
    for (let j = design.starts[variable]; j < design.starts[variable + 1]; j++) {
      design.read(j, column, 0)
      let squares = 0
      for (let m = 0; m < weighted.columns; m++)
        squares += dot(space, column, weighted.column(m)) ** 2
      this.bounds[j] = Math.sqrt(squares) / this.lengths[j] || 0
      if (this.bounds[j] > floor) total += squares
    }
    return Math.sqrt(total)
  }
}
