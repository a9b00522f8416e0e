import { type Candidate, type Choice, type Criterion, InputError } from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import type { Problem } from '../path/problem'
import type { Refitter } from './refit'
import { findRival, type Refit, refutes, type Shape } from './refutation'

/** Places among a problem's variables. */
export type Support = readonly number[]

export interface Outcome {
  /** Those that the Criterion saw. */
  readonly candidates: Candidate[]
  readonly choice: Choice
  readonly support: Support
}

interface Member extends Refit {
  readonly support: Support
  readonly candidate: Candidate
}

export const freedomOf = ({ freedoms }: Problem, support: Support) =>
  support.reduce((sum, g) => sum + freedoms[g], 0)

const keyOf = (support: Support) => new Int32Array(support).sort().join()

/** The distinct supports seen so far, each refitted. */
export class Collection {
  private readonly members = new Map<string, Member>()
  private readonly forced: number
  private readonly shape: Shape
  /** The supports that it refutes are kept from the Criterion. */
  private rival?: Refit

  constructor(
    private readonly problem: Problem,
    private readonly refitter: Refitter,
  ) {
    const { factors, responses } = problem
    this.forced = factors.filter((factor) => factor === 0).length
    this.shape = { rows: refitter.rows, responses: responses.length, variables: factors.length }
  }

  add(support: Support): void {
    const key = keyOf(support)
    if (this.members.has(key)) return
    const { refitter, forced } = this
    const { rows, responses, variables } = this.shape
    const fit = this.refit(support)
    const offered = variables - forced
    const picks = Math.max(0, Math.min(support.length - forced, Math.floor(offered / 2)))
    const candidate = {
      id: `model ${this.members.size + 1}`,
      logLikelihood: fit.logLikelihood,
      dimension: fit.regressors * responses + refitter.noiseDimension,
      logMultiplicity: logChoose(offered, picks),
      picks,
      smallSampleFactor: 1 / Math.max(1 - (fit.regressors + responses + 1) / 2 / rows, 0.1),
    }
    this.members.set(key, { ...fit, support, candidate })
  }

  /** Adds what is left as a support's variables go one by one, from the least missed to the most. */
  addPruned(support: Support): void {
    const without = (g: number) =>
      this.refitter.logLikelihood(support.filter((other) => other !== g))
    const order = support
      .filter((g) => this.problem.factors[g] > 0)
      .map((g) => ({ g, logLikelihood: without(g) }))
      .sort((a, b) => b.logLikelihood - a.logLikelihood)
    let left = support
    for (const { g } of order) {
      left = left.filter((other) => other !== g)
      this.add(left)
    }
  }

  /** Whether a member, or one of `others`, refutes a choice. If so, it rules out all such supports. */
  challenge(chosen: Support, others: readonly Support[]): boolean {
    const fits = [...this.members.values(), ...others.map((support) => this.refit(support))]
    this.rival = findRival(this.refit(chosen), fits, this.shape)
    return this.rival !== undefined
  }

  choose(criterion: Criterion): Outcome {
    const { rival, shape } = this
    const standing = [...this.members.values()].filter(
      (member) => !rival || !refutes(rival, member, shape),
    )
    const candidates = standing.map(({ candidate }) => candidate)
    const { rows, responses, variables: predictors } = shape
    const choice = criterion.choose(candidates, { rows, predictors, responses })
    const chosen = standing.find(({ candidate }) => candidate.id === choice.id)
    if (!chosen) throw new InputError(`The criterion chose "${choice.id}", which is no candidate.`)
    return { candidates, choice, support: chosen.support }
  }

  private refit(support: Support): Refit {
    return {
      logLikelihood: this.refitter.logLikelihood(support),
      variables: support.length,
      regressors: freedomOf(this.problem, support) + Number(this.problem.intercept),
    }
  }
}
