import { range, sum } from '@vs/core/numeric'
import { mixEtas } from './equations'
import type { Target } from './targets'

/** The weights are tried in steps of one in so many. */
const STEPS = 6

/** ℓ at the shape that suits η best. */
export function logLikelihoodOf({ family, observations }: Target, eta: Float64Array): number {
  const { shape } = family.start(observations)
  const value = family.expand(
    observations,
    eta,
    family.fitShape?.(observations, eta, shape) ?? shape,
  )
  return Number.isNaN(value) ? -Infinity : value
}

/** Every way to share so many steps among so many parts. */
function shares(parts: number, steps: number): number[][] {
  if (parts === 1) return [[steps]]
  return range(steps + 1).flatMap((first) =>
    shares(parts - 1, steps - first).map((rest) => [first, ...rest]),
  )
}

/** A Gaussian likelihood overstates the evidence where a few errors make most of the sum of squares. */
function overstatement({ family, observations: { y } }: Target, eta: Float64Array): number {
  if (!family.isQuadratic) return 1
  const squares = y.map((value, row) => (value - eta[row]) ** 2)
  const mean = sum(squares) / y.length
  const kurtosis = sum(squares.map((square) => (square / mean) ** 2)) / y.length
  return Math.max(1, (kurtosis - 1) / 2) || 1
}

/**
 * Stacking: weights for several fits, given their held-out η. They are the posterior mean under a
 * flat prior, which stays near even shares unless the rows can tell the fits apart.
 */
export function stackingWeights(target: Target, heldOut: readonly Float64Array[]): number[] {
  const grid = shares(heldOut.length, STEPS).map((each) => each.map((steps) => steps / STEPS))
  const scores = grid.map((weights) => logLikelihoodOf(target, mixEtas(heldOut, weights)))
  const best = Math.max(...scores)
  const temperature = overstatement(target, heldOut[0])
  const odds = scores.map((score) => (score === best ? 1 : Math.exp((score - best) / temperature)))
  return heldOut.map((_, l) => sum(grid.map((weights, g) => weights[l] * odds[g])) / sum(odds))
}
