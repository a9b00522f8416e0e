import {
  type BareSelector,
  type Cell,
  type Context,
  checkNumber,
  checkOptionNames,
  type DataInput,
  DEFAULT_SEED,
  datasetOf,
  deriveSeed,
  InputError,
  runTasks,
  type Selector,
  toSelector,
  type View,
  type Warning,
} from '@vs/core'
import { inner, medianOf, sum } from '@vs/core/numeric'
import { canTravel } from '@vs/core/remote'
import { spreadCounts } from '@vs/design'
import type { Accuracy } from '../accuracy'
import { describeValidation, validationViews } from './describe'
import { type FoldResult, foldTask } from './fold'
import { planFolds } from './folds'

export interface ValidationOptions {
  /** How many folds, 5 by default; or each row's fold. */
  readonly folds?: number | ArrayLike<Cell>
  /** The probability in the predictive intervals whose coverage is measured; 0.9 by default. */
  readonly level?: number
}

/** One method on held-out rows. */
export interface MethodError extends Omit<Accuracy, 'rows'> {
  readonly name: string
  /** From the spread of the folds' errors. */
  readonly standardError: number
  /** Each fold's error. */
  readonly errors: readonly number[]
  /** The median over the folds of the columns that its predictions read, and of those that it selected. */
  readonly columns: number
  readonly selected: number
}

export interface Validation {
  /** The methods that suit the table, and last the one called `mean`, which uses no predictor. */
  readonly methods: readonly MethodError[]
  readonly folds: number
  readonly level: number
  readonly summary: string
  readonly views: readonly View[]
  readonly warnings: readonly Warning[]
}

const BASELINE = 'mean'

function pool(name: string, all: readonly FoldResult[]): MethodError {
  const results = all.filter(({ accuracy }) => accuracy.length > 0)
  if (results.length < 2)
    throw new InputError(`Too few folds could be scored for "${name}". Use fewer folds.`)
  const total = sum(results.map(({ weight }) => weight))
  const shares = results.map(({ weight }) => weight / total)
  const byFold = (figure: (each: Accuracy) => number | undefined) =>
    results.map(
      ({ accuracy }) => sum(accuracy.map((each) => figure(each) ?? Number.NaN)) / accuracy.length,
    )
  const squares = byFold(({ error }) => error ** 2)
  const meanSquare = inner(shares, squares)
  const variance =
    inner(
      shares,
      squares.map((square) => (square - meanSquare) ** 2),
    ) /
    (results.length - 1)
  const others = (['coverage', 'misclassified', 'concordance'] as const)
    .map(
      (key) =>
        [
          key,
          inner(
            shares,
            byFold((each) => each[key]),
          ),
        ] as const,
    )
    .filter(([, value]) => !Number.isNaN(value))
  return {
    name,
    error: Math.sqrt(meanSquare),
    // The delta method, from the mean square to its root.
    standardError: Math.sqrt(variance / meanSquare) / 2 || 0,
    errors: squares.map(Math.sqrt),
    columns: medianOf(results.map(({ columns }) => columns)),
    selected: medianOf(results.map(({ selected }) => selected.length)),
    ...Object.fromEntries(others),
  }
}

type AnySelector = Selector | BareSelector

/**
 * The held-out error of a Selector, or of several by name on the same folds, beside that of the mean.
 * All of a method's choices are made again inside each fold.
 */
export async function crossValidate(
  selectors: AnySelector | Readonly<Record<string, AnySelector>>,
  input: DataInput,
  options: ValidationOptions & Context = {},
): Promise<Validation> {
  const { folds = 5, level = 0.9, ...context } = options
  checkOptionNames('crossValidate', context, [
    'folds',
    'level',
    'seed',
    'signal',
    'onProgress',
    'executor',
  ])
  checkNumber('level', level, { above: 0, below: 1 })
  const single =
    typeof selectors?.select === 'function' ? toSelector(selectors as AnySelector) : undefined
  const named = single
    ? [[single.spec.name, single] as const]
    : Object.entries(selectors ?? {}).map(([name, each]) => [name, toSelector(each)] as const)
  if (named.length === 0) throw new InputError('crossValidate needs a selector.')
  const { seed = DEFAULT_SEED } = context
  const data = typeof folds === 'number' ? spreadCounts(datasetOf(input)) : datasetOf(input)
  const plan = planFolds(data, folds, seed)

  const all = [...named, [BASELINE, undefined] as const]
  const { used } = plan
  // One batch, so that no thread waits for another at the end of each method.
  const args = all.flatMap(([, selector]) =>
    used.map((fold, k) => ({ selector, fold, level, seed: deriveSeed(seed, foldTask.name, k) })),
  )
  const onDone = (done: number) =>
    context.onProgress?.({
      fraction: Math.min(1, done / (named.length * used.length)),
      stage: all[Math.floor((done - 1) / used.length)][0],
    })
  const where = canTravel(args) ? context : { ...context, executor: undefined }
  const outcomes = await runTasks(where, foldTask, plan.input, args, { onDone })

  const methods: MethodError[] = []
  const refusals: string[] = []
  for (const [place, [name]] of all.entries()) {
    const results = outcomes.slice(place * used.length, (place + 1) * used.length)
    const refused = results.find((result) => 'refusal' in result)
    if (refused) refusals.push(`Left out ${name}, which refused a fold: ${refused.refusal}`)
    else methods.push(pool(name, results as FoldResult[]))
    if (refusals.length === named.length) throw new InputError(refusals.join('\n'))
  }
  const warnings = [
    ...refusals.map((message) => ({ code: 'method-refused', message })),
    ...plan.warnings,
  ]
  const found = { methods, folds: plan.used.length, level }
  return { ...found, summary: describeValidation(found), views: validationViews(found), warnings }
}
