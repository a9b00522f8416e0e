import type { Shape } from '@vs/core'
import { paddedLength, type Workspace } from '@vs/kernels'
import { Anderson } from './anderson'
import { Coupling } from './coupling'
import { Iterate, type Likelihood, leastLoss, shareExplained } from './likelihood'
import { QuadraticModel } from './quadratic-model'
import { RenewalSchedule } from './renewal'
import type { PathSolver, Solver } from './solver'
import type { WorkingSet } from './working-set'

const MOST_ITERATIONS = 500
/** Each least-squares problem may take this share of the tolerance. */
const INNER_SHARE = 0.1
/** Variables join the working set when they would enter at this share of λ, as they soon will. */
const NEARBY = 0.92
/** A step that fails on fresh weights is retried with them multiplied by this. */
const DAMPING = 4
/** The loss is known to about this share. */
const ROUNDING = 1e-13
/** Unpenalised coefficients go to this gap, since their error is only its root. */
const UNPENALISED_TOLERANCE = 1e-14
/** A fit runs off to infinity if η still moves so far when the gap is so small. */
const DIVERGENCE = { move: 0.3, gap: 1e-9 }
/** A fit that leaves this share of the deviance is perfect: nothing is gained by going on. */
const PERFECT = 1e-7

/**
 * Minimises −ℓ/Σw + λ Σ v·h(‖B_g‖) by a run of weighted least-squares problems. Their weights are
 * renewed only when stale ones have cost as much as that would. Meanwhile, Anderson's acceleration
 * and extrapolation along the path make up for them.
 */
export class ProximalNewton implements PathSolver {
  readonly set: WorkingSet
  shape: Shape
  isDiverging = false
  private readonly model: QuadraticModel
  private readonly anderson: Anderson
  private readonly schedule: RenewalSchedule
  private readonly coupling: Coupling
  /** The best point so far, one that is being tried, and the solution before the last. */
  private current: Iterate
  private trial: Iterate
  private readonly earlier: Iterate
  /** The λ of the last solution, and of the one before. */
  private lambdas = [Infinity, Infinity]
  private nullEta?: Float64Array
  private nullLoss = Infinity
  private least?: number
  private entryLevel = Infinity

  static capacity(rows: number, width: number): number {
    const length = paddedLength(rows) * width
    return QuadraticModel.capacity(rows, width) + Anderson.capacity(length) + 9 * length
  }

  constructor(
    space: Workspace,
    private readonly solver: Solver,
    private readonly likelihood: Likelihood,
  ) {
    const { intercepts, offset, shape } = likelihood
    const { rows, intercept } = solver.set.design
    this.set = solver.set
    this.model = new QuadraticModel(space, solver, likelihood)
    this.anderson = new Anderson(space, this.model.responses.values.length)
    this.schedule = new RenewalSchedule(solver)
    this.coupling = new Coupling(likelihood, solver.set, this.model)
    this.current = new Iterate(space, likelihood)
    this.trial = new Iterate(space, likelihood)
    this.earlier = new Iterate(space, likelihood)
    this.shape = shape
    this.least = leastLoss(likelihood, shape)
    const { eta } = this.current
    for (let at = 0; at < eta.length; at++)
      eta[at] = (intercept ? intercepts[Math.floor(at / rows)] : 0) + (offset?.[at % rows] ?? 0)
    this.current.evaluate(shape)
    this.iterate(0, UNPENALISED_TOLERANCE, false)
    this.nullEta = this.current.eta.slice()
    this.nullLoss = this.current.loss
    solver.addForced()
    if (solver.set.blocks > 0) this.iterate(0, UNPENALISED_TOLERANCE, false)
  }

  largestScore(): number {
    this.entryLevel = this.solver.largestScore()
    return this.entryLevel
  }

  solve(lambda: number, tolerance: number): number {
    if (lambda * this.solver.penalty.slope(0, lambda) >= this.entryLevel) return 0
    const goal = lambda > 0 ? tolerance : Math.min(tolerance, UNPENALISED_TOLERANCE)
    return this.iterate(lambda, goal, true)
  }

  explained(): number {
    const { family, observations, totalWeight } = this.likelihood
    const { nullEta, shape } = this
    const nullLoss =
      nullEta && family.fitShape
        ? -family.expand(observations, nullEta, shape) / totalWeight
        : this.nullLoss
    return shareExplained(this.current.loss, nullLoss, this.least)
  }

  weakPivots(): number {
    return this.solver.weakPivots()
  }

  separatesClasses(): boolean {
    const { family, observations } = this.likelihood
    const { weights, y, trials } = observations
    // A class's score is its weight times 1 − p in its own rows, and times −p in the others.
    const isRight = (score: number, at: number) =>
      Math.abs(score) < (weights?.[at % y.length] ?? 1) / 2
    return family.isCategorical === true && !trials && this.current.score.every(isRight)
  }

  /** Starts from the working responses that the last two solutions point to. */
  private extrapolate(lambda: number): void {
    const { model, current, earlier } = this
    const [last, before] = this.lambdas
    const reach = Math.min(1, (last - lambda) / (before - last)) || 0
    model.responses.values.fill(0)
    model.addResponses(current, 1 + reach, model.responses)
    if (reach > 0) model.addResponses(earlier, -reach, model.responses)
    earlier.eta.set(current.eta)
    earlier.score.set(current.score)
    this.lambdas = [lambda, last]
    this.anderson.shift()
  }

  /** Returns the gap over the objective, which is measured from the saturated model. */
  private iterate(lambda: number, tolerance: number, mayGrow: boolean): number {
    const { solver, model, set, schedule } = this
    let best = this.current.loss + set.price(solver.penalty, lambda)
    let [gap, failures] = [1, 0]
    if (lambda === 0) this.renew()
    else this.extrapolate(lambda)
    schedule.begin(lambda > 0)
    for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
      const scale = this.least === undefined ? 1 / 2 : Math.max(best - this.least, ROUNDING)
      const step = this.tryStep(lambda, tolerance * scale)
      const isNear = step.gap <= tolerance * scale
      if (!(isNear || step.objective <= best + step.slack + ROUNDING * Math.abs(best))) {
        this.retreat(++failures)
        continue
      }
      gap = Math.min(1, step.gap / scale)
      best = step.objective
      failures = 0
      const isRunaway = lambda === 0 && gap < DIVERGENCE.gap && this.move() > DIVERGENCE.move
      ;[this.current, this.trial] = [this.trial, this.current]
      if (this.nullEta && (isRunaway || this.isPerfect(best))) {
        this.isDiverging ||= lambda === 0
        return Math.min(gap, tolerance)
      }
      const gain = isNear || iteration === 0 ? this.refitShape() : 0
      const isSettled = gain <= tolerance * scale
      best -= gain
      const mustLook = mayGrow && (isNear || lambda === 0)
      const hasGrown = mustLook && solver.admit(lambda, NEARBY * lambda, model.residuals)
      if (isNear && isSettled && !hasGrown) {
        schedule.end(iteration)
        return gap
      }
      // Only exact Newton steps show whether unpenalised coefficients run away.
      if (schedule.isDueAfter(iteration) || (lambda === 0 && set.responses.columns === 1))
        this.renew()
      else if (isSettled) this.anderson.advance(model.responses.values, model.image.values)
      else this.restart()
      if (hasGrown) this.anderson.shift()
    }
    return gap
  }

  /** Solves the model into `trial`. The slack is what that solve left to gain. */
  private tryStep(lambda: number, allowed: number) {
    const { solver, model, set, trial, shape } = this
    model.pose()
    const slack = solver.descent.improve(lambda, INNER_SHARE * allowed)
    model.readFit(trial.eta)
    trial.evaluate(shape)
    const gap = Math.max(0, slack - ROUNDING * set.totalSquares) + model.gapAt(trial)
    return {
      slack,
      objective: trial.loss + set.price(solver.penalty, lambda),
      gap: gap <= allowed ? this.coupling.correct(gap, allowed, trial.eta, shape) : gap,
    }
  }

  private isPerfect(objective: number): boolean {
    const { least, nullLoss } = this
    return least !== undefined && objective - least < PERFECT * (nullLoss - least)
  }

  /** After a step uphill: first without acceleration, then on fresh weights, then ever more damped. */
  private retreat(failures: number): void {
    this.anderson.forget()
    if (failures === 1) this.restart()
    else this.renew(DAMPING ** (failures - 2))
  }

  private restart(): void {
    this.model.responses.values.fill(0)
    this.model.addResponses(this.current, 1, this.model.responses)
    this.anderson.shift()
  }

  private renew(damping = 1): void {
    this.model.reweight(this.current, damping)
    this.anderson.forget()
    this.restart()
    this.schedule.renewed(damping > 1)
  }

  /** Returns what the new shape gains. */
  private refitShape(): number {
    const { likelihood, current } = this
    if (!likelihood.family.fitShape) return 0
    const before = current.loss
    this.shape = likelihood.family.fitShape(likelihood.observations, current.eta, this.shape)
    this.least = leastLoss(likelihood, this.shape)
    current.evaluate(this.shape)
    return before - current.loss
  }

  /** The largest change in η from the current point to the trial. */
  private move(): number {
    const { eta } = this.current
    return this.trial.eta.reduce((most, each, at) => Math.max(most, Math.abs(each - eta[at])), 0)
  }
}
