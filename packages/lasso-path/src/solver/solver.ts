import type { Shape } from '@vs/core'
import type { Design } from '@vs/design'
import type { Matrix, Workspace } from '@vs/kernels'
import type { Penalty } from '../penalties/penalty'
import { Descent } from './descent'
import type { GroupedDesign } from './design'
import { GramLoss } from './gram-loss'
import { NEGLIGIBLE_SCORE, Screen } from './screen'
import { WorkingSet } from './working-set'

export const DEFAULT_TOLERANCE = 1e-7

/** The working set may double in a round, and always grow by this many variables. */
const LEAST_GROWTH = 10
/** A support that takes this share of the Gram matrix is about to outgrow it. */
const FULL_SHARE = 0.85

type Responses = readonly ArrayLike<number>[]

/** What a path needs of a solver. Each solve starts from the last one's answer. */
export interface PathSolver {
  readonly set: WorkingSet
  readonly shape?: Shape
  /** Whether unpenalised coefficients were found to run off to infinity. */
  readonly isDiverging?: boolean
  /** Before the first solve: the largest score of a penalised variable, over its factor. */
  largestScore(): number
  /** Returns the duality gap over the objective. */
  solve(lambda: number, tolerance: number): number
  /** The share of the variance, or of the deviance, that the last solution explains. */
  explained(): number
  /** How many columns of the support the others all but span. */
  weakPivots(): number
  /** Whether the last solution puts every row in its own class. */
  separatesClasses?(): boolean
}

/**
 * Minimises Σ w‖y − a − xB‖²/2 + λ Σ v·h(‖B_g‖). It solves on a working
 * set, adds the variables whose scores pass their levels, and stops when there are none, so that the
 * gap on the set is the gap of the whole problem.
 */
export class Solver implements PathSolver {
  readonly set: WorkingSet
  readonly descent: Descent
  private readonly screen?: Screen
  private readonly forced: number[] = []
  private shedAt = Number.NaN

  static capacity(design: Design, responses: number, isStreamed = false): number {
    const { rows, columns } = design
    return (
      WorkingSet.capacity(design, responses, isStreamed ? 0 : columns) +
      Descent.capacity(design, responses) +
      (isStreamed
        ? GramLoss.streamCapacity(rows, columns, responses)
        : Screen.capacity(design, responses))
    )
  }

  /** @param isStreamed Whether to hold the products of all the columns, and not the columns themselves. */
  constructor(
    space: Workspace,
    private readonly design: GroupedDesign,
    responses: number,
    readonly penalty: Penalty,
    isStreamed = false,
  ) {
    this.set = new WorkingSet(space, design, responses, isStreamed ? 0 : design.columns)
    this.descent = new Descent(space, this.set, penalty)
    this.screen = isStreamed ? undefined : new Screen(space, this.set)
    for (let variable = 0; variable < design.factors.length; variable++) {
      if (design.factors[variable] === 0) this.forced.push(variable)
    }
  }

  /** Starts on new data, from zero or, for one response, from a coefficient for each column. */
  reset(responses: Responses, weights?: ArrayLike<number>, start?: ArrayLike<number>): void {
    const { set } = this
    set.reset(responses, weights)
    this.descent.clear()
    this.shedAt = Number.NaN
    if (!this.screen) this.descent.gramLoss.stream()
    else this.addForced()
    if (!start) return
    this.startFrom(start)
    // No lasso solution needs more variables than rows, and far more would be slow to drop.
    const most = Math.max(this.design.rows, this.descent.gramLoss.gram.columns)
    if (set.blocks > most && this.penalty.steepest < Infinity) this.reset(responses, weights)
  }

  /** Hears that the design's penalty factors have changed, though not which of them are 0. */
  followFactors(): void {
    this.screen?.setLimits()
  }

  addForced(): void {
    for (const variable of this.forced) this.set.add(variable)
  }

  private startFrom(start: ArrayLike<number>): void {
    const { set, design } = this
    for (let j = 0, variable = 0; j < design.columns; j++) {
      if (start[j] === 0) continue
      while (design.starts[variable + 1] <= j) variable++
      if (design.factors[variable] === 0) continue
      if (!set.holds[variable]) set.add(variable)
      const block = set.blocks - 1
      if (set.norms[block] === 0) continue
      set.coefficients.values[set.starts[block] + j - design.starts[variable]] = start[j]
    }
    set.updateLengths()
  }

  largestScore(): number {
    const { set } = this
    const scores = this.descent.fitUnpenalised()
    const floor = NEGLIGIBLE_SCORE * Math.sqrt(set.totalSquares)
    let largest = this.watchOutside()?.highestLevel() ?? 0
    scores.forEach((score, block) => {
      if (set.factors[block] === 0 || score <= floor * set.norms[block]) return
      largest = Math.max(largest, score / set.factors[block])
    })
    return largest
  }

  solve(lambda: number, tolerance: number): number {
    for (;;) {
      const gap = this.descent.run(lambda, tolerance)
      if (!this.admit(lambda)) return gap
    }
  }

  weakPivots(): number {
    return this.descent.direct.weakPivots()
  }

  explained(): number {
    return 1 - (2 * this.descent.loss.value()) / this.set.totalSquares || 0
  }

  /**
   * Adds to the set the strongest outside variables that would enter at `nearby`, a λ that may be
   * a little lower. Returns whether any would enter at `lambda` itself.
   */
  admit(lambda: number, nearby = lambda, residuals?: Matrix): boolean {
    const { set } = this
    const slope = this.penalty.slope(0, lambda)
    const entrants = this.watchOutside(residuals)?.entrants(nearby * slope) ?? []
    if (entrants.length === 0) return false
    const isViolated = entrants[0].level > lambda * slope
    const count = Math.min(entrants.length, Math.max(LEAST_GROWTH, set.blocks))
    const room = this.descent.gramLoss.gram.columns
    // Once for each λ, so that no variable can come and go for ever.
    if (isViolated && this.shedAt !== lambda && set.size + count > room && this.shed(room))
      this.shedAt = lambda
    for (let i = 0; i < count; i++) set.add(entrants[i].variable)
    return isViolated
  }

  /** Drops the blocks at zero, if that leaves the Gram matrix ample room. */
  private shed(room: number): boolean {
    const { set } = this
    const { starts, lengths, factors, coefficients } = set
    const staying = [...lengths.subarray(0, set.blocks).keys()].filter(
      (block) => lengths[block] > 0 || factors[block] === 0,
    )
    if (staying.length > FULL_SHARE * room) return false
    const slots = staying.flatMap((block) =>
      Array.from({ length: starts[block + 1] - starts[block] }, (_, k) => starts[block] + k),
    )
    if (slots.length > FULL_SHARE * room) return false
    const variables = staying.map((block) => set.variables[block])
    const values = Array.from({ length: coefficients.columns }, (_, m) =>
      slots.map((slot) => coefficients.column(m)[slot]),
    )
    set.clear()
    this.descent.clear()
    for (const variable of variables) set.add(variable)
    for (const [m, column] of values.entries()) coefficients.column(m).set(column)
    set.updateLengths()
    return true
  }

  /** The Screen, turned to the present residuals, unless there is nothing outside the set. */
  private watchOutside(residuals?: Matrix): Screen | undefined {
    if (!this.screen || this.set.size === this.design.columns) return undefined
    this.screen.watch(residuals ?? this.descent.residualLoss.updateResiduals())
    return this.screen
  }
}
