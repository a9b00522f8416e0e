import { orderOf } from '@vs/core/numeric'

// A column's cells are too coarse in its tails, where a logarithm or an exponential moves most. On
// a long table, what the fit misses there is enough to credit the column's neighbours.

/** In the log odds of the rank: hinges beyond the outer 18%, 8%, 3%, … of the rows. */
const KNOTS = [1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 8, 9.5]
const FEWEST_ROWS_BEYOND = 5

/** How many hinges so many rows can bear: one in each tail for each knot. */
export const hingeCount = (rows: number) =>
  2 * KNOTS.filter((knot) => rows / (1 + Math.exp(knot)) >= FEWEST_ROWS_BEYOND).length

/** Writes hinge k in each row from `start` on. */
export function writeHinge(out: Float64Array, k: number, logOdds: Float32Array, start: number) {
  const [side, knot] = [k % 2 === 0 ? 1 : -1, KNOTS[k >> 1]]
  for (let row = 0; row < out.length; row++) {
    const excess = side * logOdds[start + row] - knot
    out[row] = (excess + Math.abs(excess)) / 2
  }
}

/** log(u / (1 − u)) of each row's mid-rank u, and 0 for a missing cell. */
export function logOddsOfRanks(values: Float64Array): Float32Array {
  const order = orderOf(values)
  const observed = order.findLastIndex((row) => !Number.isNaN(values[row])) + 1
  const logOdds = new Float32Array(values.length)
  for (let start = 0, end = 0; start < observed; start = end) {
    while (end < observed && values[order[end]] === values[order[start]]) end++
    const value = Math.log((start + end) / (2 * observed - start - end))
    for (let place = start; place < end; place++) logOdds[order[place]] = value
  }
  return logOdds
}
