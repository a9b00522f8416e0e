import { completeCases, InputError } from '@vs/core'
import type { LassoModel, LassoSelection, PathOptions } from '@vs/lasso-path'
import type { Command } from 'commander'
import { compute } from '../compute'
import { checkOutputs } from '../files'
import { addSelectorFlags, type SelectorFlags } from '../flags'
import { addTableFlags, readDataset, type TableFlags } from '../input'
import {
  choiceParser,
  collect,
  numberParser,
  numbersParser,
  type Settings,
  settingsParser,
} from '../parsers'
import { printResult } from '../print'
import { writeReport } from '../report'
import { runSelector, selectionJson } from '../run-selector'

interface LassoFlags
  extends SelectorFlags,
    TableFlags,
    Omit<PathOptions, 'lambdas' | 'groups' | 'penaltyFactors'> {
  readonly lambda?: number[]
  readonly group?: readonly string[]
  readonly penaltyFactor?: Settings
  readonly folds?: number
  readonly rule?: string
}

/** Any of these asks for one model, and not only for the path. */
const CHOOSING_FLAGS = [
  'rule',
  'folds',
  'criterion',
  'criterionOption',
  'option',
  'stability',
  'stabilityThreshold',
  'out',
] as const

function pathOptions(flags: LassoFlags): PathOptions {
  const {
    lambdaCount,
    lambdaRatio,
    alpha,
    adaptive,
    maxVariables,
    tolerance,
    standardize,
    intercept,
  } = flags
  if (flags.lambda && (lambdaCount ?? lambdaRatio) !== undefined) {
    throw new InputError('Give either --lambda, or --lambda-count and --lambda-ratio for a grid.')
  }
  return {
    lambdas: flags.lambda,
    lambdaCount,
    lambdaRatio,
    alpha,
    adaptive,
    groups: flags.group?.map((names) => names.split(',').map((name) => name.trim())),
    penaltyFactors: flags.penaltyFactor as PathOptions['penaltyFactors'],
    standardize,
    standardizeResponses: flags.standardizeResponses,
    intercept,
    maxVariables,
    tolerance,
  }
}

async function runPath(file: string, flags: LassoFlags): Promise<void> {
  const { lassoPath, pathViews } = await import('@vs/lasso-path')
  const { pathJson, pathSummary, pathText } = await import('./lasso-output')
  const options = pathOptions(flags)
  checkOutputs({ '--report': flags.report }, [file])
  const data = await readDataset(file, flags)
  const { result: path, seconds } = await compute({ ...flags, workers: 1 }, [], () =>
    lassoPath(completeCases(data).data, options),
  )
  const { warnings } = path
  if (flags.report !== undefined) {
    const result = { summary: pathSummary(path), views: pathViews(path), warnings }
    await writeReport(flags.report, {
      title: 'vs lasso',
      result,
      source: file,
      data,
      method: 'lasso',
      options: { ...options },
    })
  }
  printResult(flags, { json: () => pathJson(path), text: () => pathText(path), warnings, seconds })
}

async function runChoice(file: string, flags: LassoFlags): Promise<void> {
  const { choiceText, pathJson } = await import('./lasso-output')
  const { folds, rule } = flags
  return runSelector<LassoModel>(file, flags, {
    method: 'lasso',
    title: 'vs lasso',
    options: { ...pathOptions(flags), wholePath: true, folds, rule },
    json(selection) {
      const { path, lambda, crossValidation, model } = selection as LassoSelection
      return { ...pathJson(path), ...selectionJson(selection), lambda, crossValidation, model }
    },
    text: (selection) => choiceText(selection as LassoSelection),
    saved: ({ model }) => model,
  })
}

export function register(program: Command): void {
  const command = program
    .command('lasso')
    .description('follow the lasso path of a linear model, and optionally choose a model on it')
    .argument('<file>', 'a table')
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
      'duality gap over the objective (default: 1e-7)',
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
      'how to choose a model: criterion, 1se, min or last',
      choiceParser('--rule', ['criterion', '1se', 'min', 'last']),
    )
  addSelectorFlags(addTableFlags(command)).action((file: string, flags: LassoFlags) =>
    CHOOSING_FLAGS.some((name) => flags[name] !== undefined)
      ? runChoice(file, flags)
      : runPath(file, flags),
  )
}
