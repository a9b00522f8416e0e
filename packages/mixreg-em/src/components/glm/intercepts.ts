/**
 * A subject's intercept b ~ N(0, ω²) is integrated out by a normal approximation to its posterior,
 * N(mode, v). The bound on ℓ that results is ℓ itself for Gaussian noise.
 */
import type { Derivatives, Family, Observations, Shape } from '@vs/core'
import { clamp } from '@vs/core/numeric'
import type { Subjects } from '../../data/subjects'

const MOST_STEPS = 30
/** In standard deviations of the posterior. The bound errs by its square. */
const SETTLED = 1e-3

/** The posterior of each subject's intercept. */
export interface Intercepts {
  readonly modes: Float64Array
  readonly variances: Float64Array
}

/** A likelihood, and the η without the subjects' intercepts. */
export interface Rows {
  readonly family: Family
  readonly observations: Observations
  readonly eta: Float64Array
  readonly shape: Shape
}

/** η plus each subject's mode and so many of its deviations. */
export function shifted(
  { starts }: Pick<Subjects, 'starts'>,
  eta: Float64Array,
  { modes, variances }: Intercepts,
  deviations: number,
  out: Float64Array,
) {
  for (let i = 0; i < modes.length; i++) {
    const shift = modes[i] + deviations * Math.sqrt(variances[i])
    for (let row = starts[i]; row < starts[i + 1]; row++) out[row] = eta[row] + shift
  }
  return out
}

/** Expectations over an intercept are means over these many deviations from its mode. */
export const NODES = [-1, 1]

/** Newton's method for every subject at once. `room` holds η and the derivatives. */
export function inferIntercepts(
  subjects: Pick<Subjects, 'starts' | 'relativeWeights'>,
  { family, observations, eta, shape }: Rows,
  priorVariance: number,
  room: Derivatives & { readonly eta: Float64Array },
  start?: Intercepts,
): Intercepts {
  const { starts, relativeWeights: weights } = subjects
  const count = starts.length - 1
  const modes = start?.modes.slice() ?? new Float64Array(count)
  const variances = start?.variances.slice() ?? new Float64Array(count)
  const [scores, curvatures, steps] = [0, 0, 0].map(() => new Float64Array(count))
  const own = { ...observations, weights }
  const nodes = family.isQuadratic ? [0] : NODES
  const longest = family.isQuadratic ? Infinity : 2 * Math.sqrt(priorVariance)
  for (let step = 0, largest = Infinity; step < MOST_STEPS && largest > SETTLED; step++) {
    scores.fill(0)
    curvatures.fill(0)
    for (const node of nodes) {
      family.expand(own, shifted(subjects, eta, { modes, variances }, node, room.eta), shape, room)
      for (let i = 0; i < count; i++) {
        for (let row = starts[i]; row < starts[i + 1]; row++) {
          scores[i] += room.score[row] / nodes.length
          curvatures[i] += room.curvature[row] / nodes.length
        }
      }
    }
    largest = 0
    for (let i = 0; i < count; i++) {
      const variance = 1 / (1 / priorVariance + curvatures[i])
      const newton = variance * (scores[i] - modes[i] / priorVariance)
      // A step back goes at most half way, or a logistic subject could swing for ever.
      const limit = newton * steps[i] < 0 ? Math.abs(steps[i]) / 2 : longest
      steps[i] = clamp(newton, -limit, limit)
      modes[i] += steps[i]
      largest = Math.max(
        largest,
        Math.abs(newton) / Math.sqrt(variance),
        Math.abs(variances[i] / variance - 1) / 10,
      )
      variances[i] = variance
    }
    if (family.isQuadratic) break
  }
  return { modes, variances }
}

/** The divergence of a subject's posterior from the prior, which the bound pays. */
export function divergenceOf(
  { modes, variances }: Intercepts,
  i: number,
  priorVariance: number,
): number {
  const ratio = variances[i] / priorVariance
  return (modes[i] ** 2 / priorVariance + ratio - 1 - Math.log(ratio)) / 2
}

/** One subject's evidence on its intercept: an unshrunken estimate, its precision, and the subject's weight. */
export interface Evidence {
  readonly estimates: Float64Array
  readonly precisions: Float64Array
  readonly masses: Float64Array
}

/** ω², by Fisher's scoring on estimates that have the variance ω² + 1/precision. */
export function fitSubjectVariance(pool: readonly Evidence[], start?: number): number {
  let [precision, mass] = [0, 0]
  for (const { precisions, masses } of pool) {
    for (let i = 0; i < masses.length; i++) {
      precision += masses[i] * precisions[i]
      mass += masses[i]
    }
  }
  let variance = start ?? mass / precision
  for (let step = 0; step < 4; step++) {
    let [slope, information] = [0, 0]
    for (const { estimates, precisions, masses } of pool) {
      for (let i = 0; i < masses.length; i++) {
        const weight = precisions[i] / (1 + variance * precisions[i])
        slope += masses[i] * ((weight * estimates[i]) ** 2 - weight)
        information += masses[i] * weight * weight
      }
    }
    variance = Math.max(variance + slope / information, variance / 10, (1e-8 * mass) / precision)
  }
  return variance
}
