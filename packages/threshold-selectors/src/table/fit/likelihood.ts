import { axpy, dot, multiply, type Vector } from '@vs/kernels'
import type { Likelihood } from '../problem/responses'
import { Directions } from './conjugate'
import type { Fit, Noise } from './fit'

const MOST_STEPS = 40
/** In units of the log-likelihood. */
const NEGLIGIBLE_GAIN = 0.003

/** Whether every row is on its own class's side, so that no further column could tell us anything. */
function isSeparated(residuals: Float64Array): boolean {
  for (let row = 0; row < residuals.length; row++) if (Math.abs(residuals[row]) >= 0.5) return false
  return true
}

/**
 * Maximises a likelihood over the fit's span, by conjugate gradients. The projection that least
 * squares uses is their preconditioner, so that no weighted Gram matrix is ever formed.
 */
export function settleLikelihood(
  fit: Fit,
  response: number,
  likelihood: Likelihood,
  eta: Vector,
): Noise {
  const { space } = fit
  const { family, observations, shape, isBinary } = likelihood
  const [score, offFit] = [fit.residuals[response], fit.scores[response]]
  return space.scoped(() => {
    const [curvature, gradient, work] = [0, 0, 0].map(() => space.vector(eta.length))
    const directions = new Directions(space, eta.length)
    const { direction } = directions
    const expand = () => family.expand(observations, eta, shape, { score, curvature })
    let logLikelihood = expand()
    let gain = Infinity
    for (let step = 0; ; step++) {
      offFit.set(score)
      const [{ energy }] = fit.project(offFit)
      const isExact = isBinary && isSeparated(score)
      const variance = dot(space, offFit, offFit) / eta.length
      const isFlat = !(gain > NEGLIGIBLE_GAIN && energy > NEGLIGIBLE_GAIN * variance)
      if (isExact || isFlat || step === MOST_STEPS) {
        return { level: Infinity, variance, isExact: isExact || !(variance > 0), logLikelihood }
      }
      gradient.set(score)
      axpy(space, -1, offFit, gradient)
      directions.turn(gradient, energy)
      multiply(space, direction, curvature, work)
      let length = dot(space, direction, score) / dot(space, direction, work) || 0
      const before = logLikelihood
      axpy(space, length, direction, eta)
      for (
        logLikelihood = expand();
        !(logLikelihood >= before - NEGLIGIBLE_GAIN) && Number.isFinite(length) && length !== 0;
        logLikelihood = expand()
      ) {
        length /= 2
        axpy(space, -length, direction, eta)
      }
      gain = logLikelihood - before
    }
  })
}
