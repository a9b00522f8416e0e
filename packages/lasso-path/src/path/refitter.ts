import type { Dataset } from '@vs/core'
import { sum } from '@vs/core/numeric'
import type { GlmFit } from '@vs/families'
import { widthOf } from '../solver/design'
import { likelihoodOf } from '../solver/likelihood'
import { withMemory } from '../solver/memory'
import { DEFAULT_TOLERANCE } from '../solver/solver'
import { centreEffects, fitOf, type SparseFit } from './fit'
import { LeastSquaresRefitter } from './least-squares-refitter'
import { fromGlm, isNarrow, maximise, writeColumns } from './maximum-likelihood'
import { openSolver } from './plan'
import { logLikelihoodsOf } from './predictor'
import { type Problem, restrict } from './problem'

/** A Gram matrix of more columns costs more than solving each support afresh. */
export const MOST_GRAM_COLUMNS = 2500
/** A Refitter has room for so many columns besides those that it was opened on. */
export const SPARE_COLUMNS = 100
/** Where classes are separated, each standardised slope gets a standard normal prior. */
const SEPARATION_RIDGE = 1
/** Separating supports all have ℓ = 0. This share of ℓ under that prior favours the widest margin. */
const TIE_BREAK = 1e-3
/** A candidate's ℓ need not be known more closely. */
const LIKELIHOOD_TOLERANCE = 1e-7

/** Places among a problem's variables. */
export type Support = readonly number[]

/** Unpenalised fits on subsets of some variables. */
export interface Refitter {
  /** ℓ at its maximum, in the user's units. */
  logLikelihood(support: Support): number
  fit(support: Support): { fit: SparseFit; isSeparated?: boolean }
  /** The parameters besides the coefficients. */
  readonly noiseDimension: number
  /** If the noise of several responses may be correlated: ℓ where it is not. */
  uncorrelated?(support: Support): number
  /** Whether a refit costs next to nothing. */
  readonly isCheap?: boolean
}

export const freedomOf = ({ freedoms }: Problem, support: Support) =>
  support.reduce((total, g) => total + freedoms[g], 0)

export const columnCount = (problem: Problem, support: Support) =>
  support.reduce((total, g) => total + widthOf(problem, g), 0)

/** The same problem under other weights, which now count at face value. */
export function reweighted(problem: Problem, weights: Dataset['weights']): Problem {
  const { data, likelihood } = problem
  if (weights === data.weights) return problem
  return {
    ...problem,
    data: { ...data, weights },
    likelihood:
      likelihood &&
      likelihoodOf(likelihood.family, { ...likelihood.observations, weights }, likelihood.offset),
  }
}

/** Takes any bounds and any width, by the path's own solver at λ = 0. */
function solverRefitter(problem: Problem): Refitter {
  function fit(support: Support) {
    const part = restrict(problem, support)
    return withMemory((allocate) => {
      const solver = openSolver(part, false, allocate)
      solver.solve(0, DEFAULT_TOLERANCE)
      const found = fitOf(part, solver.set, solver.shape)
      return {
        fit: part.limits ? found : centreEffects(part, found),
        isSeparated: solver.isDiverging,
      }
    })
  }
  return {
    fit,
    logLikelihood: (support) => logLikelihoodsOf(problem, [fit(support).fit])[0],
    noiseDimension: problem.likelihood?.shape.length ?? problem.responses.length,
  }
}

/** Newton's method, from the last fit's coefficients. */
function likelihoodRefitter(
  problem: Problem,
  likelihood: NonNullable<Problem['likelihood']>,
): Refitter {
  const wide = solverRefitter(problem)
  const written = new Map<number, Float64Array>()
  let last: { places: Int32Array; fit: GlmFit } | undefined
  function refit(support: Support, tolerance?: number) {
    const places = restrict(problem, support).columns
    if (!isNarrow(problem, written.size)) written.clear()
    const unwritten = places.filter((term) => !written.has(term))
    for (const [j, column] of writeColumns(problem, unwritten).entries())
      written.set(unwritten[j], column)
    const columns = Array.from(places, (term) => written.get(term) as Float64Array)
    const before = last?.places.every((term) => places.includes(term)) ? last : undefined
    const slopes = before?.fit.slopes.map((each) =>
      Array.from(places, (term) => each[before.places.indexOf(term)] ?? 0),
    )
    const start = before && { ...before.fit, slopes }
    const fit = maximise(problem, likelihood, columns, { start, tolerance })
    last = fit.isSeparated ? undefined : { places, fit }
    const tamed =
      fit.isSeparated && maximise(problem, likelihood, columns, { ridge: SEPARATION_RIDGE })
    return { places, fit, tamed }
  }
  const isWide = (support: Support) => !isNarrow(problem, columnCount(problem, support))
  return {
    noiseDimension: likelihood.shape.length,
    logLikelihood(support) {
      if (isWide(support)) return wide.logLikelihood(support)
      const { fit, tamed } = refit(support, LIKELIHOOD_TOLERANCE)
      return fit.logLikelihood + (tamed ? TIE_BREAK * (tamed.logLikelihood - fit.logLikelihood) : 0)
    },
    fit(support) {
      if (isWide(support)) return wide.fit(support)
      const { places, fit, tamed } = refit(support)
      return { fit: fromGlm(problem, places, tamed || fit), isSeparated: fit.isSeparated }
    },
  }
}

/** n: what the weights add up to. */
export const sizeOf = ({ data }: Problem) => (data.weights ? sum(data.weights) : data.rowCount)

/** Lends `work` a Refitter for subsets of the given variables. */
export function withRefitter<Result>(
  problem: Problem,
  variables: Support,
  work: (refitter: Refitter) => Result,
): Result {
  if (problem.likelihood) return work(likelihoodRefitter(problem, problem.likelihood))
  if (problem.limits || columnCount(problem, variables) > MOST_GRAM_COLUMNS)
    return work(solverRefitter(problem))
  return withMemory((allocate) =>
    work(
      new LeastSquaresRefitter(
        problem,
        columnCount(problem, variables) + SPARE_COLUMNS,
        sizeOf(problem),
        allocate,
      ),
    ),
  )
}
