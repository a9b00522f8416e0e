import { type Candidate, type Choice, type Criterion, InputError, type Sample } from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import type { Problem } from '../path/problem'
import { freedomOf, type Refitter, type Support, sizeOf } from '../path/refitter'
import { findRival, type Refit, refutes, type Shape } from './refutation'

export interface ChosenSupport {
  /** Those that the Criterion saw. */
  readonly candidates: Candidate[]
  readonly choice: Choice
  readonly support: Support
}

interface Member extends Refit {
  readonly support: Support
  readonly candidate: Candidate
}

const keyOf = (support: Support) => new Int32Array(support).sort().join()

/** The distinct supports seen so far, each refitted, and the Criterion that chooses among them. */
export class Collection {
  /** No support that holds one of these is offered to the Criterion. */
  readonly barred = new Set<number>()
  private readonly members = new Map<string, Member>()
  private readonly forced: number
  private readonly shape: Shape
  private readonly sample: Sample
  /** Nor is one that this refutes. */
  private rival?: Refit

  constructor(
    private readonly problem: Problem,
    readonly refitter: Refitter,
    private readonly criterion: Criterion,
  ) {
    const { factors, data } = problem
    this.forced = factors.filter((factor) => factor === 0).length
    const [rows, responses] = [sizeOf(problem), data.responses.length]
    this.shape = { rows, responses, variables: factors.length }
    this.sample = { rows, responses, predictors: factors.length }
  }

  add(support: Support): Candidate {
    const key = keyOf(support)
    const known = this.members.get(key)
    if (known) return known.candidate
    const fit = this.refit(support)
    const id = `model ${this.members.size + 1}`
    const candidate = { id, logLikelihood: fit.logLikelihood, ...this.sizeOf(support) }
    this.members.set(key, { ...fit, support, candidate })
    // Correlated noise can stand in for a signal that the responses share, so it must pay its way.
    const logLikelihood = this.refitter.uncorrelated?.(support)
    if (logLikelihood !== undefined) {
      const dimension = candidate.dimension - this.refitter.noiseDimension + this.shape.responses
      const plain = { ...candidate, id: `${id}, uncorrelated noise`, logLikelihood, dimension }
      this.members.set(`${key};`, { ...fit, support, candidate: plain })
    }
    return candidate
  }

  /** The least that the Criterion charges a support, if it says. */
  price(support: Support): number | undefined {
    return this.criterion.penalty?.(this.sizeOf(support), this.sample)
  }

  /** Whether a member, or one of `others`, refutes a choice. If so, it rules out all such supports. */
  challenge(chosen: Support, others: readonly Support[]): boolean {
    const fits = [...this.standing(), ...others.map((support) => this.refit(support))]
    this.rival = findRival(this.refit(chosen), fits, this.shape)
    return this.rival !== undefined
  }

  /** Rules some variables out, and adds what is left of a support. Any rival may have needed them. */
  bar(variables: Support, from: Support): void {
    for (const g of variables) this.barred.add(g)
    this.rival = undefined
    this.add(from.filter((g) => !this.barred.has(g)))
  }

  choose(): ChosenSupport {
    const standing = this.standing()
    const candidates = standing.map(({ candidate }) => candidate)
    const choice = this.criterion.choose(candidates, this.sample)
    const chosen = standing.find(({ candidate }) => candidate.id === choice.id)
    if (!chosen) throw new InputError(`The criterion chose "${choice.id}", which is no candidate.`)
    return { candidates, choice, support: chosen.support }
  }

  private standing(): Member[] {
    const { rival, shape, barred } = this
    const allowed = [...this.members.values()].filter(
      ({ support }) => !support.some((g) => barred.has(g)),
    )
    return rival ? allowed.filter((member) => !refutes(rival, member, shape)) : allowed
  }

  private sizeOf(support: Support) {
    const { rows, responses, variables } = this.shape
    const { likelihood, intercept } = this.problem
    const offered = variables - this.forced
    const picks = Math.max(0, Math.min(support.length - this.forced, Math.floor(offered / 2)))
    const regressors = freedomOf(this.problem, support) + Number(intercept)
    // With an η for each class, the first class's is not free; Cox's model has no intercept.
    const [width, isRelative] = [
      likelihood?.intercepts.length ?? responses,
      likelihood?.family.isRelative,
    ]
    const fixed = isRelative ? (width > 1 ? regressors : 1) : 0
    return {
      dimension: regressors * width - fixed + this.refitter.noiseDimension,
      logMultiplicity: logChoose(offered, picks),
      picks,
      smallSampleFactor: 1 / Math.max(1 - (regressors + responses + 1) / 2 / rows, 0.1),
    }
  }

  private refit(support: Support): Refit {
    return {
      logLikelihood: this.refitter.logLikelihood(support),
      variables: support.length,
      regressors: freedomOf(this.problem, support) + Number(this.problem.intercept),
    }
  }
}
