import {
  type Context,
  type Criterion,
  checkChoice,
  checkNumber,
  checkOptionNames,
  completeCases,
  createSpec,
  type Dataset,
  InputError,
  type Selection,
  type Selector,
} from '@vs/core'
import { byName } from '@vs/core/columns'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import { guardedSlope } from '@vs/slope-heuristic'
import { standardizedEffects } from '../path/effects'
import { type LassoModel, modelOf } from '../path/model'
import { checkPathOptions, checkSwitch, PATH_OPTIONS, type PathOptions } from '../path/options'
import type { LassoPath } from '../path/path'
import { datasetOf, type LassoInput, type Problem, pose } from '../path/problem'
import { coefficientView, pathViews } from '../views'
import type { CrossValidation } from './cross-validation'
import { byCriterion, byCrossValidation, byLastStep, type ChosenFit } from './rules'

const RULES = ['criterion', '1se', 'min', 'last'] as const
const DEFAULT_FOLDS = 10

export interface LassoOptions extends PathOptions {
  /**
   * How to choose: by a `criterion` on refitted supports, by cross-validation (`min`, `1se`), or
   * the path's `last` step. By default `1se` if `folds` is given, `last` if `maxVariables` or a
   * single λ is given without a criterion, and otherwise `criterion`.
   */
  readonly rule?: (typeof RULES)[number]
  /** By default the guarded slope criterion. */
  readonly criterion?: Criterion
  /** Whether the criterion also sees subsets of the best supports. By default true. */
  readonly prune?: boolean
  /** Whether a criterion has the usual grid followed to its end, and not only as far as it needs. */
  readonly wholePath?: boolean
  /** By default 10, under a rule that cross-validates. */
  readonly folds?: number
}

export interface LassoSelection extends Selection<LassoModel> {
  readonly path: LassoPath
  /** The chosen λ. A criterion chooses a support instead, and its model is a least-squares refit. */
  readonly lambda?: number
  readonly crossValidation?: CrossValidation
}

export interface LassoSelector extends Selector<Dataset, LassoModel> {
  select(input: LassoInput, context?: Context): Promise<LassoSelection>
}

function ruleOf({ rule, folds, criterion, prune, lambdas, maxVariables }: LassoOptions) {
  const hasEnd = (lambdas?.length === 1 || maxVariables !== undefined) && !criterion
  const usual = folds !== undefined ? '1se' : hasEnd ? 'last' : 'criterion'
  const chosen = checkChoice('rule', rule ?? usual, RULES)
  const unused = {
    criterion: chosen !== 'criterion' && criterion !== undefined,
    prune: chosen !== 'criterion' && prune !== undefined,
    folds: (chosen === 'criterion' || chosen === 'last') && folds !== undefined,
  }
  for (const [name, isUnused] of Object.entries(unused)) {
    if (isUnused) throw new InputError(`${name} has no use under the rule "${chosen}".`)
  }
  return chosen
}

function describe(chosen: ChosenFit, { data }: Problem): LassoSelection {
  const { fit, how, views, warnings = [], ...found } = chosen
  const { path } = found
  const model = modelOf(path, fit, data)
  const evidence = Array.from(standardizedEffects(path, fit), ([name, effect]) => ({
    name,
    strength: Math.abs(effect),
    detail: `standardised effect ${formatNumber(effect)}`,
  })).sort((a, b) => b.strength - a.strength || byName(a, b))
  const selected = evidence.map(({ name }) => name)
  const names = selected.length > 0 ? `: ${listNames(selected)}` : ''
  return {
    ...found,
    selected,
    evidence,
    model,
    warnings: [...path.warnings, ...warnings],
    summary: `Selected ${selected.length} of ${countOf(data.predictors.length, 'predictor')} ${how}${names}.`,
    views: [coefficientView(model), ...pathViews(path, selected, found.lambda), ...views],
  }
}

/**
 * Selects the variables of a linear model along the lasso path. Rows with a missing cell are left
 * out, and several responses are standardised, so that no choice of units changes the answer.
 */
export function lasso(options: LassoOptions = {}): LassoSelector {
  checkOptionNames('lasso', options, [
    ...PATH_OPTIONS,
    'rule',
    'criterion',
    'prune',
    'wholePath',
    'folds',
  ])
  const {
    rule: _,
    criterion = guardedSlope(),
    prune = true,
    wholePath = false,
    folds = DEFAULT_FOLDS,
    ...path
  } = options
  checkPathOptions(path)
  checkSwitch('prune', prune)
  checkSwitch('wholePath', wholePath)
  checkNumber('folds', folds, { integer: true, min: 2 })
  if (typeof criterion?.choose !== 'function')
    throw new InputError('criterion must be a Criterion, such as bic().')
  const rule = ruleOf(options)
  function judge(problem: Problem, context: Context): Promise<ChosenFit> {
    if (rule === 'criterion')
      return byCriterion(problem, path, { criterion, prune, wholePath }, context)
    if (rule === 'last') return byLastStep(problem, path, context)
    return byCrossValidation(problem, path, folds, rule, context)
  }
  return {
    spec: createSpec('lasso', options),
    async select(input, context = {}) {
      const problem = pose(completeCases(datasetOf(input)).data, path)
      return describe(await judge(problem, context), problem)
    },
  }
}
