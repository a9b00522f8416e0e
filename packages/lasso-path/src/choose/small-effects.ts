import type { Context, Warning } from '@vs/core'
import type { PathOptions } from '../path/options'
import type { RefittedChoice } from './by-criterion'
import { generalisedErrors } from './generalised-error'
import { byCrossValidation, type ChosenFit } from './rules'

/** The path is worth a look if it seems to leave less than this share of the choice's error. */
const MOST_ERROR_LEFT = 0.8
/** It is believed if cross-validation puts its error so many standard errors below the choice's. */
const STANDARD_ERRORS = 2
/** Among few rows those errors are themselves unsure, so n·log of the ratio must reach this too. */
const LEAST_EVIDENCE = 30
/** With so many rows, generalised cross-validation needs no folds to confirm it. */
const MANY_ROWS = 2000

function warningOf(isReplaced: boolean, explained: number): Warning {
  const lead = isReplaced
    ? 'No predictor stands out alone, but together they predict. These were chosen by cross-validation, so some are false'
    : 'Many small effects remain, too weak to be named one by one. To predict, choose by cross-validation'
  return {
    code: 'many-effects',
    message: `${lead}: on new rows, the lasso explains about ${Math.round(100 * explained)}%.`,
  }
}

/**
 * Many small effects defeat a Criterion, since none pays its own price. If the lasso predicts much
 * better than the choice, this says so, and where the choice was nothing it may take the lasso's.
 */
export async function mindSmallEffects(
  chosen: RefittedChoice,
  options: PathOptions,
  { rows, mayReplace }: { rows: number; mayReplace: boolean },
  context: Context,
): Promise<ChosenFit> {
  const { problem, fit, warnings = [] } = chosen
  const { refit, lasso } = generalisedErrors(chosen, rows)
  const isPromising = lasso < Math.min(MOST_ERROR_LEFT, Math.exp(-LEAST_EVIDENCE / rows)) * refit
  const isSaid = warnings.some(({ code }) => code === 'many-effects' || code === 'separation')
  // Copies of a row on both sides of a fold would make any model look good.
  if (!isPromising || isSaid || rows < problem.data.rowCount / 2) return chosen
  const isReplaced = mayReplace && fit.active.length === 0
  if (!isReplaced && rows >= MANY_ROWS)
    return { ...chosen, warnings: [warningOf(false, 1 - lasso), ...warnings] }
  const validated = await byCrossValidation(problem, options, undefined, '1se', context)
  const { errors = [], standardErrors = [], best = 0 } = validated.crossValidation ?? {}
  const empty = errors[0]
  const limit = refit * empty
  const isClear = errors[best] + STANDARD_ERRORS * standardErrors[best] < limit
  if (!isClear || rows * Math.log(limit / errors[best]) < LEAST_EVIDENCE) return chosen
  const warning = warningOf(isReplaced, 1 - errors[best] / empty)
  return isReplaced
    ? { ...validated, warnings: [warning] }
    : { ...chosen, warnings: [warning, ...warnings] }
}
