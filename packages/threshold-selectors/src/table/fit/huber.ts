import { clamp, selectRank } from '@vs/core/numeric'
import { axpy, dot } from '@vs/kernels'
import { Directions } from './conjugate'
import type { Fit, Noise } from './fit'

/** Residuals are clipped at this quantile of their size, or at so many times its median if that is less. */
const CLIP_QUANTILE = 0.9
const MOST_MEDIANS = 3
/** Where the tails are light, clipping only loses power, so the level moves up to this quantile. */
const LIGHT_QUANTILE = 0.98
/** That quantile over the usual one is 1.41 for the normal law, and 1.93 for Student's with 3 degrees. */
const [LIGHT_RATIO, HEAVY_RATIO] = [1.5, 1.75]
const MOST_STEPS = 50
/** Newton's step is cut to this, as it cannot see the rows that it would bring within the level. */
const LONGEST_STEP = 3
/** A step is negligible when it explains less than this share of what as many terms of noise would. */
const NEGLIGIBLE_STEP = 0.02
/** In units of a response's scale: the lowest clipping level, and the variance of rounding errors. */
const LOWEST_CLIP = 1e-6
const EXACT = 1e-18

/** The size at which to clip the residuals, judged on the given rows. It overwrites `work`. */
export function clipLevel(residuals: Float64Array, rows: Int32Array, work: Float64Array): number {
  if (rows.length === 0) return Infinity
  const sizes = work.subarray(0, rows.length)
  for (let i = 0; i < rows.length; i++) sizes[i] = Math.abs(residuals[rows[i]])
  const [rank, middle] = [Math.floor(CLIP_QUANTILE * rows.length), rows.length >> 1]
  const level = selectRank(sizes, rank)
  let small = 0
  for (let i = 0; i < rank; i++) small += Number(MOST_MEDIANS * sizes[i] < level)
  if (small > middle) return MOST_MEDIANS * selectRank(sizes.subarray(0, rank + 1), middle) || level
  const outer = selectRank(sizes.subarray(rank), Math.floor(LIGHT_QUANTILE * rows.length) - rank)
  const lightness = (HEAVY_RATIO - outer / level) / (HEAVY_RATIO - LIGHT_RATIO)
  return lightness > 0 ? level + Math.min(1, lightness) * (outer - level) : level
}

function clip(values: Float64Array, level: number, out: Float64Array): void {
  for (let row = 0; row < values.length; row++) {
    const value = values[row]
    out[row] = Math.abs(value) <= level ? value : Math.sign(value) * level
  }
}

/** The curvature of Huber's loss along a direction: its squared norm on the rows that are not clipped. */
function curvatureAlong(direction: Float64Array, residuals: Float64Array, level: number): number {
  let total = 0
  for (let row = 0; row < residuals.length; row++)
    if (Math.abs(residuals[row]) <= level) total += direction[row] * direction[row]
  return total
}

/** Minimises Huber's loss by conjugate gradients, while the clipping level follows the residuals. */
export function settleHuber(fit: Fit, response: number): Noise {
  const { space } = fit
  const [residuals, score] = [fit.residuals[response], fit.scores[response]]
  const [{ clipRows }, slopes] = [fit.responses[response], fit.coefficients[response]]
  return space.scoped(() => {
    const [gradient, directions] = [space.vector(score.length), new Directions(space, score.length)]
    const { direction } = directions
    const changes = slopes.map(() => 0)
    for (let step = 1; ; step++) {
      const level = Math.max(clipLevel(residuals, clipRows, score), LOWEST_CLIP)
      clip(residuals, level, score)
      gradient.set(score)
      const [{ coefficients, energy }] = fit.project(score)
      axpy(space, -1, score, gradient)
      const weight = directions.turn(gradient, energy)
      const newton = dot(space, direction, gradient) / curvatureAlong(direction, residuals, level)
      const length = clamp(newton, 0, LONGEST_STEP) || 0
      axpy(space, -length, direction, residuals)
      for (let k = 0; k < slopes.length; k++) {
        changes[k] = weight * changes[k] + coefficients[k]
        slopes[k] += length * changes[k]
      }
      const variance = Math.max(dot(space, score, score) / score.length, EXACT)
      const isExact = variance === EXACT
      if (isExact || energy < NEGLIGIBLE_STEP * slopes.length * variance || step === MOST_STEPS)
        return { level, variance, isExact }
    }
  })
}

/** Twice Huber's loss, in units of the variance. */
export function huberCost(residuals: Float64Array, { level, variance }: Noise): number {
  let cost = 0
  for (let row = 0; row < residuals.length; row++) {
    const size = Math.abs(residuals[row])
    const clipped = Math.min(size, level)
    cost += clipped * (2 * size - clipped)
  }
  return cost / variance
}
