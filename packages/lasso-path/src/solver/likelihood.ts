import type { Derivatives, Family, Observations, Shape } from '@vs/core'
import { sum } from '@vs/core/numeric'
import type { Vector, Workspace } from '@vs/kernels'

/** A response that is not fitted by least squares. */
export interface Likelihood {
  readonly family: Family
  readonly observations: Observations
  readonly offset?: Float64Array
  /** Where a fit starts. There is an intercept for each of a row's η. */
  readonly intercepts: readonly number[]
  readonly shape: Shape
  /** Σ w */
  readonly totalWeight: number
}

export function likelihoodOf(
  family: Family,
  observations: Observations,
  offset?: Float64Array,
): Likelihood {
  const { weights, y } = observations
  const totalWeight = weights ? sum(weights) : y.length
  const { intercepts, shape } = family.start(observations)
  const shift = offset ? sum(offset) / offset.length : 0
  return {
    family,
    observations,
    offset,
    intercepts: intercepts.map((intercept) => intercept - shift),
    shape,
    totalWeight,
  }
}

/** Cox's model: no intercept is reported, though centring the columns helps the solver. */
export const lacksIntercept = ({ family, intercepts }: Likelihood) =>
  family.isRelative === true && intercepts.length === 1

/** The loss −ℓ/Σw of the saturated model, or undefined if the Family does not know it. */
export function leastLoss({ family, observations, totalWeight }: Likelihood, shape: Shape) {
  return family.saturated && -family.saturated(observations, shape) / totalWeight
}

/** The share of the deviance that is explained or, without a saturated model, Cox and Snell's R². */
export const shareExplained = (loss: number, nullLoss: number, least?: number) =>
  least === undefined
    ? -Math.expm1(2 * (loss - nullLoss))
    : (nullLoss - loss) / (nullLoss - least) || 0

/** A value of η, offsets included, with the loss −ℓ/Σw and the derivatives of ℓ there. */
export class Iterate implements Derivatives {
  readonly eta: Vector
  readonly score: Vector
  readonly curvature: Vector
  loss = 0

  constructor(
    space: Workspace,
    private readonly likelihood: Likelihood,
  ) {
    const length = likelihood.observations.y.length * likelihood.intercepts.length
    this.eta = space.vector(length)
    this.score = space.vector(length)
    this.curvature = space.vector(length)
  }

  evaluate(shape: Shape): void {
    const { family, observations, totalWeight } = this.likelihood
    this.loss = -family.expand(observations, this.eta, shape, this) / totalWeight
  }
}
