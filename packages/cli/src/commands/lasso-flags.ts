import { createSpec, InputError } from '@vs/core'
import type { PathOptions } from '@vs/lasso-path'
import type { Command } from 'commander'
import {
  choiceParser,
  collect,
  numberParser,
  numbersParser,
  type Settings,
  settingsParser,
} from '../parsers'

type Bound = number | Settings

const SAME_NAMES = [
  'lambdaCount',
  'lambdaRatio',
  'alpha',
  'adaptive',
  'standardize',
  'standardizeResponses',
  'intercept',
  'maxVariables',
  'tolerance',
  'relax',
] as const

export interface LassoFlags extends Pick<PathOptions, (typeof SAME_NAMES)[number]> {
  readonly family?: string
  readonly ties?: string
  readonly penalty?: string
  readonly gamma?: number
  readonly basis?: string
  readonly lambda?: number[]
  readonly group?: readonly string[]
  readonly penaltyFactor?: Settings
  readonly lower?: Bound
  readonly upper?: Bound
  readonly folds?: number
  readonly rule?: string
  readonly subsetSize?: number
}

/** One number for every predictor, or repeated `column=number` pairs. */
function boundParser(flag: string) {
  return (text: string, earlier?: Bound): Bound => {
    if (earlier === undefined && !text.includes('=')) return numberParser(flag)(text)
    if (typeof earlier !== 'number' && text.includes('='))
      return settingsParser(flag)(text, earlier)
    throw new InputError(`Give ${flag} either one number, or column=number for each column.`)
  }
}

/** The library's options, with each part as its name or its Spec, for a Catalog to build. */
export function pathOptions(flags: LassoFlags): Record<string, unknown> {
  const { family, ties, penalty, gamma, basis, lambda, lower, upper } = flags
  if (lambda && (flags.lambdaCount ?? flags.lambdaRatio) !== undefined) {
    throw new InputError('Give either --lambda, or --lambda-count and --lambda-ratio for a grid.')
  }
  if (gamma !== undefined && !penalty) throw new InputError('--gamma needs --penalty mcp or scad.')
  if (ties && family && family !== 'cox') throw new InputError('--ties needs --family cox.')
  return {
    ...Object.fromEntries(SAME_NAMES.map((name) => [name, flags[name]])),
    family: ties ? { $family: createSpec('cox', { ties }) } : family,
    penalty:
      penalty && gamma !== undefined ? { $penalty: createSpec(penalty, { gamma }) } : penalty,
    basis,
    lambdas: lambda,
    groups: flags.group?.map((names) => names.split(',').map((name) => name.trim())),
    penaltyFactors: flags.penaltyFactor,
    lower,
    upper,
  }
}

export function addLassoFlags(command: Command): Command {
  return command
    .option(
      '--family <name>',
      "gaussian, binomial, multinomial, poisson, negative-binomial, cox or a plugin's (default: gaussian for numbers)",
    )
    .option(
      '--ties <name>',
      "for Cox's model: efron (default) or breslow",
      choiceParser('--ties', ['efron', 'breslow']),
    )
    .option('--penalty <name>', "lasso (default), mcp, scad or a plugin's")
    .option(
      '--gamma <x>',
      'the concavity of mcp (default: 3) or scad (3.7)',
      numberParser('--gamma'),
    )
    .option('--basis <name>', "expand each numeric predictor as a group: spline or a plugin's")
    .option(
      '--lower <x|column=x>',
      'least coefficient; 0 makes them non-negative (repeatable)',
      boundParser('--lower'),
    )
    .option('--upper <x|column=x>', 'greatest coefficient (repeatable)', boundParser('--upper'))
    .option(
      '--relax [share]',
      'relaxed lasso: how far to undo the shrinkage (default: 1, or cross-validated)',
      numberParser('--relax', { min: 0, max: 1 }),
    )
    .option(
      '--lambda <a,b,...>',
      'the penalty levels (default: a grid)',
      numbersParser('--lambda', { min: 0 }),
    )
    .option(
      '--lambda-count <n>',
      'size of the grid (default: 100)',
      numberParser('--lambda-count', { integer: true, min: 1, max: 10_000 }),
    )
    .option(
      '--lambda-ratio <x>',
      "the grid's smallest over its largest (default: 0.0001; 0.01 if wide)",
      numberParser('--lambda-ratio', { above: 0, below: 1 }),
    )
    .option(
      '--tolerance <gap>',
      'duality gap over the objective (default: 1e-7; 1e-8 with a link)',
      numberParser('--tolerance', { min: 1e-14, below: 1 }),
    )
    .option(
      '--alpha <x>',
      'elastic net: 1 is the lasso (default) and 0 is ridge',
      numberParser('--alpha', { min: 0, max: 1 }),
    )
    .option(
      '--adaptive <power>',
      'adaptive lasso, usually with power 1',
      numberParser('--adaptive', { min: 0, max: 4 }),
    )
    .option('--group <columns>', 'predictors that enter together (repeatable)', collect)
    .option(
      '--penalty-factor <column=x>',
      "scales one predictor's penalty; 0 forces it in (repeatable)",
      settingsParser('--penalty-factor'),
    )
    .option(
      '--max-variables <n>',
      'end the path before more predictors are in',
      numberParser('--max-variables', { integer: true, min: 0 }),
    )
    .option('--no-standardize', "penalise coefficients in the columns' own units")
    .option(
      '--no-standardize-responses',
      'leave several responses in their own units, as glmnet does',
    )
    .option('--no-intercept', 'fit through the origin')
    .option(
      '--folds <n>',
      'choose lambda by cross-validation',
      numberParser('--folds', { integer: true, min: 2 }),
    )
    .option(
      '--rule <name>',
      'how to choose a model: criterion, 1se, min, last or subset',
      choiceParser('--rule', ['criterion', '1se', 'min', 'last', 'subset']),
    )
    .option(
      '--subset-size <n>',
      'choose the best subset of so many predictors',
      numberParser('--subset-size', { integer: true, min: 0 }),
    )
}
