import type { SparseFit } from '../path/fit'
import { logLikelihoodsOf } from '../path/predictor'
import type { Problem } from '../path/problem'
import { freedomOf, type Support } from '../path/refitter'
import { explainedBy } from '../path/relax'
import type { LassoPath } from '../path/result'

/** AIC's price of a column, as a share of the null deviance, which rare outcomes make small. */
function costOfColumn(problem: Problem, fit: SparseFit, explained: number): number {
  const { likelihood } = problem
  const most = likelihood?.family.saturated?.(likelihood.observations, fit.shape ?? [])
  if (!likelihood || most === undefined) return 0
  const deviance = 2 * (most - logLikelihoodsOf(problem, [fit])[0])
  return (2 * Math.max(1, likelihood.intercepts.length - 1) * (1 - explained)) / deviance || 0
}

/**
 * Generalised cross-validation's estimates of the error on new rows, as shares of the null model's:
 * for a refitted support, and for the best step of a path. For the lasso, the coefficients that are
 * not 0 count the degrees of freedom.
 */
export function generalisedErrors(
  {
    problem,
    path,
    fit,
    support,
  }: { problem: Problem; path: LassoPath; fit: SparseFit; support: Support },
  rows: number,
) {
  const [explained] = explainedBy(problem, [fit])
  const unit = costOfColumn(problem, fit, explained)
  const errorOf = (share: number, freedom: number) =>
    Math.max((1 - share) / Math.max(0, 1 - freedom / rows) ** 2, 1 - share + unit * freedom)
  const errors = path.steps.map((step) => errorOf(step.explained, step.active.length))
  return {
    refit: errorOf(explained, freedomOf(problem, support)),
    lasso: Math.min(...errors.filter(Number.isFinite)),
  }
}
