import type { Combination, Vector } from '@vs/kernels'

/** Σ = Ψ + ΛΛ′ */
export interface Covariance {
  /** The diagonal of Ψ. */
  readonly variances: readonly number[]
  /** Λ: for each factor, its loading on each response. */
  readonly loadings: readonly (readonly number[])[]
}

/** One group's parameters, in a Frame's units. Plain data, which also says how to evaluate it. */
export interface Component extends Covariance {
  /** One for each response. */
  readonly regressions: readonly Combination[]
  /** ν: none for Gaussian noise, one for a scale shared by the responses, or one for each. */
  readonly degrees: readonly number[]
  /** Under a rank constraint, the log-likelihood that each further rank is worth. */
  readonly rankGains?: readonly number[]
}

export interface Parameters {
  readonly components: readonly Component[]
  /** Each group's log-odds of membership. With the ones alone, it is log π. */
  readonly gates: readonly Combination[]
}

/** What the EM loop needs to know of a kind of group: how to fit one to weighted rows. */
export interface ComponentModel {
  /** Must do at least as well on these weights as `previous`, if that is in the model. */
  fit(weights: Vector, previous: Component | undefined, group: number): Component
  /** What a penalised model subtracts from the log-likelihood. */
  penalty?(component: Component): number
}

/** How the chance of each group is fitted to the Frame's memberships. */
export interface MembershipModel {
  fit(sizes: readonly number[], previous: readonly Combination[]): Combination[]
}

export interface Noise {
  /** Gaussian, or Student with one latent scale for each row, or with one for each cell. */
  readonly tails: 'gaussian' | 'row' | 'cell'
  /** r, the number of factors behind the responses' correlation. */
  readonly factors: number
}

export const GAUSSIAN: Noise = { tails: 'gaussian', factors: 0 }

/** A model of the collection, S_(K,J), before it is fitted. */
export interface Structure {
  /** K */
  readonly groups: number
  /** J: each response's variables, in increasing order. */
  readonly support: readonly (readonly number[])[]
  /** r_k. With ranks, every response has the same variables. */
  readonly ranks?: readonly number[]
  readonly noise: Noise
}
