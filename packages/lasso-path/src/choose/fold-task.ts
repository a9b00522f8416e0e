import {
  type Dataset,
  type Family,
  type Observations,
  type Task,
  takeRows,
  type Warning,
} from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { auc, concordance, observationsOf } from '@vs/families'
import type { SparseFit } from '../path/fit'
import type { PathOptions } from '../path/options'
import { traceWatched } from '../path/path'
import { mapPredictors, meanSquares } from '../path/predictor'
import { type Problem, poseRows } from '../path/problem'
import { blend, refitSteps } from '../path/relax'
import type { Likelihood } from '../solver/likelihood'

/** An error that overflows counts as this, whose square does not. */
const HOPELESS = 1e100

export interface FoldArgs {
  readonly held: readonly number[]
  readonly options: PathOptions
  readonly family: Family
  readonly responseScales: readonly number[]
  /** How far to relax each step. */
  readonly shares: readonly number[]
}

/** How one fit did on the held rows. */
export interface Score {
  readonly error: number
  /** The AUC, the concordance or the share of right classes; NaN if these rows cannot tell. */
  readonly ranking?: number
}

export interface FoldResult {
  readonly weight: number
  /** By share, then by step. */
  readonly scores: Score[][]
  readonly warnings: readonly Warning[]
}

export function rankingName({ family, intercepts }: Likelihood) {
  if (family.isCategorical) return intercepts.length > 1 ? 'accuracy' : 'auc'
  return family.spec.name === 'cox' ? 'concordance' : undefined
}

function accuracy({ y, weights }: Observations, eta: Float64Array): number {
  const right = y.map((own, row) => {
    for (let at = row; at < eta.length; at += y.length)
      if (eta[at] > eta[own * y.length + row]) return 0
    return weights?.[row] ?? 1
  })
  return sum(right) / (weights ? sum(weights) : y.length)
}

function takeObservations(all: Observations, rows: readonly number[]): Observations {
  const take = (values?: Float64Array) => values && Float64Array.from(rows, (row) => values[row])
  const { y, weights, trials, event, strata } = all
  const roles = {
    weights: take(weights),
    trials: take(trials),
    event: take(event),
    strata: take(strata),
  }
  return { ...all, ...roles, y: take(y) as Float64Array }
}

/**
 * The mean deviance of the held rows. Where ℓ is no sum over rows, as in Cox's model, theirs is
 * what they add to that of the others (Verweij and van Houwelingen).
 */
function scoreLikelihood(
  problem: Problem,
  fits: readonly SparseFit[],
  data: Dataset,
  held: readonly number[],
  kept: readonly number[],
): Score[] {
  const likelihood = problem.likelihood as Likelihood
  const { family } = likelihood
  const all = observationsOf(data, data.responses[0], family)
  const test = takeObservations(all, held)
  const isSum = family.logDensity !== undefined
  const weight = test.weights ? sum(test.weights) : held.length
  const saturated = (rows: Observations) => family.saturated?.(rows, likelihood.shape) ?? 0
  const most = isSum ? saturated(test) : saturated(all) - saturated(likelihood.observations)
  const name = rankingName(likelihood)
  const rank = name && { auc, concordance, accuracy }[name]
  const score = (eta: Float64Array, k: number) => {
    const { shape = [] } = fits[k]
    const take = (rows: readonly number[]) => Float64Array.from(rows, (row) => eta[row])
    const logLikelihood = isSum
      ? family.expand(test, eta, shape)
      : family.expand(all, eta, shape) - family.expand(likelihood.observations, take(kept), shape)
    const error = (2 * (most - logLikelihood)) / weight
    return {
      error: Number.isNaN(error) ? HOPELESS : Math.min(error, HOPELESS),
      ranking: rank?.(test, isSum ? eta : take(held)),
    }
  }
  return mapPredictors(problem, fits, score, isSum ? takeRows(data, held) : data)
}

/** Standardises and fits without the held rows, then scores on them. */
export const foldTask: Task<Dataset, FoldArgs, FoldResult> = {
  name: 'lasso-fold',
  async run(data, { held, options, family, responseScales, shares }, context) {
    const isHeld = new Set(held)
    const kept = range(data.rowCount).filter((row) => !isHeld.has(row))
    const problem = poseRows({ ...takeRows(data, kept), warnings: [] }, options, family)
    const trace = await traceWatched(problem, options, context)
    const { steps, warnings } = trace.path
    const refits = shares.some((share) => share > 0) ? refitSteps(problem, trace) : steps
    const fits = shares.flatMap((share) =>
      steps.map((step, k) => (share > 0 ? blend(step, refits[k], share) : step)),
    )
    const scoreSquares = (test: Dataset) => {
      const error = (eta: Float64Array) =>
        sum(meanSquares(test, eta).map((each, m) => each / responseScales[m] ** 2))
      return mapPredictors(problem, fits, (eta) => ({ error: error(eta) }), test)
    }
    const scores = problem.likelihood
      ? scoreLikelihood(problem, fits, data, held, kept)
      : scoreSquares(takeRows(data, held))
    return {
      weight: sum(held.map((row) => data.weights?.[row] ?? 1)),
      scores: shares.map((_, i) => scores.slice(i * steps.length, (i + 1) * steps.length)),
      warnings,
    }
  },
}
