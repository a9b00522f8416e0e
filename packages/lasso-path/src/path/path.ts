import {
  type Context,
  checkOptionNames,
  checkpoint,
  type DataInput,
  datasetOf,
  type Warning,
} from '@vs/core'
import { countOf, formatNumber } from '@vs/core/text'
import type { Allocate } from '@vs/kernels'
import { withMemory } from '../solver/memory'
import { DEFAULT_TOLERANCE, type PathSolver } from '../solver/solver'
import { fitOf } from './fit'
import { checkPathOptions, PATH_OPTIONS, type PathOptions } from './options'
import { adapt, approach, gridOf, isDense, isTall, openSolver } from './plan'
import { pose } from './pose'
import type { Problem } from './problem'
import { relaxPath } from './relax'
import type { LassoPath, PathStep, Trace } from './result'
import { SEPARATION, type Solution, solveUnpenalised } from './unpenalised'

/** Ridge regression selects everything at any λ, so its grid starts where this α's would. */
const LEAST_ALPHA = 1e-3
/** A path on so few cells is over too soon to be worth pausing. */
const QUICK_CELLS = 200_000
/** Under a likelihood, the usual grid ends when this share of the deviance is explained. */
const SATURATED = 0.999

/** A likelihood's gap is exact only to second order, so it is taken a digit further. */
const LIKELIHOOD_TOLERANCE = 1e-8

function warnIfUnconverged(steps: readonly PathStep[], tolerance: number): Warning[] {
  const gaps = steps.map(({ gap }) => gap).filter((gap) => !(gap <= tolerance))
  if (gaps.length === 0) return []
  const worst = formatNumber(gaps.reduce((a, b) => Math.max(a, b)))
  const message = `The duality gap stayed above ${tolerance} at ${countOf(gaps.length, 'lambda')}; the worst is ${worst}.`
  return [{ code: 'not-converged', message }]
}

function solveAt(
  problem: Problem,
  solver: PathSolver,
  lambda: number,
  tolerance: number,
): Solution {
  const gap = solver.solve(lambda, tolerance)
  const { set, shape } = solver
  const fit = fitOf(problem, set, shape)
  return { fit, support: set.support(), gap, explained: solver.explained(), warnings: [] }
}

function describeProblem({ data, family, likelihood, responseSpreads, terms }: Problem) {
  const classes = likelihood?.observations.levels
  const expansions = Array.from(terms.expansions.values(), ({ variable, names }) => ({
    variable,
    names,
  }))
  return {
    responses: data.responseNames,
    family: family.spec,
    ...(classes && { classes }),
    responseSpreads,
    terms: terms.list,
    ...(expansions.length > 0 && { expansions }),
  }
}

/** Follows the path, yielding the share that is done after each λ. */
function* trace(
  posed: Problem,
  options: PathOptions,
  allocate: Allocate,
): Generator<number, Trace> {
  const { maxVariables = Infinity, adaptive = 0 } = options
  const { tolerance = posed.likelihood ? LIKELIHOOD_TOLERANCE : DEFAULT_TOLERANCE } = options
  const problem = adaptive > 0 ? adapt(posed, adaptive, allocate) : posed
  const { counts, penalty, likelihood } = problem
  const solver = openSolver(problem, isDense(problem, options), allocate)
  const largest = solver.largestScore() / Math.max(penalty.slope(0, 1), LEAST_ALPHA)
  const lambdas =
    options.lambdas ?? gridOf(problem.data.rowCount, problem.columns.length, largest, options)
  const order = [...lambdas.keys()].sort((a, b) => lambdas[b] - lambdas[a])

  const found: { index: number; step: PathStep; support: readonly number[] }[] = []
  const warnings = new Set(problem.warnings)
  let end: LassoPath['end'] = largest > 0 ? 'last-lambda' : 'nothing-to-enter'
  let previous = largest
  for (const index of order) {
    const lambda = lambdas[index]
    approach(solver, penalty, previous, lambda)
    previous = Math.min(lambda, largest)
    const { fit, support, gap, explained, ...solution } =
      lambda > 0
        ? solveAt(problem, solver, lambda, tolerance)
        : solveUnpenalised(problem, solver, tolerance, allocate)
    let variables = 0
    for (const g of support) variables += counts[g]
    if (variables > maxVariables) {
      end = 'max-variables'
      break
    }
    for (const warning of solution.warnings) warnings.add(warning)
    found.push({ index, support, step: { lambda, gap, explained, variables, ...fit } })
    if (likelihood && !options.lambdas && explained > SATURATED) {
      end = 'saturated'
      break
    }
    yield found.length / order.length
  }
  // Any classes can be separated given enough columns, so that is news only on a tall table.
  if (solver.isDiverging || (isTall(problem) && solver.separatesClasses?.()))
    warnings.add(SEPARATION)
  found.sort((a, b) => a.index - b.index)
  const steps = found.map(({ step }) => step)
  const notes = [...warnings, ...warnIfUnconverged(steps, tolerance)]
  return {
    path: { ...describeProblem(problem), steps, end, warnings: notes },
    supports: found.map(({ support }) => support),
  }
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
 * is the deviation of column j. With a `family`, the first term is −ℓ / Σ w. The options give its
 * elastic-net, adaptive, group, bounded, concave and relaxed forms. No cell may be missing.
 */
export function lassoPath(input: DataInput, options: PathOptions = {}): LassoPath {
  checkOptionNames('lassoPath', options, PATH_OPTIONS)
  checkPathOptions(options)
  const problem = pose(datasetOf(input), options)
  return relaxPath(problem, traceAtOnce(problem, options), Number(options.relax ?? 0))
}
