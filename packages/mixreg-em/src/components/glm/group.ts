import type { Derivatives, Family, Observations } from '@vs/core'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../../data/frame'
import { totalsBySubject } from '../../data/subjects'
import type { Regression } from '../../em/component'
import {
  divergenceOf,
  type Evidence,
  type Intercepts,
  inferIntercepts,
  NODES,
  shifted,
} from './intercepts'
import { derivativesFor, etaOf, type Noise, type Outcome } from './outcome'

/** The posteriors that the last E-step found, which the M-step needs and the next E-step starts from. */
const inferred = new WeakMap<Noise, { frame: Frame; intercepts: Intercepts; isCurrent: boolean }>()

/** One Outcome in one group while it is worked on. It lives in the Frame's scratch. */
export class Group {
  readonly observations: Observations
  readonly derivatives: Derivatives
  /** With the offset, and without the subjects' intercepts. */
  eta: Float64Array
  intercepts?: Intercepts

  constructor(
    readonly frame: Frame,
    readonly family: Family,
    outcome: Outcome,
    readonly weights: Vector,
    public regressions: readonly Regression[],
    public noise: Noise,
  ) {
    this.observations = { ...outcome.observations, weights }
    this.eta = etaOf(frame, regressions)
    this.derivatives = derivativesFor(frame, this.eta)
  }

  /** Finds the subjects' intercepts, if the noise has them. `key` is the noise as a component holds it. */
  infer(key?: Noise): this {
    const { frame, noise } = this
    const { subjects } = frame.study
    if (!subjects || !noise.subjectVariance) return this
    const known = key && inferred.get(key)
    const start = known?.frame === frame ? known : undefined
    this.intercepts = start?.isCurrent
      ? start.intercepts
      : frame.scoped(() => {
          const room = { ...this.derivatives, eta: frame.vector() }
          const rows = {
            family: this.family,
            observations: this.observations,
            eta: this.eta,
            shape: noise.shape,
          }
          return inferIntercepts(
            subjects,
            rows,
            noise.subjectVariance ?? 0,
            room,
            start?.intercepts ?? this.intercepts,
          )
        })
    if (key) inferred.set(key, { frame, intercepts: this.intercepts, isCurrent: true })
    return this
  }

  /** The noise as a component is to hold it. */
  finish(): Noise {
    const { frame, intercepts } = this
    const noise = { ...this.noise }
    if (intercepts) inferred.set(noise, { frame, intercepts, isCurrent: false })
    return noise
  }

  /** The η over which a likelihood is averaged. */
  nodes(deviations = NODES): Float64Array[] {
    const { frame, eta, intercepts } = this
    const { subjects } = frame.study
    if (!subjects || !intercepts) return [eta]
    return deviations.map((each) => shifted(subjects, eta, intercepts, each, frame.vector()))
  }

  /** The weighted ℓ, up to a term that η does not change. It leaves the derivatives. */
  expand(): number {
    const { frame, family, observations, derivatives, noise } = this
    return frame.scoped(() => {
      const [first, second] = this.nodes(family.isQuadratic ? [0] : NODES)
      const value = family.expand(observations, first, noise.shape, derivatives)
      if (!second) return value
      const other = derivativesFor(frame, second)
      const otherValue = family.expand(observations, second, noise.shape, other)
      for (let row = 0; row < second.length; row++) {
        derivatives.score[row] = (derivatives.score[row] + other.score[row]) / 2
        derivatives.curvature[row] = (derivatives.curvature[row] + other.curvature[row]) / 2
      }
      return (value + otherValue) / 2
    })
  }

  /** Adds each row's log density. What a subject's intercept costs is spread over its rows. */
  addLogDensity(out: Float64Array): void {
    const { frame, intercepts, noise } = this
    const nodes = this.nodes()
    const logs = frame.vector()
    for (const eta of nodes) {
      this.family.logDensity?.(this.observations, eta, noise.shape, logs)
      for (let row = 0; row < out.length; row++) out[row] += logs[row] / nodes.length
    }
    if (!frame.study.subjects || !intercepts) return
    const { starts, sizes } = frame.study.subjects
    for (let i = 0; i < sizes.length; i++) {
      const share = divergenceOf(intercepts, i, noise.subjectVariance ?? 0) / sizes[i]
      for (let row = starts[i]; row < starts[i + 1]; row++) out[row] -= share
    }
  }

  /** What each subject's rows say of its intercept, given the last `expand`. */
  evidence(): Evidence | undefined {
    const { subjects } = this.frame.study
    if (!subjects) return undefined
    const { score, curvature } = this.derivatives
    const [scores, curvatures, weights] = [score, curvature, this.weights].map((each) =>
      totalsBySubject(subjects, each),
    )
    const masses = weights.map((weight, i) => weight / subjects.sizes[i])
    return {
      estimates: scores.map(
        (each, i) =>
          (curvatures[i] > 0 ? each / curvatures[i] : 0) + (this.intercepts?.modes[i] ?? 0),
      ),
      precisions: curvatures.map((each, i) => each / masses[i] || 0),
      masses,
    }
  }

  /** For each subject, the share of a common shift in its rows that its intercept would take. */
  absorbed(): Float64Array | undefined {
    const prior = this.noise.subjectVariance ?? 0
    return this.intercepts?.variances.map((variance) => 1 - variance / prior)
  }
}
