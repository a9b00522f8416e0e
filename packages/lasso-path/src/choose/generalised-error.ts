import type { SparseFit } from '../path/fit'
import type { LassoPath } from '../path/path'
import type { Problem } from '../path/problem'
import { freedomOf, type Support } from '../path/refitter'
import { explainedBy } from '../path/relax'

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
  const errorOf = (explained: number, freedom: number) =>
    (1 - explained) / Math.max(0, 1 - freedom / rows) ** 2
  const errors = path.steps.map(({ explained, active }) => errorOf(explained, active.length))
  return {
    refit: errorOf(explainedBy(problem, [fit])[0], freedomOf(problem, support)),
    lasso: Math.min(...errors.filter(Number.isFinite)),
  }
}
