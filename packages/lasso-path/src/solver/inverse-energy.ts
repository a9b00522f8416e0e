import { inner } from '@vs/core/numeric'

const MOST_ITERATIONS = 50
/** The iteration stops once the squared residual is below this share of the estimate. */
const SETTLED = 0.003
/** H is singular, so this share of the preconditioner is added to it. */
const RIDGE = 1e-4

/** v′H⁻¹v by conjugate gradients, given H's products and roughly its diagonal. */
export function inverseEnergy(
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
