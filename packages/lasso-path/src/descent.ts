import type { Workspace } from '@vs/kernels'
import { relativeGap } from './certificate'
import { LineSearch } from './line-search'
import { GramLoss, type Loss, ResidualLoss } from './loss'
import { Newton } from './newton'
import type { Penalty } from './penalty'
import { sweep } from './sweep'
import type { WorkingSet } from './working-set'

/** The descent gives up after so many rounds in which the gap has reached no new low. */
const PATIENCE = 2000

const MOST_GRAM_SLOTS = 8000

/** The most slots that a Gram matrix is kept for: about as many entries as X has. */
const gramSlots = (rows: number, columns: number) =>
  Math.min(columns, MOST_GRAM_SLOTS, Math.max(400, Math.ceil(1.2 * Math.sqrt(rows * columns))))

/** Minimises the objective on a working set, by coordinate sweeps and Newton steps. */
export class Descent {
  readonly gramLoss: GramLoss
  readonly residualLoss: ResidualLoss
  private readonly newton: Newton
  private readonly search: LineSearch

  static capacity(rows: number, columns: number, responses: number): number {
    const slots = gramSlots(rows, columns)
    const losses = GramLoss.capacity(slots, responses) + ResidualLoss.capacity(rows, responses)
    return losses + Newton.capacity(slots)
  }

  constructor(
    space: Workspace,
    private readonly set: WorkingSet,
    private readonly penalty: Penalty,
  ) {
    this.residualLoss = new ResidualLoss(space, set)
    this.gramLoss = new GramLoss(space, set, gramSlots(set.design.rows, set.design.columns))
    this.newton = new Newton(space, set, this.gramLoss, penalty)
    this.search = new LineSearch(set, penalty)
  }

  get loss(): Loss {
    return this.set.size <= this.gramLoss.gram.columns ? this.gramLoss : this.residualLoss
  }

  /** Forgets the set's slots. */
  clear(): void {
    this.gramLoss.clear()
    this.newton.clear()
  }

  /** Returns the gap that it reached. */
  run(lambda: number, tolerance: number): number {
    const { set, loss, penalty, newton } = this
    loss.refresh()
    let lowest = Infinity
    let work = 0
    for (let idle = 0; ; idle++) {
      // A costly Newton step waits until the sweeps have cost as much, since they may well suffice.
      if (loss === this.gramLoss && work >= newton.extraWork()) {
        do newton.propose(lambda)
        while (this.search.step(loss, lambda) === 'blocked')
        work = 0
      }
      const gap = relativeGap(set, loss.value(), penalty, lambda)
      if (gap <= tolerance || idle === PATIENCE) return gap
      if (gap < lowest) [lowest, idle] = [gap, 0]
      sweep(set, loss, penalty, lambda)
      if (loss !== this.gramLoss) loss.refresh()
      work += loss.sweepWork
    }
  }
}
