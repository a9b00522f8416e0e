import type { Workspace } from '@vs/kernels'
import type { Penalty } from '../penalties/penalty'
import { Certificate } from './certificate'
import { DirectNewton } from './direct-newton'
import { GramLoss } from './gram-loss'
import { IterativeNewton } from './iterative-newton'
import { LineSearch, type StepKind } from './line-search'
import { LocalModel } from './local-model'
import type { Loss } from './loss'
import { ResidualLoss } from './residual-loss'
import { sweep } from './sweep'
import type { WorkingSet } from './working-set'

/** The descent gives up after so many Newton steps in which the gap has reached no new low. */
const PATIENCE = 100
/** After so many, rounding may be what holds it up, and the certificate allows for that. */
const STALL = 2
/** Newton steps that take a least-squares fit to the limit of rounding. */
const REFINEMENTS = 3
/** A run of Newton steps has one for each block to leave, and so many more. */
const SPARE_STEPS = 20
const FEWEST_ITERATIONS = 10
const MOST_ITERATIONS = 200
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
  /** The slots whose score is known. */
  private known = -1
  /** A budget within which conjugate gradients are not expected to finish. */
  private tooFewIterations = FEWEST_ITERATIONS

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
    this.iterative = new IterativeNewton(space, set, this.model)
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
    this.tooFewIterations = FEWEST_ITERATIONS
  }

  /** Returns the gap that it reached. */
  run(lambda: number, tolerance: number): number {
    const { set, loss, penalty } = this
    if (this.known !== set.size) loss.refresh()
    this.known = set.size
    for (let lowest = Infinity, idle = 0; ; ) {
      const isSolved = this.newtonSteps(loss, lambda) === 'whole'
      const gap = this.certificate.relativeGap(loss.value(), lambda, idle >= STALL)
      if (gap <= tolerance || idle === PATIENCE) return gap
      idle = gap < lowest ? 0 : idle + 1
      lowest = Math.min(lowest, gap)
      sweep(set, loss, penalty, lambda, isSolved && idle === 0)
    }
  }

  /** From zero, fits the unpenalised blocks alone, and returns the length of each block's score. */
  fitUnpenalised(): Float64Array {
    const { set, loss } = this
    loss.refresh()
    const steps = set.factors.subarray(0, set.blocks).includes(0) ? REFINEMENTS : 0
    for (let step = 0; step < steps; step++) this.newtonSteps(loss, 1)
    return this.certificate.scoreLengths().subarray(0, set.blocks)
  }

  /** Steps until one is whole. A sweep any sooner would let in blocks that must then leave again. */
  private newtonSteps(loss: Loss, lambda: number): StepKind {
    let outcome: StepKind = 'partial'
    for (let left = this.set.blocks + SPARE_STEPS; left > 0 && outcome === 'partial'; left--) {
      this.propose(loss, lambda)
      outcome = this.search.step(loss, lambda)
    }
    return outcome
  }

  /** Conjugate gradients go first where they may well cost less than a direct solve. */
  private propose(loss: Loss, lambda: number): void {
    const hasGram = loss === this.gramLoss
    const budget = hasGram ? this.direct.cost() : MOST_ITERATIONS
    if (!hasGram || budget > this.tooFewIterations) {
      this.model.expand(lambda)
      if (this.iterative.solve(loss, budget) || !hasGram) return
      this.tooFewIterations = 2 * budget
    }
    this.model.expand(lambda)
    this.direct.solve()
  }
}
