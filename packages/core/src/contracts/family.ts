import type { Spec } from '../plugins/spec'

/** One response as a likelihood sees it. Every array has an entry for each row. */
export interface Observations {
  /** The response's name, for messages. */
  readonly name: string
  /** Numbers, successes, times, or indices into `levels`. */
  readonly y: Float64Array
  readonly levels?: readonly string[]
  /** w: each row's factor in the log-likelihood. In a mixture, its membership too. */
  readonly weights?: Float64Array
  readonly trials?: Float64Array
  /** 1 where y is the time of an event, 0 where it is censored. */
  readonly event?: Float64Array
  readonly strata?: Float64Array
}

/** A Family's parameters besides η, such as a variance or θ. Plain numbers, saved in a Model. */
export type Shape = readonly number[]

/** The derivatives of ℓ in η, weights included, laid out as η is. */
export interface Derivatives {
  /** ∂ℓ/∂η */
  readonly score: Float64Array
  /** −∂²ℓ/∂η² along the diagonal, or a bound on it. Never negative. */
  readonly curvature: Float64Array
}

/**
 * A likelihood of linear predictors η, offsets included. A row has one η, or one for each class;
 * they lie in columns, end to end. The functions take whole vectors, so that Cox's model fits.
 */
export interface Family {
  readonly spec: Spec
  /** ℓ is quadratic in η, so that least squares maximises it. */
  readonly isQuadratic?: boolean
  /** `mean` gives probabilities: of each class or, with one η, of a success or the second class. */
  readonly isCategorical?: boolean
  /** The response takes whole values only. */
  readonly isDiscrete?: boolean
  /** Adding a constant to every η leaves ℓ as it is, so the first intercept is not a parameter. */
  readonly isRelative?: boolean
  /** Throws an InputError, naming the row, for a response that the Family cannot have produced. */
  check(observations: Observations): void
  /** Where a fit starts: an intercept for each of a row's η, and the shape. */
  start(observations: Observations): {
    readonly intercepts: readonly number[]
    readonly shape: Shape
  }
  /** ℓ, weighted and summed, with its constants. Writes its derivatives if given room for them. */
  expand(observations: Observations, eta: Float64Array, shape: Shape, out?: Derivatives): number
  /** The greatest ℓ that any η could reach, from which the deviance is measured. */
  saturated?(observations: Observations, shape: Shape): number
  /** Multiplies by −∂²ℓ/∂η², for a Family in which that is not diagonal. */
  hessian?(
    observations: Observations,
    eta: Float64Array,
    shape: Shape,
  ): (direction: Float64Array, out: Float64Array) => void
  /** The shape that maximises ℓ given η, or one that raises ℓ above that of `shape`. */
  fitShape?(observations: Observations, eta: Float64Array, shape: Shape): Shape
  /** Writes each row's log density, unweighted. A mixture needs it. */
  logDensity?(observations: Observations, eta: Float64Array, shape: Shape, out: Float64Array): void
  /** E y for each η: a mean, a probability, or a relative risk. Laid out as η is. */
  mean(eta: Float64Array, shape: Shape, rows: number): Float64Array
  /** P(Y ≤ y) for a row. Predictive intervals need it. */
  cdf?(y: number, eta: number, shape: Shape, trials?: number): number
}
