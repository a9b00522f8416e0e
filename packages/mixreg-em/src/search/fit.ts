import { InputError } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { dot, logOnePlus, type Vector } from '@vs/kernels'
import { type Frame, MOST_MODEL_COLUMNS } from '../data/frame'
import type { Study } from '../data/study'
import type { Parameters, Structure } from '../em/component'
import { expect, type Run, runEm, type Stop } from '../em/loop'
import { componentModel } from '../em/models'
import { union } from '../numbers'
import { unearnedOf } from './lattice'
import { leastRows, spuriousGroups } from './soundness'
import { keyOf, penaltyOf, regressorCounts, widthOf } from './structure'

/** A fitted model of the collection. */
export interface Fit extends Run {
  readonly structure: Structure
  /** ℓ as models are compared on it: less what a rounded response gives away. */
  readonly earned: number
  /** The search's penalty, less that. */
  readonly score: number
  readonly spurious: readonly number[]
}

const UNFITTABLE =
  'No model could be fitted: the rows are too few for it, or the values span too many orders of magnitude.'

export const NO_PARAMETERS: Parameters = { components: [], gates: [] }

export const isSound = (fit: Fit) => fit.spurious.length === 0

/** Orders fits from the best: sound ones first, then by score. */
export const byMerit = (a: Fit, b: Fit) =>
  Number(isSound(b)) - Number(isSound(a)) || a.score - b.score

/** Whether equal groups would have enough rows for this model. */
export function canSupport(study: Study, structure: Structure): boolean {
  const rows = Math.min(study.size, study.weights.length)
  const isNarrow = (variables: readonly number[]) => widthOf(study, variables) < MOST_MODEL_COLUMNS
  return (
    structure.groups * leastRows(study, structure) <= rows &&
    (study.terms.length < MOST_MODEL_COLUMNS || isNarrow(union(structure.support)))
  )
}

export function assess(frame: Frame, structure: Structure, run: Run): Fit {
  expect(frame, run)
  const earned = run.logLikelihood - unearnedOf(frame, run)
  const score = penaltyOf(frame.study, structure, run.sizes) - earned
  return { ...run, structure, earned, score, spurious: spuriousGroups(frame, structure, run) }
}

/** Runs EM from the memberships that are in the Frame. */
export function fitFromMemberships(
  frame: Frame,
  structure: Structure,
  start: Parameters,
  stop: Stop,
): Fit | undefined {
  const leastSize = Math.max(...regressorCounts(frame.study, structure), 1)
  const model = componentModel(frame, structure)
  const run = runEm(frame, structure.groups, model, start, { leastSize, ...stop })
  return run && assess(frame, structure, run)
}

/** Fits a Structure, starting from the memberships that some parameters give. */
export function refit(frame: Frame, from: Parameters, structure: Structure, stop: Stop) {
  expect(frame, from)
  return fitFromMemberships(frame, structure, from, stop)
}

/** One group needs no start. */
export function fitOneGroup(frame: Frame, structure: Structure): Fit {
  frame.memberships.column(0).set(frame.study.weights)
  frame.expected = undefined
  const stop = { iterations: 100, tolerance: 0.01, leastSize: 0 }
  const fit = fitFromMemberships(frame, structure, NO_PARAMETERS, stop)
  if (!fit) throw new InputError(UNFITTABLE)
  return fit
}

/** The best fit found for each model. */
export class Collection {
  private readonly byKey = new Map<string, Fit>()

  add(fits: readonly (Fit | undefined)[]): void {
    for (const fit of fits) {
      if (!fit) continue
      const key = keyOf(fit.structure)
      const known = this.byKey.get(key)
      if (!known || byMerit(fit, known) <= 0) this.byKey.set(key, fit)
    }
  }

  get fits(): Fit[] {
    return [...this.byKey.values()]
  }

  get best(): Fit {
    const [best] = this.fits.sort(byMerit)
    if (!best) throw new InputError(UNFITTABLE)
    return best
  }

  /** The fits with this many groups, from the best. */
  withGroups(groups: number): Fit[] {
    return this.fits.filter(({ structure }) => structure.groups === groups).sort(byMerit)
  }
}

/** log(1 + HUGE·s) − log HUGE is log s for every share s that is not 0, and is finite at 0. */
const HUGE = 1e200

/** −Σ τ log τ */
export function entropyOf(frame: Frame, fit: Fit): number {
  const { space, distances: logs } = frame
  const sumOfLogs = (shares: Vector) => {
    logOnePlus(space, HUGE, shares, logs)
    return dot(space, shares, logs)
  }
  expect(frame, fit)
  const parts = fit.components.map((_, k) => sumOfLogs(frame.memberships.column(k)))
  return Math.max(sumOfLogs(frame.buffers.weights) - sum(parts), 0)
}
