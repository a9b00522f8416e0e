/** The sample sizes from which each estimator is proved to succeed throughout the class. */
import { logChoose } from '@vs/core/numeric'
import { chiSquareQuantileOfLog, normalQuantileOfLog } from '@vs/core/tails'
import {
  blockCondition,
  blockLevel,
  coefficientCondition,
  coefficientLevel,
  type Guarantee,
  toBudget,
} from '@vs/sequence-model'
import { ballTable, logBallBound, usefulExcess } from './ball-table'
import type { CheckedProblem } from './problem'

const MOST_BUDGETS_TRIED = 400
/** Beyond this many degrees of freedom, a quantile's excess over its mean loses its digits. */
const MOST_EXACT_DEGREES = 1e15
/** τ is best just short of the value at which the budget ⌊τ d* L/κ⌋ steps up. */
const JUST_SHORT = 0.999

export interface Recipe {
  /** The Selector's name. What holds for `coefficients` holds for `staged-coefficients`. */
  readonly estimator: 'coefficients' | 'sequence-blocks'
  readonly tuning: 'level' | 'paper'
  /** The Selector's options. */
  readonly options: { readonly sparsity: number } & Readonly<Record<string, number>>
  /** The proved bound on its error. The paper's tunings fix it, whatever the target. */
  readonly errorBound: number
  readonly logSampleSize: number
}

/** A ball to search, and what a relevant variable is sure to have in it. */
interface Candidate {
  readonly budget: number
  /** log N(d*, ·), or more. */
  readonly logBlock: number
  /** log(κ − L d* / (R + 1)), by the truncation lemma. */
  readonly logEnergy: number
}

function candidatesOf({ relevant, kappa, ratio }: CheckedProblem): Candidate[] {
  const table = ballTable(relevant, ratio)
  const excess = usefulExcess(ratio)
  const count = Math.min(excess, MOST_BUDGETS_TRIED)
  return Array.from({ length: count }, (_, i) => {
    const budget = toBudget(ratio * relevant) + Math.ceil(((i + 1) * excess) / count)
    const logEnergy = Math.log(kappa) + Math.log1p(-(ratio * relevant) / (budget + 1))
    return { budget, logBlock: table.logBlockAtMost(budget), logEnergy }
  })
}

export function leastBy<Item>(items: readonly Item[], measure: (item: Item) => number): Item {
  const measures = items.map(measure)
  return items[measures.indexOf(Math.min(...measures))]
}

/** The level tunings spend half the target on false selections, and half on the d* possible misses. */
function splitError({ sparsity, relevant }: CheckedProblem, error: number) {
  const tuned = (estimator: Recipe['estimator'], budget: number, logSampleSize: number): Recipe => {
    const options = { sparsity, alpha: error / 2, budget }
    return { estimator, tuning: 'level', options, errorBound: error, logSampleSize }
  }
  return { alpha: error / 2, logMiss: Math.log(error / 2) - Math.log(relevant), tuned }
}

/** Some coefficient holds a 1/N share of a variable's energy, and must clear the threshold. */
function levelCoefficients(problem: CheckedProblem, candidates: Candidate[], error: number) {
  const { d, sparsity } = problem
  const { alpha, logMiss, tuned } = splitError(problem, error)
  const { budget, logBlock, logEnergy } = leastBy(
    candidates,
    (each) => each.logBlock - each.logEnergy,
  )
  const logIndices = logChoose(d, sparsity) + logBallBound(sparsity, budget)(budget)
  const score = coefficientLevel(logIndices, alpha) + normalQuantileOfLog(logMiss)
  return tuned('coefficients', budget, 2 * Math.log(score) + logBlock - logEnergy)
}

/** The block of all the relevant variables must clear its threshold, by Birgé's inequality. */
function levelBlocks(problem: CheckedProblem, candidates: Candidate[], error: number) {
  const { d, relevant, sparsity } = problem
  const { alpha, logMiss, tuned } = splitError(problem, error)
  const [x, y] = [-blockLevel(d, relevant, sparsity, alpha), -logMiss]
  const logSampleSize = ({ logBlock, logEnergy }: Candidate, exactly = false) => {
    // In units of √N, as N may outgrow a double. The excess is the threshold's, over its mean N.
    const [degrees, unit] = [Math.exp(logBlock), Math.exp(-logBlock / 2)]
    const excess =
      exactly && degrees < MOST_EXACT_DEGREES
        ? Math.max(0, chiSquareQuantileOfLog(-x, degrees) - degrees) * unit
        : 2 * Math.sqrt(x) + 2 * x * unit
    const margin = 4 * y * unit + 2 * Math.sqrt(4 * (y * unit) ** 2 + y * (1 + 2 * excess * unit))
    return logBlock / 2 + Math.log(excess + margin) - logEnergy
  }
  const best = leastBy(candidates, (each) => logSampleSize(each))
  return tuned('sequence-blocks', best.budget, logSampleSize(best, true))
}

function paperRecipes(problem: CheckedProblem, candidates: Candidate[]): Recipe[] {
  const { relevant, sparsity, smoothness, kappa, ratio } = problem
  const logBlockSize = ballTable(relevant, ratio).logBlockAtMost
  const single = coefficientCondition(problem, { logBlockSize })
  const taus = candidates.map(({ budget }) => (budget + JUST_SHORT) / (ratio * relevant))
  const blockAt = (tau: number) => blockCondition(problem, { tau, logBlockSize })
  const tau = leastBy(taus, (each) => blockAt(each).logSampleSize)
  const recipe = (estimator: Recipe['estimator'], proof: Guarantee, more = {}): Recipe => {
    const { errorBound, logSampleSize } = proof
    const options = { sparsity, smoothness, kappa, ...more }
    return { estimator, tuning: 'paper', options, errorBound, logSampleSize }
  }
  return [recipe('sequence-blocks', blockAt(tau), { tau }), recipe('coefficients', single)]
}

export function recipesFor(problem: CheckedProblem, error: number): Recipe[] {
  const candidates = candidatesOf(problem)
  return [
    levelBlocks(problem, candidates, error),
    levelCoefficients(problem, candidates, error),
    ...paperRecipes(problem, candidates),
  ]
}
