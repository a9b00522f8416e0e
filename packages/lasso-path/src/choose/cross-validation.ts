import { type Context, createRandom, DEFAULT_SEED, runTasks, type Warning } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { spreadCounts } from '@vs/design'
import type { PathOptions } from '../path/options'
import { type Problem, poseRows } from '../path/problem'
import type { LassoPath } from '../path/result'
import { type FoldResult, foldTask, rankingName, type Score } from './fold-task'
import { dealFolds } from './folds'

const DEFAULT_FOLDS = 10
const RELAXATIONS = [0, 0.25, 0.5, 0.75, 1]
/** A fold is solved to this gap, which is far below the noise in its error. */
const FOLD_TOLERANCE = 1e-5
/** Of the folds' own warnings, so many are passed on. */
const MOST_WARNINGS = 4

export interface CrossValidation {
  readonly folds: number
  /** For each step: the mean squared error or the mean deviance on rows held out, and its standard error. */
  readonly errors: readonly number[]
  readonly standardErrors: readonly number[]
  /** For each step, on rows held out: for two classes, for survival times, and for more classes. */
  readonly auc?: readonly number[]
  readonly concordance?: readonly number[]
  readonly accuracy?: readonly number[]
  /** The step with the least error, and that of the largest λ within one standard error of it. */
  readonly best: number
  readonly sparsest: number
  /** The share by which the steps are relaxed, if they are. */
  readonly relax?: number
}

/** What only the folds had to say, such as a column that is constant without one of them. */
function foldWarnings(results: readonly FoldResult[], known: readonly Warning[]): Warning[] {
  const isNews = ({ code, message }: Warning) =>
    code !== 'separation' && !known.some((each) => each.message === message)
  return results
    .flatMap(({ warnings }, fold) =>
      warnings
        .filter(isNews)
        .map(({ code, message }) => ({ code, message: `Without fold ${fold + 1}: ${message}` })),
    )
    .slice(0, MOST_WARNINGS)
}

function summarise(results: readonly FoldResult[], share: number, lambdas: readonly number[]) {
  const means = (value: (score: Score, k: number) => number) =>
    lambdas.map((_, k) => {
      const told = results.filter(({ scores }) => !Number.isNaN(value(scores[share][k], k)))
      const total = sum(told.map(({ weight, scores }) => weight * value(scores[share][k], k)))
      return total / sum(told.map(({ weight }) => weight))
    })
  const errors = means(({ error }) => error)
  const variances = means(({ error }, k) => (error - errors[k]) ** 2)
  const standardErrors = variances.map((variance) => Math.sqrt(variance / (results.length - 1)))
  const falling = [...lambdas.keys()].sort((a, b) => lambdas[b] - lambdas[a])
  const best = falling.reduce((least, k) => (errors[k] < errors[least] ? k : least))
  const sparsest = falling.find((k) => errors[k] <= errors[best] + standardErrors[best]) ?? best
  const rankings = means(({ ranking = Number.NaN }) => ranking)
  return { folds: results.length, errors, standardErrors, best, sparsest, rankings }
}

export async function crossValidatePath(
  problem: Problem,
  path: LassoPath,
  folds: number | undefined,
  given: PathOptions,
  context: Context,
): Promise<{ crossValidation: CrossValidation; warnings: Warning[] }> {
  const { responseScales, family, likelihood } = problem
  const data = spreadCounts(problem.data)
  const dealt = data === problem.data ? problem : poseRows(data, given, family)
  const { lambdaCount, lambdaRatio, maxVariables, relax = 0, family: _, ...shared } = given
  const lambdas = path.steps.map(({ lambda }) => lambda)
  const options = {
    ...shared,
    lambdas,
    tolerance: shared.tolerance ?? FOLD_TOLERANCE,
  }
  const shares = relax === true ? RELAXATIONS : [Number(relax)]
  const random = createRandom(context.seed ?? DEFAULT_SEED, 'folds')
  const args = dealFolds(dealt, folds ?? DEFAULT_FOLDS, folds !== undefined, random).map(
    (held) => ({ held, options, family, responseScales, shares }),
  )
  const onDone = (done: number) =>
    context.onProgress?.({ fraction: done / args.length, stage: 'Cross-validating' })
  const results = await runTasks(context, foldTask, data, args, { onDone })
  const { rankings, share, ...summary } = shares
    .map((share, i) => ({ share, ...summarise(results, i, lambdas) }))
    .reduce((a, b) => (b.errors[b.best] < a.errors[a.best] ? b : a))
  const name = likelihood && rankings.every(Number.isFinite) && rankingName(likelihood)
  return {
    crossValidation: {
      ...summary,
      ...(name && { [name]: rankings }),
      ...(relax && { relax: share }),
    },
    warnings: foldWarnings(results, path.warnings),
  }
}
