import type { Encoding, Model, Spec } from '@vs/core'
import type { Scale } from '../components/gaussian/scale'
import type { SavedNoise } from '../components/glm/outcome'
import type { CurveFields } from '../curves/forecast'
import type { Blend } from './blend'
import type { KnownSubjects } from './subjects'

/** A predictor. A categorical one lists its baseline first, and has a term for each other level. */
export interface Predictor {
  readonly name: string
  readonly levels?: readonly string[]
}

/** Intercepts and slopes, or their standard errors. */
export interface Equations<Value = number> {
  /** a_k: one for each response. */
  readonly intercepts: readonly Value[]
  /** β_k: for each response, one for each term. */
  readonly coefficients: readonly (readonly Value[])[]
}

/** One group, in the user's units, on each response's scale. Its noise has covariance (or Student scale) Ψ + ΛΛ′. */
export interface MixtureComponent extends Equations {
  /** π_k; its mean over the rows if membership depends on predictors. */
  readonly weight: number
  /** The diagonal of Ψ. */
  readonly variances: readonly number[]
  /** Λ: for each factor, its loading on each response. */
  readonly loadings: readonly (readonly number[])[]
  /** ν: none for Gaussian noise, one if a row's responses share their scale, or one for each. */
  readonly degreesOfFreedom: readonly number[]
  /** γ for each response: the noise's deviation is γσ above its mode, and σ/γ below. */
  readonly skews?: readonly number[]
  /** For each response, the logarithm of a row's factor on the variance (an intercept, then each term), held within a range. */
  readonly spreads?: readonly {
    readonly logFactor: readonly number[]
    readonly range: readonly [number, number]
  }[]
  /** For each response, the parameters of another kind of group than the Gaussian. */
  readonly shapes?: readonly (readonly number[])[]
  /** For each response, its Family and that one's parameters, if the groups are not Gaussian. */
  readonly noises?: readonly SavedNoise[]
  /** If membership depends on predictors: the log-odds against group 1, an intercept then each term. */
  readonly logOdds?: readonly number[]
  /** For each response, the factor by which errors in the estimates widen a new row's variance. */
  readonly inflation?: readonly number[]
}

/** A mixture of regressions, fitted or true. Without an Encoding, its terms are its predictors' own. */
export interface Mixture {
  readonly responses: readonly string[]
  readonly predictors: readonly Predictor[]
  readonly components: readonly MixtureComponent[]
  readonly encoding?: Encoding
  /** The name of each coefficient: a predictor, `predictor=level`, a bend or a product. */
  readonly terms?: readonly string[]
  /** For each response, the scale on which its equations hold, or null for its own. Beyond `range` it eases off. */
  readonly scales?: readonly ((Scale & { readonly range: readonly [number, number] }) | null)[]
  /** The kind of group; Gaussian by default. */
  readonly component?: Spec
  /** The classes of each response that has them. One of three or more is among `responses` once for each, as `name=class`. */
  readonly classes?: Readonly<Record<string, readonly string[]>>
  /** The columns that have these roles. */
  readonly offset?: string
  readonly trials?: string
  readonly subject?: string
  readonly subjects?: KnownSubjects
}

export interface FittedComponent extends MixtureComponent {
  /** Under Lasso-Rank, the rank of β_k. */
  readonly rank?: number
  /** Conditional on the selected model. Null where a coefficient is not estimated. */
  readonly standardErrors?: Equations<number | null>
}

/** What each predictor does. One may have several roles. */
export interface Roles {
  /** Its effect is each group's own. */
  readonly differing: readonly string[]
  /** Its effect is the same in every group. */
  readonly shared: readonly string[]
  /** It foretells a row's group. */
  readonly membership: readonly string[]
  /** It changes the noise's spread. */
  readonly spread: readonly string[]
  /** Whether all the predictors have small, shrunken effects besides. */
  readonly isDiffuse: boolean
}

export const FORMAT = { format: 'vs-mixture', version: 2 } as const

/** A fitted mixture, with its groups by decreasing weight. As JSON, it is the saved model. */
export interface MixtureModel extends Mixture, Model, CurveFields {
  readonly format: typeof FORMAT.format
  readonly version: typeof FORMAT.version
  readonly encoding: Encoding
  readonly terms: readonly string[]
  /** J: each response's predictors. */
  readonly support: Readonly<Record<string, readonly string[]>>
  readonly roles?: Roles
  readonly blend?: Blend
  readonly components: readonly FittedComponent[]
  /** ℓ, summed over the rows, in the user's units. */
  readonly logLikelihood: number
  /** D */
  readonly dimension: number
  /** n, counting each row as many times as its weight. */
  readonly rows: number
}
