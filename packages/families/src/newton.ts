import type { Family, Observations, Shape } from '@vs/core'
import { Cholesky, inner, range } from '@vs/core/numeric'
import type { GlmOptions } from './glm'
import type { GlmDesign } from './glm-design'

/** A column with less than this share of its information left by the earlier ones is aliased. */
const ALIASED = 1e-11

function factorise(information: Float64Array[], ridges: number[], isHeld: boolean[]) {
  const factor = new Cholesky()
  let logDeterminant = 0
  information.forEach((row, j) => {
    const coordinates: number[] = []
    for (let i = 0; i < j; i++) coordinates.push(row[i])
    const remainder = row[j] + ridges[j] - factor.energy(coordinates)
    const isFree = !isHeld[j] && remainder > ALIASED * row[j]
    factor.append(coordinates, isFree ? remainder : 0)
    if (isFree) logDeterminant += Math.log(remainder)
  })
  return { factor, logDeterminant }
}

/** Newton's method with step halving, from `beta`, in the centred design. */
export function maximise(
  family: Family,
  observations: Observations,
  design: GlmDesign,
  start: { beta: number[]; shape: Shape; ridges: number[]; isHeld: boolean[] },
  { offset, holdShape, maxSteps = 100, tolerance = 1e-10 }: GlmOptions,
) {
  const { ridges, isHeld } = start
  let { beta, shape } = start
  const [eta, score, curvature] = range(3).map(() => new Float64Array(design.rows * design.width))
  const derivatives = { score, curvature }
  const penalty = (at: number[]) => at.reduce((all, b, j) => all + (ridges[j] * b * b) / 2, 0)
  const objective = (at: number[]) => {
    design.combine(at, offset, eta)
    return family.expand(observations, eta, shape, derivatives) - penalty(at)
  }
  let value = objective(beta)
  for (let steps = 1; ; steps++) {
    const information = family.hessian
      ? design.fullInformation(family.hessian(observations, eta, shape))
      : design.diagonalInformation(derivatives)
    const { factor, logDeterminant } = factorise(information, ridges, isHeld)
    const gradient = design.correlate(score).map((each, j) => each - ridges[j] * beta[j])
    const step = factor.solve([...gradient])
    const promised = inner(step, gradient) / 2
    const noise = 1e-14 * Math.abs(value)
    const before = value
    let length = 1
    for (; length > 1e-10; length /= 2) {
      const next = beta.map((b, j) => b + length * step[j])
      value = objective(next)
      if (!(value >= before - noise && value < Infinity)) continue
      beta = next
      break
    }
    if (length <= 1e-10) value = objective(beta)
    if (family.fitShape && !holdShape) {
      shape = family.fitShape(observations, eta, shape)
      value = objective(beta)
    }
    const converged = !(Math.max(length * promised, value - before) > tolerance + noise)
    if (!converged && steps < maxSteps) continue
    // At a true maximum the last step is tiny. On the way to infinity it still moves some η by 1.
    if (converged) design.combine(step, undefined, score)
    const isFar = (move: number, i: number) => Math.abs(move) > 0.5 && curvature[i] > 0
    const isSeparated = converged && !family.isQuadratic && length === 1 && score.some(isFar)
    const logLikelihood = value + penalty(beta)
    return { beta, factor, shape, eta, logLikelihood, logDeterminant, converged, isSeparated }
  }
}
