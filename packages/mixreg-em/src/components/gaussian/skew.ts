import { clamp } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import { bestBy } from '../../numbers'

/** The deviation on one side of the mode is at most the square of this times that on the other. */
const MOST_SKEW = 4
/** A regression can rest on as many rows as it has coefficients, so the narrow side must hold several times more. */
const ROWS_PER_COEFFICIENT = 4
/** Where the mode of symmetric noise might be moved to, in deviations. */
const SHIFTS = [0, -0.3, 0.3, -0.6, 0.6, -0.9, 0.9, -1.2, 1.2]

/** One group's residuals in units of σ, and the weights of their squares. */
export interface WeightedResiduals {
  readonly weights: Vector
  readonly residuals: Vector
  readonly deviation: number
}

/** The greatest γ, if the regressions can pass through this share of the rows. The narrow side holds 1/(1 + γ²) of them. */
export const mostSkew = (exactShare: number) =>
  Math.sqrt(clamp(1 / (ROWS_PER_COEFFICIENT * exactShare) - 1, 1, MOST_SKEW ** 2))

/** Two-piece noise about a mode that is `shift` deviations away: its γ, and its deviation up to a constant. */
export function twoPieces(groups: readonly WeightedResiduals[], most: number, shift = 0) {
  let [above, below] = [0, 0]
  for (const { weights, residuals, deviation } of groups) {
    for (let row = 0; row < residuals.length; row++) {
      const z = residuals[row] / deviation - shift
      if (z > 0) above += weights[row] * z * z
      else below += weights[row] * z * z
    }
  }
  const skew = clamp((above / below) ** (1 / 6) || 1, 1 / most, most)
  const deviation = ((skew + 1 / skew) / 2) * Math.sqrt(above / skew ** 2 + below * skew ** 2)
  return { skew, shift, deviation, symmetric: Math.sqrt(above + below) }
}

/** The best mode and γ for the residuals of a symmetric fit, and the gain for each row. EM is slow to move the mode. */
export function firstSkew(groups: readonly WeightedResiduals[], most: number) {
  const trials = SHIFTS.map((shift) => twoPieces(groups, most, shift))
  const best = bestBy(trials, ({ deviation }) => -deviation) ?? trials[0]
  return { ...best, gain: Math.log(trials[0].symmetric / best.deviation) || 0 }
}
