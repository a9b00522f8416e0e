import { type Context, InputError, type Warning } from '@vs/core'
import { countOf } from '@vs/core/text'
import type { PathOptions } from '../path/options'
import { traceWatched } from '../path/path'
import type { Problem } from '../path/problem'
import { reweighted, type Support, sizeOf, withRefitter } from '../path/refitter'
import { SEPARATION } from '../path/unpenalised'
import { withMemory } from '../solver/memory'
import { criterionView } from '../views/choice'
import { chooseSupport, mostFreedom } from './choose'
import { generalisedErrors } from './generalised-error'
import { Pool } from './pool'
import type { ChosenFit } from './rules'
import { openSearch } from './search'
import type { Rule } from './support-search'

/** A search for a Criterion goes this deep, whatever the shape, since its cap ends it in time. */
const SEARCH_RATIO = 1e-4
/** It needs only the supports, and not every digit of the coefficients. */
const SEARCH_TOLERANCE = 1e-5
const SEARCH_COUNT = 50
const FIRST_CAP = 30
/** The cap is also raised until the lasso errs so many times as much as the choice, which is then likely whole. */
const CLEAR_LEAD = 1.1
/** The cap is raised until it is this many times the choice. */
const HEADROOM = 3

export interface CriterionRule extends Omit<Rule, 'isBounded'> {
  readonly wholePath: boolean
  /** What each row is worth as evidence, if not 1. */
  readonly weights?: Float64Array
}

export interface RefittedChoice extends ChosenFit {
  readonly support: Support
}

const methodOf = ({ likelihood }: Problem) => (likelihood ? 'maximum likelihood' : 'least squares')

/** The unpenalised fit on a support, under the weights as given. */
export function refitOn(problem: Problem, support: Support, warnings: readonly Warning[] = []) {
  const { fit, isSeparated } = withRefitter(problem, support, (refitter) => refitter.fit(support))
  return { problem, support, fit, warnings: isSeparated ? [SEPARATION, ...warnings] : warnings }
}

const searchOptions = ({ likelihood }: Problem, options: PathOptions, maxVariables: number) => ({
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
      if (HEADROOM * support.length > cap || errors.lasso < CLEAR_LEAD * errors.refit) continue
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

/** The subset of so many variables with the greatest likelihood that the search can find. */
export async function bySubsetSize(
  problem: Problem,
  options: PathOptions,
  size: number,
  context: Context,
): Promise<RefittedChoice> {
  const cap = FIRST_CAP + HEADROOM * size
  const { path, supports } = await traceWatched(
    problem,
    options.lambdas ? options : searchOptions(problem, options, cap),
    context,
  )
  const variables = [...new Set(supports.flat())]
  const pool = new Pool(problem, variables)
  const starts = [HEADROOM * size, problem.data.rowCount / 2].map(
    (most) => supports.findLast(({ length }) => length <= most) ?? [],
  )
  const support = withRefitter(problem, variables, (refitter) => {
    let best = {
      support: supports.findLast(({ length }) => length <= size) ?? [],
      logLikelihood: -Infinity,
    }
    for (let last: Support | undefined; last !== best.support; ) {
      last = best.support
      const { fit } = refitter.fit(last)
      const offered = pool.around(last, fit)
      const found = withMemory((allocate) => {
        const search = openSearch(problem, offered, fit, allocate)
        for (const start of starts) search.backward(start, size + 2)
        search.forward([], size + 2)
        search.forward(best.support, size)
        return search.supports().filter(({ length }) => length === size)
      })
      for (const each of found) {
        const logLikelihood = refitter.logLikelihood(each)
        if (logLikelihood > best.logLikelihood + 1e-6) best = { support: each, logLikelihood }
      }
    }
    return best.support
  })
  if (support.length !== size)
    throw new InputError(
      `subsetSize: there is no subset of ${countOf(size, 'variable')} to choose.`,
    )
  return {
    ...refitOn(problem, support),
    path,
    how: `as the best subset of ${size}, refitted by ${methodOf(problem)}`,
    views: [],
  }
}
