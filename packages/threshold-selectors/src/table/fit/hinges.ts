// A column's cells are too coarse in its tails, where a logarithm or an exponential moves most. On
// a long table, what the fit misses there is enough to credit the column's neighbours.

/** In the log odds of the rank: hinges beyond the outer 18%, 8%, 3%, … of the rows. */
const KNOTS = [1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 8, 9.5]
const FEWEST_ROWS_BEYOND = 5

/** How many hinges so many rows can bear: one in each tail for each knot. */
export const hingeCount = (rows: number) =>
  2 * KNOTS.filter((knot) => rows / (1 + Math.exp(knot)) >= FEWEST_ROWS_BEYOND).length

/** Hinge k, as a function of the log odds. */
export const hinge = (k: number, logOdds: number) =>
  Math.max(0, (k % 2 === 0 ? logOdds : -logOdds) - KNOTS[k >> 1])

/** log(u / (1 − u)) of each row's mid-rank u, and 0 for a missing cell. */
export function logOddsOfRanks(values: Float64Array): Float64Array {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort()
  const countWhile = (holds: (value: number) => boolean) => {
    let low = 0
    for (let high = sorted.length; low < high; ) {
      const middle = (low + high) >> 1
      if (holds(sorted[middle])) low = middle + 1
      else high = middle
    }
    return low
  }
  return values.map((value) => {
    const twiceRank = countWhile((each) => each < value) + countWhile((each) => each <= value)
    return Number.isNaN(value) ? 0 : Math.log(twiceRank / (2 * sorted.length - twiceRank))
  })
}
