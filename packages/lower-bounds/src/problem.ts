import { checkNumber } from '@vs/core'
import { checkProblem, type Problem } from '@vs/sequence-model'

const MOST_RELEVANT = 1e5
export const LARGEST_RATIO = 1e12

export type CheckedProblem = ReturnType<typeof checkProblem>

export interface SizedProblem extends Problem {
  readonly n: number
}

/** `checkProblem`, with the limits within which every answer is quick. */
export function checkBounded(input: Problem): CheckedProblem {
  const problem = checkProblem(input)
  checkNumber('relevant', problem.relevant, { max: MOST_RELEVANT })
  checkNumber('sparsity', problem.sparsity, { max: MOST_RELEVANT })
  checkNumber('smoothness / kappa', problem.ratio, { max: LARGEST_RATIO })
  return problem
}

export const checkSampleSize = (n: unknown) => checkNumber('n', n, { above: 0 })
