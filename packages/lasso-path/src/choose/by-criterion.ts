import type { Context, Warning } from '@vs/core'
import { countOf } from '@vs/core/text'
import type { PathOptions } from '../path/options'
import { traceWatched } from '../path/path'
import type { Problem } from '../path/problem'
import { reweighted, type Support, sizeOf, withRefitter } from '../path/refitter'
import { SEPARATION } from '../path/unpenalised'
import { criterionView } from '../views/choice'
import { chooseSupport, mostFreedom } from './choose'
import { generalisedErrors } from './generalised-error'
import type { ChosenFit } from './rules'
import type { Rule } from './support-search'

/** A search for a Criterion goes this deep, whatever the shape, since its cap ends it in time. */
const SEARCH_RATIO = 1e-4
/** It needs only the supports, and not every digit of the coefficients. */
const SEARCH_TOLERANCE = 1e-5
const SEARCH_COUNT = 50
export const FIRST_CAP = 30
/** Up to this cap, the search also goes on until the lasso errs so many times as much as the choice. */
const DEEP_CAP = 150
const CLEAR_LEAD = 1.1
/** The cap is raised until it is this many times the choice. */
export const HEADROOM = 3

export interface CriterionRule extends Omit<Rule, 'isBounded'> {
  readonly wholePath: boolean
  /** What each row is worth as evidence, if not 1. */
  readonly weights?: Float64Array
}

export interface RefittedChoice extends ChosenFit {
  readonly support: Support
}

export const methodOf = ({ likelihood }: Problem) =>
  likelihood ? 'maximum likelihood' : 'least squares'

/** The unpenalised fit on a support, under the weights as given. */
export function refitOn(problem: Problem, support: Support, warnings: readonly Warning[] = []) {
  const { fit, isSeparated } = withRefitter(problem, support, (refitter) => refitter.fit(support))
  return { problem, support, fit, warnings: isSeparated ? [SEPARATION, ...warnings] : warnings }
}

export const searchOptions = (
  { likelihood }: Problem,
  options: PathOptions,
  maxVariables: number,
) => ({
  ...options,
  lambdaRatio: options.lambdaRatio ?? SEARCH_RATIO,
  lambdaCount: options.lambdaCount ?? SEARCH_COUNT,
  tolerance: options.tolerance ?? (likelihood && SEARCH_TOLERANCE),
  maxVariables,
})

export async function byCriterion(
  problem: Problem,
  options: PathOptions,
  { criterion, prune, wholePath, weights }: CriterionRule,
  context: Context,
): Promise<RefittedChoice> {
  const isBounded = (options.maxVariables ?? options.lambdas) !== undefined
  const isSearch = !wholePath && !isBounded
  const judged = reweighted(problem, weights)
  const most = mostFreedom(judged)
  for (let cap = FIRST_CAP; ; cap *= HEADROOM) {
    const settings = isSearch ? searchOptions(problem, options, Math.min(cap, most)) : options
    const { path, supports } = await traceWatched(problem, settings, context)
    const { support, warnings, ...chosen } = await chooseSupport(
      judged,
      supports,
      { criterion, prune, isBounded },
      context,
    )
    const { candidates, choice } = chosen
    const refit = { ...refitOn(problem, support, warnings), path }
    if (isSearch && path.end === 'max-variables' && cap < most) {
      const errors = generalisedErrors(refit, sizeOf(judged))
      const mayLackSome = cap < DEEP_CAP && errors.lasso < CLEAR_LEAD * errors.refit
      if (HEADROOM * support.length > cap || mayLackSome) continue
    }
    const how = `by the ${criterion.spec.name} criterion among ${countOf(candidates.length, 'support')} refitted by ${methodOf(problem)}`
    return {
      ...chosen,
      ...refit,
      how,
      views: [criterionView(candidates, choice)],
    }
  }
}
