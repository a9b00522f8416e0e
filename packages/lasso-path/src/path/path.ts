import { type Context, checkOptionNames, checkpoint, type Warning } from '@vs/core'
import { countOf, formatNumber } from '@vs/core/text'
import type { Allocate } from '@vs/kernels'
import { withMemory } from '../solver/memory'
import { DEFAULT_TOLERANCE } from '../solver/solver'
import { fitOf, type SparseFit } from './fit'
import { checkPathOptions, PATH_OPTIONS, type PathOptions } from './options'
import { adapt, approach, gridOf, isDense, openSolver } from './plan'
import { datasetOf, type LassoInput, type Problem, pose } from './problem'
import type { Term } from './terms'

/** Ridge regression selects everything at any λ, so its grid starts where this α's would. */
const LEAST_ALPHA = 1e-3
/** A path on so few cells is over too soon to be worth pausing. */
const QUICK_CELLS = 200_000

export interface PathStep extends SparseFit {
  readonly lambda: number
  /** The duality gap over the objective. */
  readonly gap: number
  /** R², on the rows that were fitted. */
  readonly explained: number
  /** How many predictors are in. */
  readonly variables: number
}

export interface LassoPath {
  readonly responses: readonly string[]
  /** The deviation of each. */
  readonly responseSpreads: readonly number[]
  /** In the predictors' order. A numeric predictor has one. */
  readonly terms: readonly Term[]
  /** From the largest λ down, or in the order of the `lambdas` given. */
  readonly steps: readonly PathStep[]
  /** Why the path ended. With `nothing-to-enter`, every λ gives the same fit. */
  readonly end: 'last-lambda' | 'max-variables' | 'nothing-to-enter'
  readonly warnings: readonly Warning[]
}

/** A path, with each step's support as places among the problem's variables. */
export interface Trace {
  readonly path: LassoPath
  readonly supports: readonly (readonly number[])[]
}

function warnIfUnconverged(steps: readonly PathStep[], tolerance: number): Warning[] {
  const gaps = steps.map(({ gap }) => gap).filter((gap) => gap > tolerance)
  if (gaps.length === 0) return []
  const worst = formatNumber(gaps.reduce((a, b) => Math.max(a, b)))
  const message = `The duality gap stayed above ${tolerance} at ${countOf(gaps.length, 'lambda')}; the worst is ${worst}.`
  return [{ code: 'not-converged', message }]
}

/** Follows the path, yielding the share that is done after each λ. */
function* trace(
  posed: Problem,
  options: PathOptions,
  allocate: Allocate,
): Generator<number, Trace> {
  const { maxVariables = Infinity, tolerance = DEFAULT_TOLERANCE, adaptive = 0 } = options
  const problem = adaptive > 0 ? adapt(posed, adaptive, allocate) : posed
  const { counts, penalty } = problem
  const solver = openSolver(problem, isDense(problem, options), allocate)
  const { set } = solver
  const largest = solver.largestScore() / Math.max(penalty.slope(0), LEAST_ALPHA)
  const lambdas = options.lambdas ?? gridOf(problem, largest, options)
  const order = [...lambdas.keys()].sort((a, b) => lambdas[b] - lambdas[a])

  const found: { index: number; step: PathStep; support: number[] }[] = []
  let previous = largest
  for (const index of order) {
    const lambda = lambdas[index]
    approach(solver, previous, lambda)
    previous = Math.min(lambda, largest)
    const gap = solver.solve(lambda, tolerance)
    const support = set.support()
    let count = 0
    for (const g of support) count += counts[g]
    if (count > maxVariables) break
    const explained = 1 - (2 * solver.descent.loss.value()) / set.totalSquares
    const { active, coefficients, intercepts } = fitOf(problem, set)
    found.push({
      index,
      support,
      step: { lambda, gap, explained, variables: count, active, coefficients, intercepts },
    })
    yield found.length / order.length
  }
  found.sort((a, b) => a.index - b.index)
  const steps = found.map(({ step }) => step)
  const complete = largest > 0 ? 'last-lambda' : 'nothing-to-enter'
  const path: LassoPath = {
    responses: problem.data.responseNames,
    responseSpreads: problem.responseSpreads,
    terms: problem.encoding.terms,
    steps,
    end: steps.length < order.length ? 'max-variables' : complete,
    warnings: [...problem.warnings, ...warnIfUnconverged(steps, tolerance)],
  }
  return { path, supports: found.map(({ support }) => support) }
}

function traceAtOnce(problem: Problem, options: PathOptions): Trace {
  return withMemory((allocate) => {
    for (const steps = trace(problem, options, allocate); ; ) {
      const { done, value } = steps.next()
      if (done) return value
    }
  })
}

/** Follows the path with pauses, so that progress is shown and an abort is heard. */
export async function traceWatched(
  problem: Problem,
  options: PathOptions,
  context: Context,
): Promise<Trace> {
  await checkpoint(context.signal)
  if (problem.data.rowCount * problem.columns.length <= QUICK_CELLS)
    return traceAtOnce(problem, options)
  return withMemory(async (allocate) => {
    for (const steps = trace(problem, options, allocate); ; ) {
      const { done, value } = steps.next()
      if (done) return value
      context.onProgress?.({ fraction: value, stage: 'Following the path' })
      await checkpoint(context.signal)
    }
  })
}

/**
 * The lasso path: for each λ, the minimiser of Σ w(y − a − xb)² / (2 Σ w) + λ Σ s_j|b_j|, where s_j
 * is the deviation of column j. The options give its elastic-net, adaptive and group forms.
 * Several responses select their predictors together. No cell may be missing.
 */
export function lassoPath(input: LassoInput, options: PathOptions = {}): LassoPath {
  checkOptionNames('lassoPath', options, PATH_OPTIONS)
  checkPathOptions(options)
  return traceAtOnce(pose(datasetOf(input), options), options).path
}
