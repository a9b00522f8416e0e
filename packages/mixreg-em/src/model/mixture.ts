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

/** One group, in the user's units. Its noise has covariance (or Student scale) Ψ + ΛΛ′. */
export interface MixtureComponent extends Equations {
  /** π_k; its mean over the rows if membership depends on predictors. */
  readonly weight: number
  /** The diagonal of Ψ. */
  readonly variances: readonly number[]
  /** Λ: for each factor, its loading on each response. */
  readonly loadings: readonly (readonly number[])[]
  /** ν: none for Gaussian noise, one if a row's responses share their scale, or one for each. */
  readonly degreesOfFreedom: readonly number[]
  /** If membership depends on predictors: the log-odds against group 1, an intercept then each term. */
  readonly logOdds?: readonly number[]
  /** For each response, the factor by which errors in the estimates widen a new row's variance. */
  readonly inflation?: readonly number[]
}

/** A mixture of regressions, fitted or true. */
export interface Mixture {
  readonly responses: readonly string[]
  readonly predictors: readonly Predictor[]
  readonly components: readonly MixtureComponent[]
}

export interface FittedComponent extends MixtureComponent {
  /** Under Lasso-Rank, the rank of β_k. */
  readonly rank?: number
  /** Conditional on the selected model. Null where a coefficient is not estimated. */
  readonly standardErrors?: Equations<number | null>
}

export const FORMAT = { format: 'vs-mixture', version: 1 } as const

/** A fitted mixture, with its groups by decreasing weight. As JSON, it is the saved model. */
export interface MixtureModel extends Mixture {
  readonly format: typeof FORMAT.format
  readonly version: typeof FORMAT.version
  /** The name of each coefficient: a predictor, or `predictor=level`. */
  readonly terms: readonly string[]
  /** J: each response's predictors. */
  readonly support: Readonly<Record<string, readonly string[]>>
  readonly components: readonly FittedComponent[]
  /** ℓ, summed over the rows, in the user's units. */
  readonly logLikelihood: number
  /** D */
  readonly dimension: number
  /** n, counting each row as many times as its weight. */
  readonly rows: number
}

export function termNames(predictors: readonly Predictor[]): string[] {
  return predictors.flatMap(
    ({ name, levels }) => levels?.slice(1).map((level) => `${name}=${level}`) ?? name,
  )
}

/** ν for one response's own noise, or undefined if it is Gaussian. */
export function degreesOf(
  { degreesOfFreedom }: MixtureComponent,
  response: number,
): number | undefined {
  return degreesOfFreedom[degreesOfFreedom.length > 1 ? response : 0]
}

/** The law of some of the responses alone, in the given order. */
export function marginal(mixture: Mixture, responses: readonly number[]): Mixture {
  const take = <Item>(items: readonly Item[]) => responses.map((m) => items[m])
  return {
    predictors: mixture.predictors,
    responses: take(mixture.responses),
    components: mixture.components.map(({ weight, logOdds, degreesOfFreedom, ...component }) => ({
      weight,
      logOdds,
      intercepts: take(component.intercepts),
      coefficients: take(component.coefficients),
      variances: take(component.variances),
      loadings: component.loadings.map(take),
      degreesOfFreedom: degreesOfFreedom.length > 1 ? take(degreesOfFreedom) : degreesOfFreedom,
    })),
  }
}
