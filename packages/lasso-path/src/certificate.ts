import type { Penalty } from './penalty'
import type { WorkingSet } from './working-set'

/** How well a pull is known, as a share of the terms that were summed to make it. */
const ROUNDING = 1e-15

/**
 * The duality gap over the objective, on the working set: a bound on the share by which the
 * objective exceeds its minimum. The dual point is the residual, scaled down until it is feasible.
 * Each pull is taken to be as favourable as its rounding allows; otherwise no point could be
 * certified where the penalty is zero, since the pull there would have to vanish exactly.
 */
export function relativeGap(set: WorkingSet, loss: number, penalty: Penalty, lambda: number) {
  const { blocks, factors, steepness } = set
  const coefficients = set.coefficients.values
  const pulls = set.pull.values
  let magnitude = Math.sqrt(set.totalSquares)
  for (let block = 0; block < blocks; block++) {
    magnitude += set.lengthOf(block) * Math.sqrt(steepness[block])
  }
  const noise = ROUNDING * magnitude * Math.sqrt(set.design.rows) ** 0.5
  let scale = 1
  for (let block = 0; block < blocks; block++) {
    const level = lambda * factors[block]
    const pull = set.lengthOf(block, pulls) - noise * Math.sqrt(steepness[block])
    const limit = level > 0 ? level * penalty.steepest : 0
    if (scale * pull > limit) scale = limit / pull
  }
  let objective = loss
  let gap = (1 - scale) ** 2 * loss
  for (let block = 0; block < blocks; block++) {
    const level = lambda * factors[block]
    if (level === 0) continue
    const length = set.lengthOf(block)
    const doubt = penalty.steepest < Infinity ? noise * Math.sqrt(steepness[block]) : 0
    const price = level * penalty.value(length)
    const pull = scale * Math.max(0, set.lengthOf(block, pulls) - doubt)
    const gain = scale * set.inner(block, coefficients, pulls) + 2 * doubt * length
    objective += price
    gap += Math.max(0, price + level * penalty.conjugate(pull / level) - gain)
  }
  // An exact fit leaves a loss of 0, which proves nothing until the pulls agree.
  return objective > 0 ? gap / objective : 1 - scale
}
