import type { Support } from '../path/refitter'
import type { SweepOperator } from './sweep-operator'

/** A change must gain this share of the residual squares, or it may be rounding. */
const LEAST_GAIN = 1e-9
/** Picking a variable costs about as much as this many of its coefficients. */
const COST_OF_PICK = 2
const CAREFUL_SIZES = 9

/**
 * Searches for the subset of each size with the least residual squares: by backward elimination
 * from larger supports, by forward selection, and by exchanging one variable for another.
 */
export class BestSubsets {
  /** By the number of free columns. */
  private readonly best = new Map<number, { squares: number; support: Support }>()
  private readonly inside = new Set<number>()
  /** The columns that are a whole variable, and free to go; and by column, that variable. */
  private readonly singles: number[] = []
  private readonly owners: number[] = []

  /**
   * @param columns For each variable that is on offer, its columns in the operator.
   * @param forced Those that every subset must hold.
   */
  constructor(
    private readonly operator: SweepOperator,
    private readonly columns: ReadonlyMap<number, readonly number[]>,
    private readonly forced: ReadonlySet<number>,
  ) {
    for (const [variable, own] of columns) {
      for (const k of own) this.owners[k] = variable
      if (own.length === 1 && !forced.has(variable)) this.singles.push(own[0])
    }
  }

  /** The best found of each size, the smallest first. */
  supports(): Support[] {
    return [...this.best].sort(([a], [b]) => a - b).map(([, { support }]) => support)
  }

  /** Drops the least missed variable until none is left, with exchanges at the sizes just under `careful`. */
  backward(from: Support, careful: number): void {
    this.moveTo(from)
    for (;;) {
      const below = careful - this.inside.size
      if (below >= 0 && below < CAREFUL_SIZES) this.exchange()
      const weakest = this.extreme(
        [...this.inside].filter((g) => !this.forced.has(g)),
        -1,
      )
      if (weakest === undefined) return
      this.toggle(weakest)
      this.record()
    }
  }

  /** Adds the most useful variable until there are `most`, with exchanges. */
  forward(from: Support, most: number): void {
    this.moveTo(from)
    this.exchange()
    while (this.inside.size < most) {
      const strongest = this.extreme(this.outside(), 1)
      if (strongest === undefined) return
      this.toggle(strongest)
      this.record()
      this.exchange()
    }
  }

  private moveTo(support: Support): void {
    this.operator.reset()
    this.inside.clear()
    for (const g of new Set([...this.forced, ...support])) if (this.columns.has(g)) this.toggle(g)
    this.record()
  }

  private outside(): number[] {
    return [...this.columns.keys()].filter((g) => !this.inside.has(g))
  }

  private columnsOf(variable: number): readonly number[] {
    return this.columns.get(variable) ?? []
  }

  private toggle(variable: number): void {
    const { operator, inside } = this
    const isLeaving = inside.delete(variable)
    if (!isLeaving) inside.add(variable)
    for (const k of this.columnsOf(variable))
      if (!isLeaving || operator.isSwept[k]) operator.toggle(k)
  }

  /** The variable whose toggling changes the fit most (1) or least (−1) for what it costs. */
  private extreme(variables: readonly number[], sign: number): number | undefined {
    let found: number | undefined
    let most = -Infinity
    for (const g of variables) {
      const all = this.columnsOf(g)
      const columns = sign > 0 ? all : all.filter((k) => this.operator.isSwept[k])
      const effect = columns.length > 0 ? this.operator.effect(columns) : 0
      const merit = (sign * effect) / (all.length + COST_OF_PICK)
      if (merit > most) [found, most] = [g, merit]
    }
    return found
  }

  /** Makes the best exchange of one single column for another, for as long as there is one. */
  private exchange(): void {
    const { operator } = this
    for (let left = this.columns.size; left > 0; left--) {
      const outside = this.singles.filter((k) => !this.inside.has(this.owners[k]))
      let best = {
        gain: LEAST_GAIN * Math.abs(operator.residualSquares()),
        columns: [] as number[],
      }
      for (const leaving of this.singles.filter((k) => operator.isSwept[k])) {
        const { column, gain } = operator.bestReplacement(leaving, outside)
        const net = gain - operator.effect([leaving])
        if (net > best.gain) best = { gain: net, columns: [leaving, column] }
      }
      if (best.columns.length === 0) return
      for (const k of best.columns) this.toggle(this.owners[k])
      this.record()
    }
  }

  private record(): void {
    const squares = this.operator.residualSquares()
    let size = 0
    for (const g of this.inside) size += this.columnsOf(g).length
    const known = this.best.get(size)
    if (!known || squares < known.squares)
      this.best.set(size, { squares, support: [...this.inside] })
  }
}
