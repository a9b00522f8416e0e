import {
  type Candidate,
  type Choice,
  type Context,
  type Criterion,
  checkpoint,
  InputError,
  logChoose,
} from '@vs/core'
import type { SparseFit } from './fit'
import type { Problem } from './problem'
import { Refitter } from './refit'

/** Pruning starts from a support with so many to spare, and from one that is this large. */
const SPARE_VARIABLES = 10
const GENEROUS_SUPPORT = 100

/** Places among a problem's variables. */
type Support = readonly number[]

export interface Chosen {
  readonly candidates: Candidate[]
  readonly choice: Choice
  readonly support: Support
  /** By least squares. */
  readonly fit: SparseFit
}

/** Beyond half the rows, a least-squares fit says more about the noise than about the support. */
export const mostFreedom = ({ data }: Problem) => Math.floor((data.rowCount - 1) / 2)

const freedomOf = ({ freedoms }: Problem, support: Support) =>
  support.reduce((sum, g) => sum + freedoms[g], 0)

/** The distinct supports seen so far, each refitted. */
class Collection {
  readonly candidates: Candidate[] = []
  private readonly supports = new Map<string, Support>()
  private readonly seen = new Set<string>()
  private readonly forced: number

  constructor(
    private readonly problem: Problem,
    readonly refitter: Refitter,
  ) {
    this.forced = problem.factors.filter((factor) => factor === 0).length
  }

  add(support: Support): void {
    const key = support.toSorted((a, b) => a - b).join()
    if (this.seen.has(key)) return
    this.seen.add(key)
    const { problem, refitter, forced } = this
    const regressors = freedomOf(problem, support) + Number(problem.intercept)
    const offered = problem.factors.length - forced
    const picks = Math.max(0, Math.min(support.length - forced, Math.floor(offered / 2)))
    const id = `model ${this.candidates.length + 1}`
    this.supports.set(id, support)
    this.candidates.push({
      id,
      logLikelihood: refitter.logLikelihood(support),
      dimension: regressors * problem.responses.length + refitter.noiseDimension,
      logMultiplicity: logChoose(offered, picks),
      picks,
      smallSampleFactor:
        1 / Math.max(1 - (regressors + problem.responses.length + 1) / 2 / refitter.rows, 0.1),
    })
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

  choose(criterion: Criterion): { choice: Choice; support: Support } {
    const { problem, refitter } = this
    const sample = {
      rows: refitter.rows,
      predictors: problem.factors.length,
      responses: problem.responses.length,
    }
    const choice = criterion.choose(this.candidates, sample)
    const support = this.supports.get(choice.id)
    if (!support) throw new InputError(`The criterion chose "${choice.id}", which is no candidate.`)
    return { choice, support }
  }
}

/**
 * Lets a Criterion choose among a path's supports, each refitted by least squares. On correlated
 * columns false variables often enter before the last true one, so that no support of the path is
 * right. Pruning mends that: it adds subsets of the choice, and of two larger supports.
 */
export async function chooseSupport(
  problem: Problem,
  all: readonly Support[],
  criterion: Criterion,
  prune: boolean,
  { signal }: Context,
): Promise<Chosen> {
  const forced = [...problem.factors.keys()].filter((g) => problem.factors[g] === 0)
  const supports = [
    forced,
    ...all.filter((each) => freedomOf(problem, each) <= mostFreedom(problem)),
  ]
  const collection = new Collection(problem, new Refitter(problem, [...new Set(supports.flat())]))
  for (const support of supports) {
    await checkpoint(signal)
    collection.add(support)
  }
  let chosen = collection.choose(criterion)
  if (prune) {
    const generous = Math.max(GENEROUS_SUPPORT, 2 * chosen.support.length)
    collection.addPruned(supports.findLast(({ length }) => length <= generous) ?? forced)
    const size = 2 * chosen.support.length + SPARE_VARIABLES
    collection.addPruned(supports.find(({ length }) => length >= size) ?? forced)
    chosen = collection.choose(criterion)
    for (const pruned = new Set<Support>(); !pruned.has(chosen.support); ) {
      await checkpoint(signal)
      pruned.add(chosen.support)
      collection.addPruned(chosen.support)
      chosen = collection.choose(criterion)
    }
  }
  return {
    ...chosen,
    candidates: collection.candidates,
    fit: collection.refitter.fit(chosen.support),
  }
}
