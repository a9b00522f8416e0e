import type { Derivatives, Family, Observations, Shape, Spec } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Frame } from '../../data/frame'
import type { Study } from '../../data/study'
import type { Component, Regression } from '../../em/component'

export interface Form {
  /** The Family of each Outcome. */
  readonly laws: readonly Spec[]
  /** Whether each subject has an intercept of its own, drawn from a normal. */
  readonly hasIntercepts: boolean
}

/** How one Outcome varies about its η in one group. */
export interface Noise {
  readonly law: Spec
  readonly shape: Shape
  /** ω², the variance of the subjects' intercepts. */
  readonly subjectVariance?: number
}

export interface SavedNoise extends Noise {
  /** The greatest η in training, less its offset, under a logarithm or a power. Beyond it the mean eases off. */
  readonly ceiling?: number
  /** The posterior of each known subject's intercept, were it of this group. */
  readonly subjectIntercepts?: {
    readonly modes: readonly number[]
    readonly variances: readonly number[]
  }
}

export interface GlmComponent extends Component {
  /** One for each Outcome. */
  readonly noises: readonly Noise[]
}

/** A response as the user has it. It is one of the Study's responses, or one for each class. */
export interface Outcome {
  readonly responses: readonly number[]
  readonly observations: Observations
}

export type FamilyOf = (law: Spec) => Family

export function outcomesOf({ responses, trials }: Study): Outcome[] {
  return responses.flatMap(({ name, values, levels, classOf }, m) => {
    if (classOf && classOf.code > 0) return []
    const own = range(classOf ? (levels?.length ?? 1) : 1).map((k) => m + k)
    return {
      responses: own,
      observations: { name: classOf?.name ?? name, y: values, levels, trials },
    }
  })
}

/** η with its offset, for each of an Outcome's equations, end to end. */
export function etaOf(frame: Frame, regressions: readonly Regression[]): Float64Array {
  const { offset, weights } = frame.study
  const eta =
    regressions.length > 1 ? new Float64Array(regressions.length * weights.length) : undefined
  const own = frame.vector()
  for (const [k, regression] of regressions.entries()) {
    frame.combine(regression, own)
    if (offset) for (let row = 0; row < own.length; row++) own[row] += offset[row]
    eta?.set(own, k * own.length)
  }
  return eta ?? own
}

/** Room for the derivatives at an η. */
export function derivativesFor(frame: Frame, { length }: Float64Array): Derivatives {
  const room = () => (length === frame.weights.length ? frame.vector() : new Float64Array(length))
  return { score: room(), curvature: room() }
}
