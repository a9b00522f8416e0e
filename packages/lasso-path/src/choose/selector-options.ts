import {
  type BareCriterion,
  checkChoice,
  checkNumber,
  checkOptionNames,
  InputError,
} from '@vs/core'
import { checkPathOptions, checkSwitch, PATH_OPTIONS, type PathOptions } from '../path/options'

const RULES = ['criterion', '1se', 'min', 'last', 'subset'] as const
const SWITCHES = ['prune', 'wholePath', 'detectFamily'] as const

export interface LassoOptions extends PathOptions {
  /**
   * How to choose: by a `criterion` on refitted supports, by cross-validation (`min`, `1se`), the
   * path's `last` step, or the best `subset` of a size. By default `1se` if `folds` or `relax` is
   * given, `subset` if `subsetSize` is, `last` if `maxVariables` or a single λ is given without a
   * criterion, and otherwise `criterion`.
   */
  readonly rule?: (typeof RULES)[number]
  /** By default the guarded slope criterion. */
  readonly criterion?: BareCriterion
  /** Whether the criterion also sees the best subsets of the path's variables. By default true. */
  readonly prune?: boolean
  /** Whether a criterion has the usual grid followed to its end, and not only as far as it needs. */
  readonly wholePath?: boolean
  /** By default 10, under a rule that cross-validates. */
  readonly folds?: number
  /** How many variables the best subset has. */
  readonly subsetSize?: number
  /** Whether two values or counts get their own Family, if none is given. True unless `lambdas` are. */
  readonly detectFamily?: boolean
}

function usualRule({ folds, criterion, lambdas, maxVariables, subsetSize, relax }: LassoOptions) {
  if (subsetSize !== undefined) return 'subset'
  if (folds !== undefined) return '1se'
  if (criterion) return 'criterion'
  if (lambdas?.length === 1 || maxVariables !== undefined) return 'last'
  return relax ? '1se' : 'criterion'
}

/** Checks the options, and returns the rule that they ask for. */
export function checkLassoOptions(options: LassoOptions): (typeof RULES)[number] {
  const { folds, criterion, prune, subsetSize, relax } = options
  checkOptionNames('lasso', options, [
    ...PATH_OPTIONS,
    ...SWITCHES,
    'rule',
    'criterion',
    'folds',
    'subsetSize',
  ])
  checkPathOptions(options)
  for (const name of SWITCHES) checkSwitch(name, options[name])
  if (folds !== undefined) checkNumber('folds', folds, { integer: true, min: 2 })
  const rule = checkChoice('rule', options.rule ?? usualRule(options), RULES)
  if (rule === 'subset') checkNumber('subsetSize', subsetSize, { integer: true, min: 0, max: 500 })
  const unused = {
    criterion: rule !== 'criterion' && criterion !== undefined,
    prune: rule !== 'criterion' && prune !== undefined,
    folds: rule !== 'min' && rule !== '1se' && folds !== undefined,
    subsetSize: rule !== 'subset' && subsetSize !== undefined,
    relax: (rule === 'criterion' || rule === 'subset') && !!relax,
  }
  for (const [name, isUnused] of Object.entries(unused)) {
    if (isUnused) throw new InputError(`${name} has no use under the rule "${rule}".`)
  }
  return rule
}
