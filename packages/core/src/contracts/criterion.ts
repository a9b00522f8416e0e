import type { Warning } from '../errors'
import type { Spec } from '../plugins/spec'
import type { View } from './view'

/** One fitted model of a collection. */
export interface Candidate {
  readonly id: string
  /** ℓ, summed over the rows. */
  readonly logLikelihood: number
  /** D, the number of free parameters. */
  readonly dimension: number
  /** c, the logarithm of the number of models like this one, such as log C(pq, |J|). */
  readonly logMultiplicity?: number
  /** j, how many variables were picked from among others to make the model. */
  readonly picks?: number
  /** Bartlett's factor, at least 1: how much more a parameter overfits here than with many rows. */
  readonly smallSampleFactor?: number
  /** −Σ τ log τ over a mixture's rows and groups. */
  readonly entropy?: number
}

export interface Sample {
  /** n */
  readonly rows: number
  /** p */
  readonly predictors?: number
  /** q */
  readonly responses?: number
}

export interface Choice {
  readonly id: string
  /** One for each candidate, in their order. Lower is better. */
  readonly scores: readonly number[]
  readonly diagnostics: Readonly<Record<string, unknown>>
  readonly warnings: readonly Warning[]
  readonly views?: readonly View[]
}

/** Chooses among candidate models. */
export interface Criterion {
  readonly spec: Spec
  choose(candidates: readonly Candidate[], sample: Sample): Choice
  /**
   * The least that it charges a model, in units of ℓ, if that is known before the collection is.
   * A search steers by it, and may skip models that cannot pay.
   */
  penalty?(size: Omit<Candidate, 'id' | 'logLikelihood'>, sample: Sample): number
}
