import type { Workspace } from '@vs/kernels'
import { Certificate } from './certificate'
import { DirectNewton } from './direct-newton'
import { GramLoss } from './gram-loss'
import { IterativeNewton } from './iterative-newton'
import { LineSearch, type Outcome } from './line-search'
import { LocalModel, type NewtonSolver } from './local-model'
import type { Loss } from './loss'
import type { Penalty } from './penalty'
import { ResidualLoss } from './residual-loss'
import { sweep } from './sweep'
import type { WorkingSet } from './working-set'

/** The descent gives up after so many Newton steps in which the gap has reached no new low. */
const PATIENCE = 100
/** After so many, rounding may be what holds it up, and the certificate allows for that. */
const STALL = 2
/** Newton steps that take a least-squares fit to the limit of rounding. */
const REFINEMENTS = 3
const LEAST_GRAM_SLOTS = 400
const MOST_GRAM_SLOTS = 8000

/** A Gram matrix is kept while it is little larger than X, and has a few slots for each row at most. */
export function gramSlots(rows: number, columns: number): number {
  const worthwhile = Math.ceil(Math.min(1.2 * Math.sqrt(rows * columns), 4 * rows))
  return Math.min(columns, MOST_GRAM_SLOTS, Math.max(LEAST_GRAM_SLOTS, worthwhile))
}

/** Minimises the objective on a working set: sweeps find the support, and Newton steps solve on it. */
export class Descent {
  readonly gramLoss: GramLoss
  readonly residualLoss: ResidualLoss
  private readonly model: LocalModel
  private readonly direct: DirectNewton
  private readonly iterative: IterativeNewton
  private readonly search: LineSearch
  private readonly certificate: Certificate
  /** The slots whose pull is known. */
  private known = -1

  static capacity(rows: number, columns: number, responses: number): number {
    const slots = gramSlots(rows, columns)
    return (
      GramLoss.capacity(slots, responses) +
      ResidualLoss.capacity(rows, responses) +
      DirectNewton.capacity(slots) +
      IterativeNewton.capacity(columns, responses) +
      LineSearch.capacity(columns, responses) +
      Certificate.capacity(columns)
    )
  }

  constructor(
    space: Workspace,
    private readonly set: WorkingSet,
    private readonly penalty: Penalty,
  ) {
    this.model = new LocalModel(set, penalty)
    this.search = new LineSearch(space, set, penalty)
    this.certificate = new Certificate(space, set, penalty)
    this.residualLoss = new ResidualLoss(space, set)
    this.iterative = new IterativeNewton(space, set, this.model, this.residualLoss)
    this.gramLoss = new GramLoss(space, set, gramSlots(set.design.rows, set.design.columns))
    this.direct = new DirectNewton(space, set, this.model, this.gramLoss.gram)
  }

  get loss(): Loss {
    return this.set.size <= this.gramLoss.gram.columns ? this.gramLoss : this.residualLoss
  }

  /** Forgets the set's slots. */
  clear(): void {
    this.gramLoss.clear()
    this.direct.clear()
    this.known = -1
  }

  /** Returns the gap that it reached. */
  run(lambda: number, tolerance: number): number {
    const { set, loss, penalty, newton } = this
    if (this.known !== set.size) loss.refresh()
    this.known = set.size
    let lowest = Infinity
    for (let sweeps = 0, idle = 0; ; sweeps++) {
      const cost = newton.cost()
      const isDue = sweeps >= cost
      const isSolved = isDue && this.newtonSteps(loss, lambda) === 'taken' && cost === 0
      const gap = this.certificate.relativeGap(loss.value(), lambda, idle >= STALL)
      if (isDue) {
        idle = gap < lowest ? 0 : idle + 1
        lowest = Math.min(lowest, gap)
        sweeps = 0
      }
      if (gap <= tolerance || idle === PATIENCE) return gap
      sweep(set, loss, penalty, lambda, isSolved && idle === 0)
    }
  }

  /** From zero, fits the unpenalised blocks alone, and returns the length of each block's pull. */
  fitUnpenalised(): Float64Array {
    const { set, loss } = this
    loss.refresh()
    const steps = set.factors.subarray(0, set.blocks).includes(0) ? REFINEMENTS : 0
    for (let step = 0; step < steps; step++) this.newtonSteps(loss, 1)
    return this.certificate.pullLengths().subarray(0, set.blocks)
  }

  private get newton(): NewtonSolver {
    return this.loss === this.gramLoss ? this.direct : this.iterative
  }

  /** Steps until no more blocks drop out. */
  private newtonSteps(loss: Loss, lambda: number): Outcome {
    for (;;) {
      this.model.expand(lambda)
      this.newton.solve()
      const outcome = this.search.step(loss, lambda)
      if (outcome !== 'blocked') return outcome
    }
  }
}
