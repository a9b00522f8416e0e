/** The paper's tunings of the two estimators, and the conditions under which they are proved. */
import { checkNumber } from '@vs/core'
import { NORM, toBudget } from './budget'
import { countBlock } from './counts'
import { checkProblem, type Problem } from './function-class'
import { logOf } from './logs'

/** τ, when none is given: the search reaches half of each relevant variable's energy. */
export const DEFAULT_TAU = 2

export interface Guarantee {
  /** The logarithm of the n at which the condition starts to hold. That n may outgrow a double. */
  readonly logSampleSize: number
  /** From then on, P(Ĵ ≠ J) is at most this throughout the class. */
  readonly errorBound: number
  /** And so is the mean number of variables missed or wrongly selected. */
  readonly hammingBound: number
  holdsAt(n: number): boolean
}

export interface ConditionOptions {
  /** τ = Bκ/L: above 1 for blocks, at least 2 for coefficients. */
  readonly tau?: number
  /** Count the block at the budget Bs, as the paper does, where Bd* is enough. */
  readonly asPrinted?: boolean
  /** log N(d*, ·) at a budget, or an upper bound on it. By default the exact count. */
  readonly logBlockSize?: (budget: number) => number
}

/** Theorem 1's ball and threshold, for B = `reach`. `logLevel` is s log(6md). */
export function coefficientTuning(d: number, sparsity: number, reach: number) {
  const logLevel = sparsity * (Math.log(6 * d) + Math.log(reach * sparsity) / NORM)
  return { budget: toBudget(reach * sparsity), threshold: Math.sqrt(4 * logLevel), logLevel }
}

/** Theorem 2's x = (s + 1) log d: a block of noise passes with probability at most e⁻ˣ. */
export const blockLogLevel = (d: number, sparsity: number) => (sparsity + 1) * Math.log(d)

function logSizeOfBlock(problem: Required<Problem>, reach: number, options: ConditionOptions) {
  const budget = toBudget(reach * (options.asPrinted ? problem.sparsity : problem.relevant))
  return options.logBlockSize?.(budget) ?? logOf(countBlock(problem.relevant, budget))
}

function guarantee(logSampleSize: number, errorBound: number, hammingBound: number): Guarantee {
  const holdsAt = (n: number) => Math.log(checkNumber('n', n, { above: 0 })) >= logSampleSize
  return { logSampleSize, errorBound: Math.min(1, errorBound), hammingBound, holdsAt }
}

/** Condition (4), s N log(6md) / n ≤ κ/32, for Ĵ₁ and staged Ĵ₁. */
export function coefficientCondition(input: Problem, options: ConditionOptions = {}): Guarantee {
  const problem = checkProblem(input)
  const { d, sparsity, kappa, ratio } = problem
  const reach = ratio * checkNumber('tau', options.tau ?? DEFAULT_TAU, { min: 2 })
  const { logLevel } = coefficientTuning(d, sparsity, reach)
  const logSampleSize =
    Math.log(32 * logLevel) - Math.log(kappa) + logSizeOfBlock(problem, reach, options)
  return guarantee(logSampleSize, Math.exp(-logLevel), 2 * sparsity * Math.exp(-logLevel))
}

/** Condition (5), (4√(Nx) + 8x) / n < κ(1 − 1/τ), for Ĵ₂. */
export function blockCondition(input: Problem, options: ConditionOptions = {}): Guarantee {
  const problem = checkProblem(input)
  const { d, relevant, sparsity, kappa, ratio } = problem
  const tau = checkNumber('tau', options.tau ?? DEFAULT_TAU, { above: 1 })
  const x = blockLogLevel(d, sparsity)
  const logRoot = logSizeOfBlock(problem, ratio * tau, options) / 2
  const logEnergy = logRoot + Math.log(4 * Math.sqrt(x) + 8 * x * Math.exp(-logRoot))
  const bound = 1 / d + relevant * Math.exp((-9 * x) / 16)
  const logSampleSize = logEnergy - Math.log(kappa * (1 - 1 / tau))
  return guarantee(logSampleSize, options.asPrinted ? 12 / d : bound, bound)
}
