import { meanOf, medianInPlace } from '@vs/core/numeric'
import type { Fit } from '../fit/fit'
import { functionsOf } from '../inference/block-test'
import { projectionOn, spanOf } from '../inference/span'
import type { Block } from '../screen/shortlist'

/** In standard errors: a clear effect, and a hint of one. */
const CLEAR = 3
const HINT = 1.5

/** Σ zv over its standard error, whatever the variances of the rows. */
function studentised(z: Float64Array, values: Float64Array): number {
  const mean = meanOf(values)
  let [total, squares] = [0, 0]
  for (let row = 0; row < z.length; row++) {
    const term = z[row] * (values[row] - mean)
    total += term
    squares += term * term
  }
  return total / Math.sqrt(squares)
}

/**
 * Whether a block of one column changes the spread of a response, and not its mean. Where the noise
 * is skewed, clipping moves the mean away from the long tail, and the more so where it is wider.
 * @param isOfTail The block was found by the chance of a far value, not by the clipped mean.
 */
export function changesOnlySpread(fit: Fit, block: Block, isOfTail = false): boolean {
  const { space } = fit
  const [residuals, score] = [fit.residuals[block.response], fit.scores[block.response]]
  if (block.columns.length > 1 || !residuals || fit.noises[block.response].level === Infinity)
    return false
  const { level, variance } = fit.noises[block.response]
  return space.scoped(() => {
    const functions = functionsOf(fit, block)
    fit.project(...functions)
    const effect = projectionOn(space, spanOf(space, functions), score)
    if (!(Math.abs(studentised(effect, residuals)) < CLEAR)) return false
    // The sizes of the residuals, once the block has moved their centre.
    const unclipped = residuals.filter((value) => Math.abs(value) < level).length / residuals.length
    const shift = Math.sqrt(variance) / unclipped
    const moved = residuals.map((value, row) => value - shift * effect[row])
    // About their median, as in Brown and Forsythe's test, an error in that move changes them little.
    const centre = medianInPlace(moved.filter((value) => Math.abs(value) < level))
    const sizes = moved.map((value) => Math.min(level, Math.abs(value - centre)))
    const widening = studentised(effect, sizes)
    const skew =
      -residuals.reduce((total, value) => total + Math.sign(value), 0) / Math.sqrt(score.length)
    return Math.abs(widening) > CLEAR && (isOfTail || -Math.sign(widening) * skew > HINT)
  })
}
