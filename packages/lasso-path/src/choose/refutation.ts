import { logChoose } from '@vs/core/numeric'
import { logBetaTail } from '@vs/core/tails'

/** A support is refuted at this level, so strict that a right choice is all but never given up. */
const LOG_LEVEL = Math.log(1e-3)
/** Nor is a choice given up unless its rival leaves at most this share of its noise variance. */
const MOST_NOISE_LEFT = 0.5

/** A least-squares fit, as far as a test needs it. */
export interface Refit {
  readonly logLikelihood: number
  readonly variables: number
  /** Free coefficients for one response, the intercept included. */
  readonly regressors: number
}

export interface Shape {
  readonly rows: number
  readonly responses: number
  readonly variables: number
}

/** The geometric mean, over the responses, of the larger fit's residual squares over the smaller's. */
const shareLeft = (small: Refit, large: Refit, { rows, responses }: Shape) =>
  Math.exp((2 * (small.logLikelihood - large.logLikelihood)) / (rows * responses))

/** The log p-value of the F test of `small` within `large`, times the ways to enlarge it so far. */
function logChance(small: Refit, large: Refit, shape: Shape): number {
  const { rows, responses, variables } = shape
  const added = large.regressors - small.regressors
  const spare = rows - large.regressors - (responses - 1)
  const left = shareLeft(small, large, shape)
  if (large.variables <= small.variables || added <= 0 || spare <= 0 || left >= 1) return 0
  return (
    logBetaTail(1 - left, (responses * added) / 2, (responses * spare) / 2, left) +
    logChoose(variables - small.variables, large.variables - small.variables)
  )
}

export const refutes = (large: Refit, small: Refit, shape: Shape) =>
  logChance(small, large, shape) < LOG_LEVEL

/** The fit that best shows most of a choice's noise to be signal, if any does beyond doubt. */
export function findRival(chosen: Refit, fits: readonly Refit[], shape: Shape): Refit | undefined {
  let rival: Refit | undefined
  let least = LOG_LEVEL
  for (const fit of fits) {
    const correction = (shape.rows - chosen.regressors) / (shape.rows - fit.regressors)
    if (correction * shareLeft(chosen, fit, shape) > MOST_NOISE_LEFT) continue
    const chance = logChance(chosen, fit, shape)
    if (chance < least) [rival, least] = [fit, chance]
  }
  return rival
}
