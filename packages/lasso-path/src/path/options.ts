import { type Basis, checkNumber, InputError, type Limits } from '@vs/core'
import { type FamilyInput, toFamily } from '@vs/families'
import { isLasso, type PenaltyInput, toPenalty } from '../penalties/catalog'
import type { ByPredictor } from './by-predictor'

export interface PathOptions {
  /** By default squared error for numbers, and otherwise what the text, trials or events call for. */
  readonly family?: FamilyInput
  /** By default the lasso's, or with `alpha` the elastic net's. */
  readonly penalty?: PenaltyInput
  /** Expands each dense numeric predictor into terms that enter together. */
  readonly basis?: 'linear' | 'spline' | Omit<Basis, 'spec'>
  /** Bounds on the coefficients, in the user's units: one for all numeric predictors, or one for each. */
  readonly lower?: number | ByPredictor
  readonly upper?: number | ByPredictor
  /**
   * The relaxed lasso: the share of the way from each step to the unpenalised fit on its support.
   * `true` is 1, or under cross-validation the best of a few shares.
   */
  readonly relax?: number | boolean
  /** The values of λ, in any order. By default, a grid down from the least that selects nothing. */
  readonly lambdas?: readonly number[]
  /** The size of the automatic grid: by default 100. */
  readonly lambdaCount?: number
  /** Its smallest λ over its largest: by default 0.01 with more columns than rows, else 0.0001. */
  readonly lambdaRatio?: number
  /** α, the elastic net's mix: 1, the default, is the lasso and 0 is ridge regression. */
  readonly alpha?: number
  /** γ: divides each penalty factor by the size of a pilot estimate to this power. 0 by default. */
  readonly adaptive?: number
  /** Lists of predictors that enter together. */
  readonly groups?: readonly (readonly string[])[]
  /** v, in the predictors' order or by name (1 if unnamed), scaled to a mean of 1. 0 forces in. */
  readonly penaltyFactors?: ByPredictor
  /** Whether each coefficient is penalised in units of its column's deviation. By default true. */
  readonly standardize?: boolean
  /** Whether several responses are put on one scale before they share a penalty; by default true. */
  readonly standardizeResponses?: boolean
  /** By default true. */
  readonly intercept?: boolean
  /** The path ends before the first λ that selects more predictors than this. */
  readonly maxVariables?: number
  /** The duality gap over the objective at which each λ is done: by default 1e-7, or 1e-8 under a likelihood. */
  readonly tolerance?: number
}

const NUMBERS = {
  lambdaCount: { integer: true, min: 1, max: 10_000 },
  lambdaRatio: { above: 0, below: 1 },
  alpha: { min: 0, max: 1 },
  adaptive: { min: 0, max: 4 },
  maxVariables: { integer: true, min: 0 },
  tolerance: { min: 1e-14, below: 1 },
} satisfies Record<string, Limits>

const SWITCHES = ['standardize', 'standardizeResponses', 'intercept'] as const

export const PATH_OPTIONS = [
  ...Object.keys(NUMBERS),
  ...SWITCHES,
  'lambdas',
  'groups',
  'penaltyFactors',
  'family',
  'penalty',
  'basis',
  'lower',
  'upper',
  'relax',
]

export function checkSwitch(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'boolean') {
    throw new InputError(`${name} must be true or false; got ${JSON.stringify(value)}.`)
  }
}

function checkBounds(name: 'lower' | 'upper', given: PathOptions['lower']): void {
  const [sign, side] = name === 'lower' ? [-1, 'most'] : [1, 'least']
  for (const bound of typeof given === 'object' && given ? Object.values(given) : [given]) {
    if (bound === undefined || (typeof bound === 'number' && sign * bound >= 0)) continue
    throw new InputError(`Each ${name} bound must be a number, at ${side} 0; got ${bound}.`)
  }
}

function checkParts({ family, penalty, alpha, relax }: PathOptions): void {
  if (family !== undefined) toFamily(family)
  if (penalty !== undefined) toPenalty(penalty)
  if (alpha !== undefined && !isLasso(penalty))
    throw new InputError('Give either alpha, for the elastic net, or another penalty.')
  if (typeof relax !== 'boolean' && relax !== undefined)
    checkNumber('relax', relax, { min: 0, max: 1 })
}

/** Checks all that can be checked without the data. */
export function checkPathOptions(options: PathOptions): void {
  for (const [name, limits] of Object.entries(NUMBERS)) {
    const value = options[name as keyof typeof NUMBERS]
    if (value !== undefined) checkNumber(name, value, limits)
  }
  for (const name of SWITCHES) checkSwitch(name, options[name])
  checkParts(options)
  checkBounds('lower', options.lower)
  checkBounds('upper', options.upper)
  const { lambdas, groups = [], penaltyFactors = [] } = options
  if (lambdas !== undefined) {
    if (!(lambdas?.length > 0))
      throw new InputError('lambdas must be a list of one or more numbers.')
    for (const lambda of lambdas) checkNumber('Each of lambdas', lambda, { min: 0 })
    if ((options.lambdaCount ?? options.lambdaRatio) !== undefined) {
      throw new InputError('Give either lambdas, or lambdaCount and lambdaRatio for a grid.')
    }
  }
  if (!Array.isArray(groups) || !groups.every(Array.isArray)) {
    throw new InputError("groups must be a list of lists of predictors' names.")
  }
  if (typeof penaltyFactors !== 'object' || penaltyFactors === null) {
    throw new InputError('penaltyFactors must be a list of numbers, or numbers by name.')
  }
  for (const factor of Object.values(penaltyFactors)) {
    checkNumber('Each of penaltyFactors', factor, { min: 0 })
  }
}
