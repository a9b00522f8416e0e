/** From options to the balls that are searched and the thresholds that apply. */
import { checkChoice, checkNumber, InputError, type Spec } from '@vs/core'
import { chiSquareQuantileOfLog } from '@vs/core/tails'
import {
  blockLevel,
  blockLogLevel,
  checkRatio,
  coefficientLevel,
  coefficientTuning,
  countBlock,
  countIndexSet,
  DEFAULT_TAU,
  logOf,
  type Observations,
  toBudget,
} from '@vs/sequence-model'
import { type BlockOptions, type CoefficientOptions, followsPaper } from './options'

const DEFAULT_ALPHA = 0.05
/** What it costs to raise one entry of an index from 1 to 2. */
const SECOND_FREQUENCY = 15
/** A block of this order already has half a million parts. */
const MOST_BLOCK_ORDER = 19

export interface CoefficientRule {
  readonly kind: 'coefficients'
  readonly maxOrder: number
  readonly budget: number
  /** √n λ */
  readonly threshold: number
  /** Staged Ĵ₁ stops after the first order that leaves this many variables selected. */
  readonly stopAt?: number
}

export interface BlockTest {
  readonly budget: number
  /** N(ℓ, m_ℓ) */
  readonly degrees: number
  /** N + λ_ℓ, on the scale of Σ n y_k². */
  readonly threshold: number
}

export interface BlockRule {
  readonly kind: 'blocks'
  /** The test of the blocks of ℓ variables is `tests[ℓ - 1]`. */
  readonly tests: readonly BlockTest[]
}

export type Rule = CoefficientRule | BlockRule
export type Extent = Pick<Observations, 'd' | 'budget'>

function highestOrder({ sparsity, maxOrder = sparsity }: BlockOptions, d: number): number {
  checkNumber('sparsity', sparsity, { integer: true, min: 1 })
  if (sparsity > d) throw new InputError(`sparsity (${sparsity}) cannot exceed d (${d}).`)
  return Math.min(sparsity, maxOrder)
}

/** B */
const reachOf = (options: BlockOptions) => (options.tau ?? DEFAULT_TAU) * checkRatio(options)

export function coefficientRule(options: CoefficientOptions, extent: Extent): CoefficientRule {
  const { d } = extent
  const order = highestOrder(options, d)
  const paper = followsPaper(options)
    ? coefficientTuning(d, options.sparsity, reachOf(options))
    : undefined
  const budget = paper?.budget ?? options.budget ?? extent.budget ?? order + SECOND_FREQUENCY
  const threshold =
    paper?.threshold ??
    options.threshold ??
    coefficientLevel(logOf(countIndexSet(d, order, budget) - 1n), options.alpha ?? DEFAULT_ALPHA)
  return { kind: 'coefficients', maxOrder: Math.min(order, budget), budget, threshold }
}

function perOrder(name: string, value: number | readonly number[], orders: number) {
  if (typeof value === 'number') return new Array<number>(orders).fill(value)
  if (value.length === orders) return value
  throw new InputError(
    `${name} must list ${orders} values, one for each order; got ${value.length}.`,
  )
}

function blockBudgets(options: BlockOptions, extent: Extent): readonly number[] {
  const highest = highestOrder(options, extent.d)
  const given = options.budget ?? extent.budget
  const orders =
    typeof given === 'number' && !followsPaper(options) ? Math.min(highest, given) : highest
  if (orders > MOST_BLOCK_ORDER) {
    throw new InputError(
      `Blocks of ${orders} variables are too large to search. Lower sparsity or maxOrder to ${MOST_BLOCK_ORDER} or less.`,
    )
  }
  const byOrder = (budgetAt: (order: number) => number) =>
    Array.from({ length: orders }, (_, i) => budgetAt(i + 1))
  if (followsPaper(options)) return byOrder((order) => toBudget(reachOf(options) * order))
  if (given === undefined) return byOrder((order) => order + SECOND_FREQUENCY)
  return perOrder('budget', given, orders).map((budget, i, all) =>
    checkNumber(`budget[${i}]`, budget, { min: Math.max(i + 1, all[i - 1] ?? 0) }),
  )
}

export function blockRule(options: BlockOptions, extent: Extent): BlockRule {
  const budgets = blockBudgets(options, extent)
  const given = options.threshold && perOrder('threshold', options.threshold, budgets.length)
  const x = blockLogLevel(extent.d, options.sparsity)
  const thresholdAt = (order: number, degrees: number) => {
    if (given) return given[order - 1]
    if (followsPaper(options)) return degrees + 2 * Math.sqrt(degrees * x) + 2 * x
    const logShare = blockLevel(extent.d, order, budgets.length, options.alpha ?? DEFAULT_ALPHA)
    return chiSquareQuantileOfLog(logShare, degrees)
  }
  const tests = budgets.map((budget, i) => {
    const degrees = Number(countBlock(i + 1, budget))
    return { budget, degrees, threshold: thresholdAt(i + 1, degrees) }
  })
  return { kind: 'blocks', tests }
}

const ruleMakers = {
  coefficients: coefficientRule,
  'staged-coefficients': (options: CoefficientOptions, extent: Extent): CoefficientRule => ({
    ...coefficientRule(options, extent),
    stopAt: options.sparsity,
  }),
  'sequence-blocks': blockRule,
}

export type EstimatorName = keyof typeof ruleMakers

/** The rule of one of this folder's Selectors, from its Spec. */
export function ruleOf(spec: Spec, extent: Extent): Rule {
  const names = Object.keys(ruleMakers) as EstimatorName[]
  const name = checkChoice('The selector', spec.name, names)
  return ruleMakers[name](spec.options as unknown as CoefficientOptions, extent)
}
