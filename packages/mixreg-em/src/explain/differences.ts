import { range, sum } from '@vs/core/numeric'
import { chiSquareQuantile } from '@vs/core/tails'
import { ONES } from '../data/study'
import { marginalVariances } from '../em/covariance'
import type { Fit } from '../search/fit'
import type { Information } from './information'

/** The groups were chosen for differing, so a difference must pass a strict test. */
const LEVEL = 1e-3

/** How two groups differ. */
export interface Difference {
  readonly groups: readonly [number, number]
  readonly slopes: boolean
  /** At the predictors' mean. */
  readonly level: boolean
  readonly spread: boolean
}

/** Whether some squared z-scores are too large together, or one of them alone. */
function areLarge(squares: readonly number[]): boolean {
  const { length } = squares
  return (
    length > 0 &&
    (sum(squares) > chiSquareQuantile(LEVEL, length) ||
      squares.some((square) => square > chiSquareQuantile(LEVEL / length, 1)))
  )
}

export function differencesOf({ components }: Fit, information: Information): Difference[] {
  const zSquared = (first: number, second: number, gap: number) => {
    const variance = information.varianceOf([first, second], [1, -1])
    return variance > 0 ? gap ** 2 / variance : 0
  }
  const variances = components.map(marginalVariances)
  return range(components.length).flatMap((l) =>
    range(l).map((k) => {
      const tests = components[k].regressions.flatMap(({ columns, coefficients }, m) =>
        columns.map((column, j) => {
          const gap = coefficients[j] - components[l].regressions[m].coefficients[j]
          const [first, second] = [k, l].map((group) => information.coefficientsOf(group, m)[j])
          return { isLevel: column === ONES, square: zSquared(first, second, gap) }
        }),
      )
      const { scales } = information.layout
      const spreads = variances[k].map((variance, m) =>
        zSquared(scales[k][m], scales[l][m], Math.log(variance / variances[l][m]) / 2),
      )
      const squares = (wanted: boolean) =>
        tests.filter(({ isLevel }) => isLevel === wanted).map(({ square }) => square)
      return {
        groups: [k, l],
        slopes: areLarge(squares(false)),
        level: areLarge(squares(true)),
        spread: areLarge(spreads),
      }
    }),
  )
}
