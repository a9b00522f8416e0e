import { checkNumber, checkOptionNames, InputError } from '@vs/core'
import { checkRatio } from '@vs/sequence-model'

/** Give `smoothness` and `kappa` for the paper's tuning, or neither for a chosen level. */
export interface SequenceOptions<PerOrder> {
  /** s: a known bound on the number of relevant variables. */
  readonly sparsity: number
  /** Look at no more variables together than this. Below s, it is an assumption on the function. */
  readonly maxOrder?: number
  /** L */
  readonly smoothness?: number
  /** κ */
  readonly kappa?: number
  /** τ: the paper's tuning takes B = τL/κ. By default 2. */
  readonly tau?: number
  /** α: the chance of selecting any irrelevant variable. By default 0.05. */
  readonly alpha?: number
  /** R = ⌊m⁴⌋: search the k with Σ kᵢ⁴ ≤ R. By default all that was observed, or s + 15. */
  readonly budget?: PerOrder
  /** In place of α: the threshold on √n |y_k|, or on a block's Σ n y_k². */
  readonly threshold?: PerOrder
  /** Refuse a search that would read more coefficients than this. By default 2 × 10⁸. */
  readonly maxReads?: number
}

export type CoefficientOptions = SequenceOptions<number>
/** `budget` and `threshold` may list one value for each order, from 1. */
export type BlockOptions = SequenceOptions<number | readonly number[]>

const PAPER_OPTIONS = ['smoothness', 'kappa', 'tau'] as const
const LEVEL_OPTIONS = ['alpha', 'budget', 'threshold'] as const

export const followsPaper = (options: BlockOptions) =>
  PAPER_OPTIONS.some((name) => options[name] !== undefined)

/** Checks all that does not depend on the observations. */
export function checkOptions(owner: string, options: BlockOptions, takesLists: boolean): void {
  const known = ['sparsity', 'maxOrder', ...PAPER_OPTIONS, ...LEVEL_OPTIONS, 'maxReads']
  checkOptionNames(owner, options, known)
  const check = (name: keyof BlockOptions, limits: Parameters<typeof checkNumber>[2]) => {
    const value = options[name]
    const isList = takesLists && (name === 'budget' || name === 'threshold') && Array.isArray(value)
    if (value !== undefined)
      for (const each of isList ? value : [value]) checkNumber(name, each, limits)
  }
  for (const name of ['sparsity', 'maxOrder', 'budget', 'maxReads'] as const) {
    check(name, { integer: true, min: 1 })
  }
  check('alpha', { above: 0, below: 1 })
  check('threshold', { above: 0 })
  check('tau', takesLists ? { above: 1 } : { min: 2 })
  if (options.alpha !== undefined && options.threshold !== undefined) {
    throw new InputError('Give alpha or threshold, not both: alpha sets the threshold.')
  }
  if (!followsPaper(options)) return
  checkRatio(options)
  const clash = LEVEL_OPTIONS.find((name) => options[name] !== undefined)
  if (clash) {
    throw new InputError(
      `Give ${clash} or smoothness and kappa, not both: they set the whole tuning.`,
    )
  }
}
