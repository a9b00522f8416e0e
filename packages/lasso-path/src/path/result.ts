import type { Spec, Warning } from '@vs/core'
import type { Expansion } from '@vs/design'
import type { SparseFit } from './fit'
import type { Term } from './terms'

export interface PathStep extends SparseFit {
  readonly lambda: number
  /** The duality gap over the objective. */
  readonly gap: number
  /** R², or the share of the deviance that is explained, on the rows that were fitted. */
  readonly explained: number
  /** How many predictors are in. */
  readonly variables: number
}

export interface LassoPath {
  readonly responses: readonly string[]
  readonly family: Spec
  /** Of a response of classes. With two, the one equation gives the log odds of the second. */
  readonly classes?: readonly string[]
  /** For each equation, the deviation of its response; 1 for a Family with a link. */
  readonly responseSpreads: readonly number[]
  /** In the predictors' order. A numeric predictor has one, unless a Basis expands it. */
  readonly terms: readonly Term[]
  /** What the Basis learnt of each predictor that it expands. */
  readonly expansions?: readonly Pick<Expansion, 'variable' | 'names'>[]
  /** From the largest λ down, or in the order of the `lambdas` given. */
  readonly steps: readonly PathStep[]
  /** Why the path ended. With `nothing-to-enter`, every λ gives the same fit. */
  readonly end: 'last-lambda' | 'max-variables' | 'saturated' | 'nothing-to-enter'
  readonly warnings: readonly Warning[]
}

/** A path, with each step's support as places among the problem's variables. */
export interface Trace {
  readonly path: LassoPath
  readonly supports: readonly (readonly number[])[]
}
