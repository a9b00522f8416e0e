import { type Context, type Criterion, InputError, type Selection, type View } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import type { SparseFit } from '../path/fit'
import type { PathOptions } from '../path/options'
import { type LassoPath, traceWatched } from '../path/path'
import type { Problem } from '../path/problem'
import { criterionView, crossValidationView } from '../views'
import { chooseSupport, mostFreedom } from './choose'
import { type CrossValidation, crossValidate } from './cross-validation'
import { evidenceOf } from './evidence'

/** A search for a Criterion goes this deep, whatever the shape, since its cap ends it in time. */
const SEARCH_RATIO = 1e-4
const FIRST_CAP = 150
/** The cap is raised until it is this many times the choice. */
const HEADROOM = 3

/** What a rule makes of a path. */
export interface ChosenFit extends Partial<Pick<Selection, 'candidates' | 'choice' | 'warnings'>> {
  readonly path: LassoPath
  readonly fit: SparseFit
  /** Absent from a refit. */
  readonly lambda?: number
  readonly crossValidation?: CrossValidation
  /** How it was chosen, to end a sentence. */
  readonly how: string
  readonly views: readonly View[]
}

async function stepsOf(
  problem: Problem,
  options: PathOptions,
  context: Context,
): Promise<LassoPath> {
  const { path } = await traceWatched(problem, options, context)
  if (path.steps.length > 0) return path
  throw new InputError(
    `Even the largest lambda selects more than maxVariables (${options.maxVariables}).`,
  )
}

export async function byLastStep(
  problem: Problem,
  options: PathOptions,
  context: Context,
): Promise<ChosenFit> {
  const path = await stepsOf(problem, options, context)
  const fit = path.steps.reduce((least, step) => (step.lambda < least.lambda ? step : least))
  return { path, fit, lambda: fit.lambda, how: `at lambda ${formatNumber(fit.lambda)}`, views: [] }
}

export async function byCrossValidation(
  problem: Problem,
  options: PathOptions,
  folds: number,
  rule: 'min' | '1se',
  context: Context,
): Promise<ChosenFit> {
  const path = await stepsOf(problem, options, context)
  const { crossValidation, warnings } = await crossValidate(problem, path, folds, options, context)
  const fit = path.steps[rule === 'min' ? crossValidation.best : crossValidation.sparsest]
  const which = rule === 'min' ? 'the best' : 'the largest within one standard error of the best'
  const how = `at lambda ${formatNumber(fit.lambda)}, ${which} in ${folds}-fold cross-validation`
  return {
    path,
    fit,
    lambda: fit.lambda,
    crossValidation,
    warnings,
    how,
    views: [crossValidationView(path, crossValidation)],
  }
}

export async function byCriterion(
  problem: Problem,
  options: PathOptions,
  { criterion, prune, wholePath }: { criterion: Criterion; prune: boolean; wholePath: boolean },
  context: Context,
): Promise<ChosenFit> {
  const isBounded = (options.maxVariables ?? options.lambdas) !== undefined
  const isSearch = !wholePath && !isBounded
  const rule = { criterion, prune, isBounded, evidence: evidenceOf(problem.data) }
  const most = mostFreedom(problem, rule.evidence)
  for (let cap = FIRST_CAP; ; cap *= HEADROOM) {
    const search = {
      ...options,
      lambdaRatio: options.lambdaRatio ?? SEARCH_RATIO,
      maxVariables: Math.min(cap, most),
    }
    const { path, supports } = await traceWatched(problem, isSearch ? search : options, context)
    const { support, ...chosen } = await chooseSupport(problem, supports, rule, context)
    const { candidates, choice } = chosen
    const isCramped =
      path.end === 'max-variables' &&
      HEADROOM * support.length > supports[supports.length - 1]?.length
    if (isSearch && isCramped && cap < most) continue
    const how = `by the ${criterion.spec.name} criterion among ${candidates.length} supports refitted by least squares`
    return { ...chosen, path, how, views: [criterionView(candidates, choice)] }
  }
}
