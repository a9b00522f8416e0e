import { checkNumber, checkOptionNames, type Warning } from '@vs/core'
import type { Problem } from '@vs/sequence-model'
import { ballTable } from './ball-table'
import { type FamilyName, familiesOf } from './families'
import { type CheckedProblem, checkBounded, checkSampleSize, type SizedProblem } from './problem'
import { leastBy, type Recipe, recipesFor } from './sufficient'

const DEFAULT_ERROR = 0.05
const SMALLEST_ERROR = 1e-100

export interface LowerBound {
  /** Every method errs at least this often on some function of the class. */
  readonly error: number
  /** The family of functions that shows it. */
  readonly family: FamilyName
  readonly bounds: readonly { family: FamilyName; description: string; error: number }[]
}

/** The best lower bound on the minimax error P(Ĵ ≠ J). It bounds the mean Hamming loss too. */
export function minimaxLowerBound(input: SizedProblem): LowerBound {
  const problem = checkBounded(input)
  const logEnergy = Math.log(checkSampleSize(input.n)) + Math.log(problem.kappa)
  const bounds = familiesOf(problem).map(({ name, description, errorAt }) => ({
    family: name,
    description,
    error: errorAt(logEnergy),
  }))
  const { error, family } = leastBy(bounds, (bound) => -bound.error)
  return { error, family, bounds }
}

export interface SampleSize {
  /** Not rounded, since n stands for n / σ². Null when it is too large for a double. */
  readonly n: number | null
  readonly log10: number
}

export interface Query extends Problem {
  /** The target for P(Ĵ ≠ J). By default 0.05. */
  readonly error?: number
  /** A sample size to pass a verdict on. */
  readonly n?: number
}

export type Sufficient = Omit<Recipe, 'logSampleSize'> & SampleSize

export interface Plan {
  readonly query: Required<Problem> & { readonly error: number; readonly n?: number }
  /** Below this n, no method reaches the target. Null if no n is ruled out. */
  readonly necessary: (SampleSize & { readonly family: FamilyName }) | null
  /** From this n, one estimator is proved to reach it: the best of `estimators`. */
  readonly sufficient: Sufficient
  readonly estimators: readonly Sufficient[]
  /** At the query's n, if it has one. */
  readonly lowerBound?: LowerBound
  readonly verdict?: 'impossible' | 'open' | 'possible'
  readonly warnings: readonly Warning[]
}

function toSampleSize(logN: number): SampleSize {
  const n = Math.exp(logN)
  return { n: n < Infinity ? n : null, log10: logN / Math.LN10 }
}

function necessarySize(problem: CheckedProblem, error: number): Plan['necessary'] {
  const sizes = familiesOf(problem).map(({ name, logEnergyFor }) => ({
    ...toSampleSize(logEnergyFor(error) - Math.log(problem.kappa)),
    family: name,
  }))
  const largest = leastBy(sizes, ({ log10 }) => -log10)
  return largest.log10 > -Infinity ? largest : null
}

function warningsOf(problem: CheckedProblem, estimators: readonly Sufficient[]): Warning[] {
  const { relevant, ratio } = problem
  const widest = Math.max(
    2 * ratio * relevant,
    ...estimators.map(({ options }) => options.budget ?? 0),
  )
  if (Math.floor(widest) <= ballTable(relevant, ratio).reach) return []
  const message =
    'Some index sets are too large to count quickly, so bounds stand in for their sizes. Every figure is still proved, but the gap between them is wider than it need be.'
  return [{ code: 'counts-bounded', message }]
}

/** How large a sample must be, and how large is enough, to recover the relevant variables. */
export function planSampleSize(query: Query): Plan {
  const known = ['d', 'relevant', 'kappa', 'smoothness', 'sparsity', 'error', 'n']
  checkOptionNames('planSampleSize', query, known)
  const problem = checkBounded(query)
  const { ratio: _, ...given } = problem
  const { n, error = DEFAULT_ERROR } = query
  checkNumber('error', error, { min: SMALLEST_ERROR, below: 1 })
  const lowerBound = n === undefined ? undefined : minimaxLowerBound({ ...problem, n })
  const necessary = necessarySize(problem, error)
  const estimators = recipesFor(problem, error).map(({ logSampleSize, ...recipe }) => ({
    ...recipe,
    ...toSampleSize(logSampleSize),
  }))
  const onTarget = estimators.filter(({ errorBound }) => errorBound <= error)
  const sufficient = leastBy(onTarget, ({ log10 }) => log10)
  const warnings = warningsOf(problem, estimators)
  const plan = { query: { ...given, error }, necessary, sufficient, estimators, warnings }
  if (n === undefined || !lowerBound) return plan
  const isEnough = n >= (sufficient.n ?? Infinity)
  const verdict = lowerBound.error > error ? 'impossible' : isEnough ? 'possible' : 'open'
  return { ...plan, query: { ...plan.query, n }, lowerBound, verdict }
}
