import { type Context, InputError, type Selection, type View } from '@vs/core'
import { formatNumber } from '@vs/core/text'
import type { SparseFit } from '../path/fit'
import type { PathOptions } from '../path/options'
import { traceWatched } from '../path/path'
import type { Problem } from '../path/problem'
import { relaxPath } from '../path/relax'
import type { LassoPath, Trace } from '../path/result'
import { crossValidationViews } from '../views/choice'
import { type CrossValidation, crossValidatePath } from './cross-validation'

/** A wide table's usual grid is short. It goes this deep if its last tenth still cuts the error so. */
const DEEPER_RATIO = 1e-3
const STILL_FALLING = 0.9

/** What a rule makes of a path. */
export interface ChosenFit extends Partial<Pick<Selection, 'candidates' | 'choice' | 'warnings'>> {
  /** The rule may have changed its Family, or found that its rows are related. */
  readonly problem: Problem
  readonly path: LassoPath
  readonly fit: SparseFit
  /** Absent from a refit. */
  readonly lambda?: number
  readonly crossValidation?: CrossValidation
  /** How it was chosen, to end a sentence. */
  readonly how: string
  readonly views: readonly View[]
}

async function traceSome(problem: Problem, options: PathOptions, context: Context): Promise<Trace> {
  const trace = await traceWatched(problem, options, context)
  if (trace.path.steps.length > 0) return trace
  throw new InputError(
    `Even the largest lambda selects more than maxVariables (${options.maxVariables}).`,
  )
}

export async function byLastStep(
  problem: Problem,
  options: PathOptions,
  context: Context,
): Promise<ChosenFit> {
  const path = relaxPath(
    problem,
    await traceSome(problem, options, context),
    Number(options.relax ?? 0),
  )
  const fit = path.steps.reduce((least, step) => (step.lambda < least.lambda ? step : least))
  const how = `at lambda ${formatNumber(fit.lambda)}`
  return { problem, path, fit, lambda: fit.lambda, how, views: [] }
}

function heldOutFigure({ auc, concordance, accuracy }: CrossValidation, step: number): string {
  const [name, values] = auc
    ? ['AUC', auc]
    : concordance
      ? ['concordance', concordance]
      : ['accuracy', accuracy]
  return values ? ` (held-out ${name} ${values[step].toFixed(3)})` : ''
}

export async function byCrossValidation(
  problem: Problem,
  options: PathOptions,
  folds: number | undefined,
  rule: 'min' | '1se',
  context: Context,
): Promise<ChosenFit> {
  const trace = await traceSome(problem, options, context)
  const { crossValidation, warnings } = await crossValidatePath(
    problem,
    trace.path,
    folds,
    options,
    context,
  )
  const { errors, best, sparsest, relax = 0 } = crossValidation
  const isUsualGrid = (options.lambdas ?? options.lambdaRatio) === undefined
  const isStillFalling =
    trace.path.end === 'last-lambda' &&
    best === errors.length - 1 &&
    errors[best] < STILL_FALLING * errors[Math.floor(0.9 * best)]
  if (isUsualGrid && isStillFalling && problem.columns.length > problem.data.rowCount)
    return byCrossValidation(
      problem,
      { ...options, lambdaRatio: DEEPER_RATIO },
      folds,
      rule,
      context,
    )
  const path = relaxPath(problem, trace, relax)
  const step = rule === 'min' ? best : sparsest
  const fit = path.steps[step]
  const which = rule === 'min' ? 'the best' : 'the largest within one standard error of the best'
  const where = `at lambda ${formatNumber(fit.lambda)}${relax > 0 ? `, relaxed by ${relax}` : ''}`
  const how = `${where}, ${which} in ${crossValidation.folds}-fold cross-validation${heldOutFigure(crossValidation, step)}`
  const views = crossValidationViews(path, crossValidation)
  return { problem, path, fit, lambda: fit.lambda, crossValidation, warnings, how, views }
}
