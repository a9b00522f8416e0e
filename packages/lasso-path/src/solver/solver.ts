import type { Workspace } from '@vs/kernels'
import type { Penalty } from '../penalties/penalty'
import { Descent } from './descent'
import type { Design } from './design'
import { GramLoss } from './gram-loss'
import { NEGLIGIBLE_SCORE, Screen } from './screen'
import { WorkingSet } from './working-set'

export const DEFAULT_TOLERANCE = 1e-7

/** The working set may double in a round, and always grow by this many variables. */
const LEAST_GROWTH = 10
/** A support that takes this share of the Gram matrix is about to outgrow it. */
const FULL_SHARE = 0.85

type Responses = readonly ArrayLike<number>[]

/**
 * Minimises Σ w‖y − a − xB‖²/2 + λ Σ v·h(‖B_g‖), with weights that sum to 1. It solves on a working
 * set, adds the variables that the residual scores in, and stops when there are none, so that the
 * gap on the set is the gap of the whole problem. Each solve starts from the last one's answer.
 */
export class Solver {
  readonly set: WorkingSet
  readonly descent: Descent
  private readonly screen?: Screen
  private readonly forced: number[] = []

  static capacity(rows: number, columns: number, responses: number, isStreamed = false): number {
    const sizes = [rows, columns, responses] as const
    const reading = isStreamed ? GramLoss.streamCapacity(...sizes) : Screen.capacity(...sizes)
    return (
      WorkingSet.capacity(...sizes, isStreamed ? 0 : columns) + Descent.capacity(...sizes) + reading
    )
  }

  /** @param isStreamed Whether to hold the products of all the columns, and not the columns themselves. */
  constructor(
    space: Workspace,
    private readonly design: Design,
    responses: number,
    private readonly penalty: Penalty,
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
    if (!this.screen) this.descent.gramLoss.stream()
    else for (const variable of this.forced) set.add(variable)
    if (!start) return
    this.startFrom(start)
    // No lasso solution needs more variables than rows, and far more would be slow to drop.
    const most = Math.max(this.design.rows, this.descent.gramLoss.gram.columns)
    if (set.blocks > most && this.penalty.steepest < Infinity) this.reset(responses, weights)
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

  /** Just after a start from zero: the largest score on a penalised variable, over its factor. */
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

  /** Returns the duality gap over the objective. */
  solve(lambda: number, tolerance: number): number {
    const { set } = this
    const room = this.descent.gramLoss.gram.columns
    let mayShed = true
    for (;;) {
      const gap = this.descent.run(lambda, tolerance)
      const entrants = this.watchOutside()?.entrants(lambda * this.penalty.slope(0)) ?? []
      if (entrants.length === 0) return gap
      const count = Math.min(entrants.length, Math.max(LEAST_GROWTH, set.blocks))
      // Once only, so that no variable can come and go for ever.
      if (mayShed && set.size + count > room) mayShed = !this.shed(room)
      for (let i = 0; i < count; i++) set.add(entrants[i].variable)
    }
  }

  /** Drops the blocks at zero, if that leaves the Gram matrix ample room. */
  private shed(room: number): boolean {
    const { set } = this
    const { starts, lengths, factors, coefficients } = set
    const staying = [...lengths.subarray(0, set.blocks).keys()].filter(
      (block) => lengths[block] > 0 || factors[block] === 0,
    )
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
  private watchOutside(): Screen | undefined {
    if (!this.screen || this.set.size === this.design.columns) return undefined
    this.screen.watch(this.descent.residualLoss.updateResiduals())
    return this.screen
  }
}
