import type { Design } from '@vs/design'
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
/** A gap that keeps this share of itself calls for a fresh factor. */
const SLOW_FALL = 0.5
/** Newton steps that take a least-squares fit to the limit of rounding. */
const REFINEMENTS = 3
/** A λ at which no penalised block can move. */
const BEYOND_ALL = 1e150
/** A run of Newton steps has one for each block to leave, and so many more. */
const SPARE_STEPS = 20
const FEWEST_ITERATIONS = 10
const MOST_ITERATIONS = 200
const LEAST_GRAM_SLOTS = 400
const MOST_GRAM_SLOTS = 8000

/** `improve` stops once a round gains less than this share of what all its rounds have gained. */
const SLOW_GAIN = 0.01
/** Conjugate gradients cut the squared residual by the first ratio, or in `improve` by the second. */
const REDUCTION = 1e-2
const LEFT_BY_ROUND = 0.04

/** A Gram matrix is kept while it is little larger than X, and a column of it than a few of X's. */
export function gramSlots({ entries, columns }: Pick<Design, 'entries' | 'columns'>): number {
  const worthwhile = Math.ceil(Math.min(1.2 * Math.sqrt(entries), (4 * entries) / (columns || 1)))
  return Math.min(columns, MOST_GRAM_SLOTS, Math.max(LEAST_GRAM_SLOTS, worthwhile))
}

/** Minimises the objective on a working set: sweeps find the support, and Newton steps solve on it. */
export class Descent {
  readonly gramLoss: GramLoss
  readonly residualLoss: ResidualLoss
  private readonly model: LocalModel
  readonly direct: DirectNewton
  private readonly iterative: IterativeNewton
  private readonly search: LineSearch
  private readonly certificate: Certificate
  /** The slots whose score is known. */
  private known = -1
  /** A budget within which conjugate gradients are not expected to finish. */
  private tooFewIterations = FEWEST_ITERATIONS

  static capacity(design: Design, responses: number): number {
    const { rows, columns } = design
    const slots = gramSlots(design)
    return (
      GramLoss.capacity(slots, responses) +
      ResidualLoss.capacity(rows, responses) +
      DirectNewton.capacity(slots) +
      IterativeNewton.capacity(columns, responses) +
      LineSearch.capacity(columns, responses) +
      Certificate.capacity(columns, responses)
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
    this.gramLoss = new GramLoss(space, set, gramSlots(set.design))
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

  /** Hears that the set's responses have changed. */
  retarget(): void {
    this.gramLoss.retarget()
    this.known = -1
  }

  /** Returns the gap that it reached, over the objective. */
  run(lambda: number, tolerance: number): number {
    const loss = this.refreshedLoss()
    for (let lowest = Infinity, idle = 0; ; ) {
      const isSolved = this.newtonSteps(loss, lambda) === 'whole'
      const gap = this.certificate.relativeGap(loss.value(), lambda, idle >= STALL)
      if (gap <= tolerance || idle === PATIENCE) return gap
      if (gap > SLOW_FALL * lowest) this.direct.expire()
      idle = gap < lowest ? 0 : idle + 1
      lowest = Math.min(lowest, gap)
      this.sweep(loss, lambda, isSolved && idle === 0)
    }
  }

  /**
   * For a problem that is itself an approximation, and will change: stops when rounds gain little.
   * Returns what is left to gain: the gap, or the last round's gain if that is less.
   */
  improve(lambda: number, enough: number): number {
    if (this.loss !== this.gramLoss) return this.improveOnce(lambda)
    const { certificate } = this
    const loss = this.refreshedLoss()
    const start = loss.value() + this.set.price(this.penalty, lambda)
    for (let last = Infinity, round = 0; ; round++) {
      const isSolved = this.newtonSteps(loss, lambda) === 'whole'
      const gap = certificate.relativeGap(loss.value(), lambda, true)
      const { objective } = certificate
      const left = Math.min(gap * objective, Math.abs(last - objective))
      const isSlow = round > 0 && left <= SLOW_GAIN * (start - objective)
      if (!(left > enough) || isSlow || round === PATIENCE) return left
      last = objective
      this.sweep(loss, lambda, isSolved && round === 0)
    }
  }

  /** Without a Gram matrix a round is as dear as a new approximation, so one comes after each. */
  private improveOnce(lambda: number): number {
    const { set, penalty, residualLoss: loss } = this
    loss.updateResiduals()
    const start = loss.value() + set.price(penalty, lambda)
    sweep(set, loss, penalty, lambda, false)
    this.model.expand(lambda)
    this.iterative.solve(loss, MOST_ITERATIONS, LEFT_BY_ROUND)
    this.search.step(loss, lambda)
    this.known = set.size
    return LEFT_BY_ROUND * Math.abs(start - loss.value() - set.price(penalty, lambda))
  }

  private refreshedLoss(): Loss {
    const { set, loss } = this
    if (this.known !== set.size) loss.refresh()
    this.known = set.size
    return loss
  }

  /** After a whole, exact Newton step, only the blocks at zero have anything to gain. */
  private sweep(loss: Loss, lambda: number, isSolved: boolean): void {
    const { set, penalty } = this
    const isExact = loss === this.gramLoss && !set.box && penalty.conjugate !== undefined
    sweep(set, loss, penalty, lambda, isSolved && isExact)
  }

  /** From zero, fits the unpenalised blocks alone, and returns the length of each block's score. */
  fitUnpenalised(): Float64Array {
    const { set, loss } = this
    loss.refresh()
    const steps = set.factors.subarray(0, set.blocks).includes(0) ? REFINEMENTS : 0
    if (steps > 0 && (set.box || loss !== this.gramLoss)) this.run(BEYOND_ALL, 0)
    for (let step = 0; step < steps; step++) this.newtonSteps(loss, 1)
    return this.certificate.scoreLengths(1).subarray(0, set.blocks)
  }

  /**
   * Steps until one is whole, as a sweep any sooner would let in blocks that must then leave again.
   * Conjugate gradients are too dear to spend on each block that leaves, so they take one step.
   */
  private newtonSteps(loss: Loss, lambda: number): StepKind {
    let outcome: StepKind = 'partial'
    for (let left = this.set.blocks + SPARE_STEPS; left > 0 && outcome === 'partial'; left--) {
      const isDirect = this.propose(loss, lambda)
      outcome = this.search.step(loss, lambda)
      if (!isDirect) break
    }
    return outcome
  }

  /** Conjugate gradients go first where they may well cost less. Returns whether the solve was direct. */
  private propose(loss: Loss, lambda: number): boolean {
    this.model.expand(lambda)
    const canFactor = loss === this.gramLoss && this.model.held.length === 0
    const budget = canFactor ? this.direct.cost() : MOST_ITERATIONS
    if (!canFactor || budget > this.tooFewIterations) {
      if (this.iterative.solve(loss, budget, REDUCTION) || !canFactor) return false
      this.tooFewIterations = 2 * budget
      this.model.expand(lambda)
    }
    this.direct.solve()
    return true
  }
}
