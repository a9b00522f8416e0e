import {
  type Context,
  checkOptionNames,
  checkpoint,
  countOf,
  formatNumber,
  type Warning,
} from '@vs/core'
import { gramSlots } from './descent'
import type { Term } from './encoding'
import { fitOf, type SparseFit } from './fit'
import { withSpareMemory } from './memory'
import { checkPathOptions, PATH_OPTIONS, type PathOptions } from './options'
import { ElasticNet } from './penalty'
import { datasetOf, type LassoInput, openDesign, type Problem, pose } from './problem'
import { DEFAULT_TOLERANCE, Solver } from './solver'

const DEFAULT_COUNT = 100
const TALL_RATIO = 1e-4
const WIDE_RATIO = 1e-2
/** Ridge regression selects everything at any λ, so its grid starts where this α's would. */
const LEAST_ALPHA = 1e-3
/** A leap down to a λ is taken in strides of this ratio, which keep the working set small. */
const STRIDE = 0.3
const MOST_STRIDES = 8
const STRIDE_TOLERANCE = 1e-3
/** So few columns cost less to multiply out than to screen. */
const FEW_COLUMNS = 50
/** The adaptive penalty counts a pilot estimate of zero as this share of the largest. */
const LEAST_PILOT = 1e-12
const PILOT_TOLERANCE = 1e-11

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

function openSolver(problem: Problem, isDense: boolean): Solver {
  const { data, recipes, responses, penalty } = problem
  const isStreamed = isDense && gramSlots(data.rowCount, recipes.length) === recipes.length
  const capacity = Solver.capacity(data.rowCount, recipes.length, responses.length, isStreamed)
  const { space, design } = openDesign(problem, capacity)
  const solver = new Solver(space, design, responses.length, penalty, isStreamed)
  solver.reset(responses, data.weights)
  return solver
}

const isTall = ({ data, recipes }: Problem) => data.rowCount >= 2 * recipes.length

/** Whether so many columns are likely to enter that it pays to take all their products at once. */
function isDense(problem: Problem, options: PathOptions): boolean {
  const { lambdas, lambdaRatio = 0, maxVariables = Infinity } = options
  const columns = problem.recipes.length
  const [least, most] = lambdas
    ? [Math.min, Math.max].map((pick) => lambdas.reduce((a, b) => pick(a, b)))
    : [lambdaRatio, 1]
  const isDeep = least <= WIDE_RATIO * most && columns <= 2 * maxVariables
  return isTall(problem) && (isDeep || columns <= FEW_COLUMNS)
}

function gridOf({ data, recipes }: Problem, largest: number, options: PathOptions): number[] {
  const isWide = recipes.length > data.rowCount
  const { lambdaCount = DEFAULT_COUNT, lambdaRatio = isWide ? WIDE_RATIO : TALL_RATIO } = options
  if (largest === 0) return [0]
  return Array.from(
    { length: lambdaCount },
    (_, i) => largest * lambdaRatio ** (i && i / (lambdaCount - 1)),
  )
}

function approach(solver: Solver, from: number, to: number): void {
  if (to === 0) return
  for (let i = 0, lambda = from * STRIDE; i < MOST_STRIDES && lambda > to; i++, lambda *= STRIDE) {
    solver.solve(lambda, STRIDE_TOLERANCE)
  }
}

/** Divides the factors by a pilot's sizes: least squares if the rows allow, otherwise a loose lasso. */
function adapt(problem: Problem, power: number): Problem {
  const solver = openSolver({ ...problem, penalty: new ElasticNet() }, isTall(problem))
  const largest = solver.largestPull()
  const lambda = isTall(problem) ? 0 : WIDE_RATIO * largest
  approach(solver, largest, lambda)
  solver.solve(lambda, PILOT_TOLERANCE)
  const { set } = solver
  const sizes = new Float64Array(problem.factors.length)
  for (let block = 0; block < set.blocks; block++) sizes[set.variables[block]] = set.lengths[block]
  const most = sizes.reduce((a, b) => Math.max(a, b), 0) || 1
  const factors = problem.factors.map(
    (factor, g) => factor / Math.max(sizes[g] / most, LEAST_PILOT) ** power,
  )
  return { ...problem, factors }
}

function warnIfUnconverged(steps: readonly PathStep[], tolerance: number): Warning[] {
  const gaps = steps.map(({ gap }) => gap).filter((gap) => gap > tolerance)
  if (gaps.length === 0) return []
  const worst = formatNumber(gaps.reduce((a, b) => Math.max(a, b)))
  const message = `The duality gap stayed above ${tolerance} at ${countOf(gaps.length, 'lambda')}; the worst is ${worst}.`
  return [{ code: 'not-converged', message }]
}

/** Follows the path, yielding the share that is done after each λ. */
function* trace(posed: Problem, options: PathOptions): Generator<number, Trace> {
  const { maxVariables = Infinity, tolerance = DEFAULT_TOLERANCE, adaptive = 0 } = options
  const problem = adaptive > 0 ? adapt(posed, adaptive) : posed
  const { variables, penalty } = problem
  const solver = openSolver(problem, isDense(problem, options))
  const { set } = solver
  const largest = solver.largestPull() / Math.max(penalty.slope(0), LEAST_ALPHA)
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
    for (const g of support) count += variables[g].predictors.length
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
    terms: problem.terms,
    steps,
    end: steps.length < order.length ? 'max-variables' : complete,
    warnings: [...problem.warnings, ...warnIfUnconverged(steps, tolerance)],
  }
  return { path, supports: found.map(({ support }) => support) }
}

/** Follows the path with pauses, so that progress is shown and an abort is heard. */
export async function traceWatched(
  problem: Problem,
  options: PathOptions,
  context: Context,
): Promise<Trace> {
  for (const steps = trace(problem, options); ; ) {
    await checkpoint(context.signal)
    const { done, value } = steps.next()
    if (done) return value
    context.onProgress?.({ fraction: value, stage: 'Following the path' })
  }
}

/**
 * The lasso path: for each λ, the minimiser of Σ w(y − a − xb)² / (2 Σ w) + λ Σ s_j|b_j|, where s_j
 * is the deviation of column j. The options give its elastic-net, adaptive and group forms.
 * Several responses select their predictors together. No cell may be missing.
 */
export function lassoPath(input: LassoInput, options: PathOptions = {}): LassoPath {
  checkOptionNames('lassoPath', options, PATH_OPTIONS)
  checkPathOptions(options)
  return withSpareMemory((allocate) => {
    for (const steps = trace(pose(datasetOf(input), options, allocate), options); ; ) {
      const { done, value } = steps.next()
      if (done) return value.path
    }
  })
}
