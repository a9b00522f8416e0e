import type { Solver } from './solver'

/**
 * Says when to renew the weights of a QuadraticModel: once the iterations that stale ones have
 * added cost as much as a new Gram matrix and its factor would.
 */
export class RenewalSchedule {
  /** Iterations since the last renewal, beyond the `needed` that a λ takes on fresh weights. */
  private wasted = 0
  private needed = 0
  private isFresh = false
  private startedFresh = false
  private notBefore = 0

  constructor(private readonly solver: Solver) {}

  /** Damped weights are for one step only. */
  renewed(isDamped: boolean): void {
    this.isFresh = true
    this.wasted = isDamped ? Infinity : 0
  }

  begin(isTypical: boolean): void {
    this.startedFresh = this.isFresh && isTypical
    this.isFresh = false
    this.notBefore = 0
  }

  end(iteration: number): void {
    if (this.startedFresh) this.needed = iteration
  }

  /** Hears of an iteration that was not the last. */
  isDueAfter(iteration: number): boolean {
    if (iteration >= this.needed) this.wasted++
    if (this.wasted <= this.cost() || iteration < this.notBefore) return false
    // New weights cost the acceleration its memory, so within one λ they come ever more rarely.
    this.notBefore = 3 * (iteration + 1)
    return true
  }

  /** In iterations, from rough counts of the multiplications in each. */
  private cost(): number {
    const { set, descent } = this.solver
    const { size, responses } = set
    const { rows, columns, entries } = set.design
    if (descent.loss !== descent.gramLoss) return 0
    const pass = (size * entries) / (columns || 1)
    const renewal = pass * (size / 5 + 6) + size ** 3 / 4
    return renewal / (responses.columns * (2 * pass + 60 * rows + 8 * size * size))
  }
}
