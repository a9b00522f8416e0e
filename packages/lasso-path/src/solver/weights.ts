import { InputError } from '@vs/core'

/** Smaller shares of the total weight count as none: their products would be slow subnormals. */
const NEGLIGIBLE_WEIGHT = 1e-100

/** Writes the weights, by default equal, scaled to a sum of 1. */
export function normaliseWeights(weights: ArrayLike<number> | undefined, out: Float64Array): void {
  if (!weights) return void out.fill(1 / out.length)
  let total = 0
  for (let row = 0; row < out.length; row++) {
    if (!(weights[row] >= 0 && weights[row] < Infinity)) {
      throw new InputError(
        `The weight of row ${row + 1} is ${weights[row]}; weights must be finite and not negative.`,
      )
    }
    total += weights[row]
  }
  if (total === 0) throw new InputError('Every row has a weight of 0.')
  for (let row = 0; row < out.length; row++) {
    const share = weights[row] / total
    out[row] = share < NEGLIGIBLE_WEIGHT ? 0 : share
  }
}
