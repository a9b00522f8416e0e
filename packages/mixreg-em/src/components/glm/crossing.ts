import type { Frame } from '../../data/frame'
import { ONES } from '../../data/variables'
import type { WorkingResidual } from '../../em/component'
import { gramOf } from '../../em/normal-equations'
import { choleskyOf } from '../../em/square'

/** With the memberships taken as known, which overstates it, a slope is clear at so many standard errors. */
const CLEAR = 3

/** The sign of each of a group's slopes, or 0 if it is not clear. */
function clearSigns(
  frame: Frame,
  { regression, curvature, precision, absorbed }: WorkingResidual,
): number[] {
  const { columns, coefficients } = regression
  const variances = choleskyOf(
    gramOf(frame, curvature, frame.terms(columns), absorbed),
  ).inverseDiagonal()
  const isLine = (column: number) => column !== ONES && column <= frame.study.terms.length
  return coefficients.map((slope, j) =>
    isLine(columns[j]) && precision * slope * slope > CLEAR ** 2 * variances[j]
      ? Math.sign(slope)
      : 0,
  )
}

/**
 * Small counts seldom tell which group a row is in, however real the groups. But a component that
 * only patches a law's shape runs beside its neighbour, and does not go the opposite way.
 */
export function goOppositeWays(
  frame: Frame,
  first: WorkingResidual,
  second: WorkingResidual,
): boolean {
  const others = clearSigns(frame, second)
  return clearSigns(frame, first).some((sign, j) => sign * others[j] < 0)
}

/** Two equations order the rows alike if their values correlate at least this much. */
const ALIKE = 0.8

/**
 * The steps of a rating need not be even. Components that order the rows alike, or not at all,
 * are then one regression with cuts in other places.
 */
export function rankAlike(frame: Frame, first: WorkingResidual, second: WorkingResidual): boolean {
  if ([first, second].some((each) => clearSigns(frame, each).every((sign) => sign === 0)))
    return true
  const etas = [first, second].map(({ regression }) => frame.combine(regression, frame.vector()))
  const { entries } = gramOf(frame, frame.weights, [frame.ones, ...etas])
  const covariance = (i: number, j: number) =>
    entries[3 * i + j] - (entries[i] * entries[j]) / entries[0]
  return covariance(1, 2) > ALIKE * Math.sqrt(covariance(1, 1) * covariance(2, 2))
}
