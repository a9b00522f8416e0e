import { clamp, inner } from '@vs/core/numeric'
import { logBetaTail, logChiSquareTail } from '@vs/core/tails'
import { axpy, dot } from '@vs/kernels'
import type { Fit } from '../fit/fit'
import { factorIndependent } from '../independent'
import { binaryScore } from './saddlepoint'
import { productsOf, type Span } from './span'
import { type LogPValues, UNREMARKABLE } from './statistics'

/** The score test of a logistic fit, with its tail from the saddlepoint along the block's best function. */
export function testBinary(fit: Fit, z: Span, response: number, y: Float64Array): LogPValues {
  const { space, freedom, terms } = fit
  const degrees = z.vectors.length
  const residuals = fit.residuals[response]
  const [chances, deviations] = [space.copy(y), space.vector(y.length)]
  axpy(space, -1, residuals, chances)
  for (let row = 0; row < y.length; row++) {
    chances[row] = clamp(chances[row], 0, 1)
    deviations[row] = Math.sqrt(chances[row] * (1 - chances[row]))
  }
  // Chances that the fit has wrong leave more variance than they promise.
  const dispersion = Math.max(
    1,
    dot(space, residuals, residuals) / dot(space, deviations, deviations),
  )
  const weighted = productsOf(space, [[deviations], z.vectors])
  const entry = (i: number, j: number) => dot(space, weighted[i], weighted[j])
  const { factor, kept } = factorIndependent(degrees, entry, 1e-12 * y.length)
  const sums = kept.map((k) => dot(space, z.vectors[k], residuals))
  const slopes = factor.solve([...sums])
  const energy = inner(slopes, sums) / dispersion
  const normal = logBetaTail(
    Math.min(energy / terms.rowCount, 1 - Number.EPSILON),
    degrees / 2,
    (freedom - degrees) / 2,
  )
  if (normal > UNREMARKABLE) return { plain: normal, guarded: normal }

  const best = space.vector(y.length)
  for (const [place, k] of kept.entries()) axpy(space, slopes[place], z.vectors[k], best)
  const exact = binaryScore(best, y, chances)
  const tail = exact === undefined ? normal : logChiSquareTail(exact ** 2 / dispersion, degrees)
  // With several functions the best was chosen by the data, which the saddlepoint does not know.
  const logP = degrees === 1 ? tail : Math.max(tail, normal)
  return { plain: logP, guarded: logP }
}
