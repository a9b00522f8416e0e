import type { Shape } from '@vs/core'
import { inner } from '@vs/core/numeric'
import type { Likelihood } from './likelihood'
import type { QuadraticModel } from './quadratic-model'
import type { WorkingSet } from './working-set'

const MOST_ITERATIONS = 50
/** Conjugate gradients stop once the squared residual is below this share of the estimate. */
const SETTLED = 0.003
/** H is singular, so this share of the preconditioner is added to it. */
const RIDGE = 1e-4
/** For so many solutions, a measured factor is trusted to within a factor of 2. */
const LIFE = 4

/** v′H⁻¹v by conjugate gradients, given H's products and roughly its diagonal. */
function inverseEnergy(
  v: Float64Array,
  multiply: (direction: Float64Array, out: Float64Array) => void,
  diagonal: Float64Array,
): number {
  const residual = v.slice()
  const [direction, image] = [new Float64Array(v.length), new Float64Array(v.length)]
  let [energy, last] = [0, Infinity]
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    let size = 0
    for (let i = 0; i < v.length; i++) size += (residual[i] * residual[i]) / diagonal[i]
    if (size <= SETTLED * energy) break
    const kept = size / last
    for (let i = 0; i < v.length; i++)
      direction[i] = residual[i] / diagonal[i] + kept * direction[i]
    multiply(direction, image)
    for (let i = 0; i < v.length; i++) image[i] += RIDGE * diagonal[i] * direction[i]
    const step = size / inner(direction, image)
    for (let i = 0; i < v.length; i++) residual[i] -= step * image[i]
    energy += step * size
    last = size
  }
  return energy
}

/**
 * Where the η are coupled, as in Cox's model, the curvature can be far below its diagonal, and the
 * duality gap that much larger. The factor changes slowly, so it is not measured each time.
 */
export class Coupling {
  private factor = 1
  private age = Infinity

  constructor(
    private readonly likelihood: Likelihood,
    private readonly set: WorkingSet,
    private readonly model: QuadraticModel,
  ) {}

  /** The true gap at η, given the one from the diagonal, and the most that would do. */
  correct(gap: number, allowed: number, eta: Float64Array, shape: Shape): number {
    const { family, observations, totalWeight } = this.likelihood
    const { image, responses } = this.model
    const { weights, rootWeights, box } = this.set
    // Classes are coupled only in their common level, which nothing but a bound disturbs.
    if (!family.hessian || (image.columns > 1 && !box)) return gap
    const guess = gap * this.factor
    if (guess > allowed || (this.age++ < LIFE && 2 * guess <= allowed)) return guess
    const [mismatch, diagonal] = [new Float64Array(eta.length), new Float64Array(eta.length)]
    for (let m = 0, at = 0; m < image.columns; m++) {
      const [now, before] = [image.column(m), responses.column(m)]
      for (let i = 0; i < now.length; i++, at++) {
        mismatch[at] = rootWeights[i] * (now[i] - before[i])
        diagonal[at] = weights[i] * totalWeight
      }
    }
    const energy = inverseEnergy(mismatch, family.hessian(observations, eta, shape), diagonal)
    const coupled = Math.max(gap, (totalWeight * energy) / 2)
    this.factor = coupled / gap || 1
    this.age = 0
    return coupled
  }
}
