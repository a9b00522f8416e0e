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
