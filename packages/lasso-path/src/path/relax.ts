import type { Shape } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { leastLoss, shareExplained } from '../solver/likelihood'
import type { SparseFit } from './fit'
import { mapPredictors, meanSquares, predictorOf } from './predictor'
import type { Problem } from './problem'
import { freedomOf, withRefitter } from './refitter'
import type { LassoPath, Trace } from './result'

/** A support is refitted only if that leaves so many rows to spare. */
const SPARE_ROWS = 2

/** For each step, the unpenalised fit on its support; the step itself if the rows allow none. */
export function refitSteps(problem: Problem, { path, supports }: Trace): SparseFit[] {
  const canRefit = (support: readonly number[]) =>
    freedomOf(problem, support) <= problem.data.rowCount - SPARE_ROWS
  const variables = [...new Set(supports.filter(canRefit).flat())]
  return withRefitter(problem, variables, (refitter) => {
    const known = new Map<string, SparseFit>()
    return supports.map((support, k) => {
      if (!canRefit(support)) return path.steps[k]
      const key = support.toSorted().join()
      const fit = known.get(key) ?? refitter.fit(support).fit
      known.set(key, fit)
      return fit
    })
  })
}

/** The fit that lies `share` of the way from a step to its refit. */
export function blend(step: SparseFit, refit: SparseFit, share: number): SparseFit {
  const places = new Map(refit.active.map((term, i) => [term, i]))
  const mix = (from: number, to = 0) => from + share * (to - from)
  return {
    active: step.active,
    coefficients: step.coefficients.map((values, m) =>
      values.map((value, i) => mix(value, refit.coefficients[m][places.get(step.active[i]) ?? -1])),
    ),
    intercepts: step.intercepts.map((value, m) => mix(value, refit.intercepts[m])),
    ...(step.shape && { shape: share < 1 / 2 ? step.shape : refit.shape }),
  }
}

/** The share of the variance, or of the deviance, that each fit explains. */
export function explainedBy(problem: Problem, fits: readonly SparseFit[]): number[] {
  const { data, likelihood, responseScales } = problem
  const empty = predictorOf(
    problem,
    withRefitter(problem, [], (refitter) => refitter.fit([]).fit),
  )
  const lossAt = (eta: Float64Array, shape: Shape) =>
    likelihood
      ? -likelihood.family.expand(likelihood.observations, eta, shape) / likelihood.totalWeight
      : sum(meanSquares(data, eta).map((each, m) => each / responseScales[m] ** 2))
  return mapPredictors(problem, fits, (eta, k) => {
    const { shape = [] } = fits[k]
    return shareExplained(
      lossAt(eta, shape),
      lossAt(empty, shape),
      likelihood ? leastLoss(likelihood, shape) : 0,
    )
  })
}

/** The relaxed lasso: each step moved `share` of the way to the unpenalised fit on its support. */
export function relaxPath(problem: Problem, trace: Trace, share: number): LassoPath {
  const { path } = trace
  if (share === 0) return path
  const fits = refitSteps(problem, trace).map((refit, k) => blend(path.steps[k], refit, share))
  const explained = explainedBy(problem, fits)
  return {
    ...path,
    steps: path.steps.map((step, k) => ({ ...step, ...fits[k], explained: explained[k] })),
  }
}
