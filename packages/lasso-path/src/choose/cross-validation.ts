import {
  type Column,
  type Context,
  createRandom,
  type Dataset,
  DEFAULT_SEED,
  InputError,
  runTasks,
  type Task,
  takeRows,
  type Warning,
} from '@vs/core'
import { combine, termValues } from '../path/model'
import type { PathOptions } from '../path/options'
import { type LassoPath, traceWatched } from '../path/path'
import { type Problem, poseRows } from '../path/problem'

export interface CrossValidation {
  readonly folds: number
  /** For each step of the path: the mean squared error on rows held out, and its standard error. */
  readonly errors: readonly number[]
  readonly standardErrors: readonly number[]
  /** The step with the least error, and that of the largest λ within one standard error of it. */
  readonly best: number
  readonly sparsest: number
}

interface FoldArgs {
  readonly held: readonly number[]
  readonly options: PathOptions
  readonly responseScales: readonly number[]
}

interface FoldResult {
  readonly weight: number
  readonly errors: number[]
  readonly warnings: readonly Warning[]
}

/** Each step's mean squared error on new rows. A level that the fit never saw has no effect. */
function score(path: LassoPath, test: Dataset, responseScales: readonly number[]): FoldResult {
  const { rowCount, weights = new Float64Array(rowCount).fill(1) } = test
  const weight = weights.reduce((sum, each) => sum + each)
  const columns = new Map(test.predictors.map((column) => [column.name, column]))
  const values = path.terms.map((term) => termValues(term, columns.get(term.predictor) as Column))
  const errors = path.steps.map(({ active, coefficients, intercepts }) => {
    const used = active.map((term) => values[term])
    let squares = 0
    for (const [m, { values: response }] of test.responses.entries()) {
      const fitted = combine(rowCount, intercepts[m], coefficients[m], used)
      for (let row = 0; row < rowCount; row++) {
        squares += weights[row] * ((response[row] - fitted[row]) / responseScales[m]) ** 2
      }
    }
    return squares / weight
  })
  return { weight, errors, warnings: path.warnings }
}

/** Standardises and fits without the held rows, then scores on them. */
export const foldTask: Task<Dataset, FoldArgs, FoldResult> = {
  name: 'lasso-fold',
  async run(data, { held, options, responseScales }, context) {
    const isHeld = new Set(held)
    const kept = Array.from({ length: data.rowCount }, (_, row) => row).filter(
      (row) => !isHeld.has(row),
    )
    const problem = poseRows({ ...takeRows(data, kept), warnings: [] }, options)
    const { path } = await traceWatched(problem, options, context)
    return score(path, takeRows(data, held), responseScales)
  },
}

/** What only the folds had to say, such as a column that is constant without one of them. */
function foldWarnings(results: readonly FoldResult[], known: readonly Warning[]): Warning[] {
  return results.flatMap(({ warnings }, fold) =>
    warnings
      .filter(({ message }) => !known.some((each) => each.message === message))
      .map(({ code, message }) => ({ code, message: `Without fold ${fold + 1}: ${message}` })),
  )
}

function summarise(results: readonly FoldResult[], lambdas: readonly number[]): CrossValidation {
  const total = results.reduce((sum, { weight }) => sum + weight, 0)
  const mean = (value: (fold: FoldResult) => number) =>
    results.reduce((sum, fold) => sum + (fold.weight / total) * value(fold), 0)
  const errors = lambdas.map((_, k) => mean((fold) => fold.errors[k]))
  const standardErrors = errors.map((error, k) =>
    Math.sqrt(mean((fold) => (fold.errors[k] - error) ** 2) / (results.length - 1)),
  )
  const falling = [...lambdas.keys()].sort((a, b) => lambdas[b] - lambdas[a])
  const best = falling.reduce((least, k) => (errors[k] < errors[least] ? k : least))
  const sparsest = falling.find((k) => errors[k] <= errors[best] + standardErrors[best]) ?? best
  return { folds: results.length, errors, standardErrors, best, sparsest }
}

export async function crossValidate(
  problem: Problem,
  path: LassoPath,
  folds: number,
  given: PathOptions,
  context: Context,
) {
  const { data, responseScales } = problem
  if (folds > data.rowCount)
    throw new InputError(`${folds} folds need as many rows; there are ${data.rowCount}.`)
  const { lambdaCount, lambdaRatio, maxVariables, ...shared } = given
  const lambdas = path.steps.map(({ lambda }) => lambda)
  const order = createRandom(context.seed ?? DEFAULT_SEED, 'folds').sample(
    data.rowCount,
    data.rowCount,
  )
  const args = Array.from({ length: folds }, (_, fold) => ({
    held: order.filter((_, place) => place % folds === fold),
    options: { ...shared, lambdas },
    responseScales,
  }))
  const onDone = (done: number) =>
    context.onProgress?.({ fraction: done / folds, stage: 'Cross-validating' })
  const results = await runTasks(context, foldTask, data, args, { onDone })
  return {
    crossValidation: summarise(results, lambdas),
    warnings: foldWarnings(results, path.warnings),
  }
}
