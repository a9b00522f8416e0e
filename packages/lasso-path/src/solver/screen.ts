import type { Design, Scanner } from '@vs/design'
import {
  axpy,
  dot,
  type Indices,
  listAbove,
  type Matrix,
  multiply,
  paddedLength,
  rescale,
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

/** A variable outside the working set, and the level at which it would enter. */
export interface Entrant {
  readonly variable: number
  readonly level: number
}

/**
 * Finds every outside variable whose score passes the level, without forming X′r. It keeps an upper
 * bound on each column's score, which grows by no more than the residual has moved. A column whose
 * bound reaches the limit gets a tighter one from the Scanner, and only if that leaves doubt is read.
 */
export class Screen {
  private scanner?: Scanner
  /** By column: a bound on ‖x′R‖/‖x‖, and the least of that, per level, that could bring it in. */
  private readonly bounds: Vector
  private readonly limits: Vector
  private readonly owners: Int32Array
  private readonly suspects: Indices
  /** R: the residuals times the weights, now and at the last search. */
  private readonly weighted: Matrix
  private readonly previous: Matrix
  private readonly products: Float64Array
  private leastLimit = Infinity
  private residualLength = 0

  static capacity(design: Design, responses: number): number {
    const vectors = 2 * paddedLength(design.rows) * responses + 3 * paddedLength(design.columns)
    return design.scannerCapacity(responses) + vectors
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
  ) {
    const { design, responses } = set
    const { rows, columns } = design
    this.products = new Float64Array(responses.columns)
    this.weighted = space.matrix(rows, responses.columns)
    this.previous = space.matrix(rows, responses.columns)
    this.bounds = space.vector(columns)
    this.limits = space.vector(columns)
    this.suspects = space.indices(columns)
    this.owners = new Int32Array(columns)
  }

  /** Turns to the given residuals, whose rows carry √w. */
  watch(residuals: Matrix): void {
    if (!this.scanner) {
      this.scanner = this.set.design.scanner(this.space, residuals.columns)
      this.setLimits()
    }
    this.residualLength = this.follow(residuals)
    this.scanner.watch(this.weighted, this.residualLength)
  }

  /** The outside variables whose score is above level·v, the strongest first. */
  entrants(level: number): Entrant[] {
    const { space, set, bounds, limits, suspects, owners } = this
    const scanner = this.scanner as Scanner
    let count = listAbove(space, bounds, level, limits, suspects)
    scanner.bound(suspects, count, bounds)
    count = listAbove(space, bounds, level, limits, suspects)
    const found: Entrant[] = []
    for (let i = 0, last = -1; i < count; i++) {
      const variable = owners[suspects[i]]
      if (variable === last || set.holds[variable]) continue
      last = variable
      const entry = this.exactScore(scanner, variable) / set.design.factors[variable]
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

  setLimits(): void {
    if (!this.scanner) return
    const { design } = this.set
    const { lengths } = this.scanner
    this.leastLimit = Infinity
    const { starts, factors } = design
    for (let variable = 0; variable < factors.length; variable++) {
      // A block's score can pass its limit only if some column's passes an equal share of it.
      const share = factors[variable] / Math.sqrt(widthOf(design, variable))
      for (let j = starts[variable]; j < starts[variable + 1]; j++) {
        this.limits[j] = lengths[j] > 0 && share > 0 ? share / lengths[j] : Infinity
        this.leastLimit = Math.min(this.leastLimit, this.limits[j])
        this.owners[j] = variable
      }
    }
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
    return Math.sqrt(dot(space, now, now))
  }

  /** Leaves out what would push a coefficient across a bound at 0. */
  private exactScore(scanner: Scanner, variable: number): number {
    const { products } = this
    const { design, totalSquares, totalWeight } = this.set
    const floor = NEGLIGIBLE_SCORE * Math.sqrt((totalSquares * totalWeight) / design.rows)
    let total = 0
    for (let j = design.starts[variable]; j < design.starts[variable + 1]; j++) {
      scanner.correlate(j, products)
      let squares = 0
      let allowed = 0
      for (let m = 0; m < products.length; m++) {
        const wall = products[m] > 0 ? design.bounds?.upper[j] : design.bounds?.lower[j]
        squares += products[m] ** 2
        if (wall !== 0) allowed += products[m] ** 2
      }
      this.bounds[j] = Math.sqrt(squares) / scanner.lengths[j] || 0
      if (this.bounds[j] > floor) total += allowed
    }
    return Math.sqrt(total)
  }
}
