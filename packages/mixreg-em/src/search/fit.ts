import { InputError } from '@vs/core'
import { frameOf } from '../data/frame'
import type { Study } from '../data/study'
import type { Parameters, Posterior, Structure } from '../em/component'
import { gateRefund } from '../em/gate'
import { type Origin, type Run, runEm, type Stop } from '../em/loop'
import { entropyOf, eStep, oneGroup } from '../em/posterior'
import { penaltyOf, type Rules, regressorCounts, type Search } from './size'
import { spuriousGroups } from './soundness'
import { keyOf } from './structure'

/** A fitted model of the collection. */
export interface Fit extends Run {
  readonly structure: Structure
  /** −Σ τ log τ */
  readonly entropy: number
  /** The part of the objective that EM does not see. */
  readonly refund: number
  /** The search's penalty less the objective. Lower is better. */
  readonly score: number
  readonly spurious: readonly number[]
}

/** A Fit with its E-step, which lasts until the caller's scope ends. */
export interface Fitted extends Parameters {
  readonly fit: Fit
  readonly posterior: Posterior
}

const UNFITTABLE =
  'No model could be fitted: the rows are too few for it, or the values span too many orders of magnitude.'

export const searchOf = (study: Study, { models, criterion }: Rules): Search => ({
  study,
  frame: frameOf(study),
  models,
  criterion,
})

export const isSound = (fit: Fit) => fit.spurious.length === 0

/** Orders fits from the best: sound ones first, then by score. */
export const byMerit = (a: Fit, b: Fit) =>
  Number(isSound(b)) - Number(isSound(a)) || a.score - b.score

export function assess(
  search: Search,
  structure: Structure,
  run: Run,
  posterior: Posterior,
): Fitted {
  const entropy = entropyOf(search.frame, posterior)
  const refund = gateRefund(search.frame, run.gates)
  const objective = run.objective + refund
  const score = penaltyOf(search, structure, run.sizes, entropy) - objective
  const fit = {
    ...run,
    objective,
    refund,
    structure,
    entropy,
    score,
    spurious: spuriousGroups(search, structure, run, posterior),
  }
  return { fit, posterior, components: run.components, gates: run.gates }
}

/** A Fit with its E-step on this Search's rows. */
export function expand(search: Search, fit: Fit): Fitted {
  const posterior = eStep(search.frame, search.models[fit.structure.model], fit)
  return { fit, posterior, components: fit.components, gates: fit.gates }
}

/** Runs EM. Another ComponentModel's parameters are no warm start. */
export function fitFrom(
  search: Search,
  origin: Origin & { readonly fit?: Fit },
  structure: Structure,
  stop: Stop,
): Fitted | undefined {
  const isForeign = origin.fit && origin.fit.structure.model !== structure.model
  const leastSize = Math.max(...regressorCounts(search, structure).map(({ own }) => own), 1)
  const from = isForeign ? { ...origin, components: [] } : origin
  const ended = runEm(search.frame, search.models[structure.model], structure, from, {
    leastSize,
    ...stop,
  })
  return ended && assess(search, structure, ended.run, ended.posterior)
}

/** Fits a Structure, starting from the memberships that another Fit gives. */
export function refit(
  search: Search,
  from: Fit,
  structure: Structure,
  stop: Stop,
): Fit | undefined {
  return search.frame.scoped(() => fitFrom(search, expand(search, from), structure, stop)?.fit)
}

/** One group needs no start. */
export function fitOneGroup(search: Search, structure: Structure): Fit {
  const stop = { iterations: 100, tolerance: 0.01, leastSize: 0 }
  const fit = search.frame.scoped(
    () => fitFrom(search, { posterior: oneGroup(search.frame) }, structure, stop)?.fit,
  )
  if (!fit) throw new InputError(UNFITTABLE)
  return fit
}

/** Holds the present Fit of a local search, and its E-step, while its neighbours come and go in scratch. */
export class Incumbent {
  present: Fitted

  constructor(
    private readonly search: Search,
    first: Fitted,
  ) {
    this.present = first
  }

  /** Fits a neighbour from the present memberships, and moves there if `accepts` it. */
  attempt(structure: Structure, stop: Stop, accepts: (fit: Fit) => boolean): Fit | undefined {
    const { search, present } = this
    return search.frame.scoped(() => {
      const next = fitFrom(search, present, structure, stop)
      if (next && accepts(next.fit)) {
        const { memberships } = present.posterior
        memberships.values.set(next.posterior.memberships.values)
        this.present = { ...next, posterior: { memberships, sizes: next.fit.sizes } }
      }
      return next?.fit
    })
  }
}

/** The best fit found for each model. */
export class Collection {
  private readonly byKey = new Map<string, Fit>()
  private sorted?: Fit[]

  add(fits: readonly (Fit | undefined)[]): void {
    this.sorted = undefined
    for (const fit of fits) {
      if (!fit) continue
      const key = keyOf(fit.structure)
      const known = this.byKey.get(key)
      if (!known || byMerit(fit, known) <= 0) this.byKey.set(key, fit)
    }
  }

  /** Takes out the fits that pass a test. */
  remove(test: (fit: Fit) => boolean): void {
    this.sorted = undefined
    for (const [key, fit] of this.byKey) if (test(fit)) this.byKey.delete(key)
  }

  /** From the best. */
  get fits(): readonly Fit[] {
    this.sorted ??= [...this.byKey.values()].sort(byMerit)
    return this.sorted
  }

  get best(): Fit {
    const [best] = this.fits
    if (!best) throw new InputError(UNFITTABLE)
    return best
  }

  /** The best fit with this many groups, among those that pass a test. */
  bestWith(groups: number, test: (structure: Structure) => boolean = () => true): Fit | undefined {
    return this.fits.find(({ structure }) => structure.groups === groups && test(structure))
  }
}
