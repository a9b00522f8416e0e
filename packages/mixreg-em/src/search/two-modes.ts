/**
 * Groups may lie apart in a direction that no column, residual or principal component shows: in the
 * shape of a curve, or in the proportions of measurements that all grow with size. Whitened, every
 * direction has the same variance, and the one to split along is that in which the rows fall most
 * clearly in two.
 */
import { Cholesky, clamp, inner, range } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { gramOf } from '../em/normal-equations'
import { COLLINEAR } from '../em/square'
import { bestBy, zeros } from '../numbers'

const MOST_DIRECTIONS = 10
const ROWS_PER_DIRECTION = 15
const STEPS = 8
const LEAST_SIDE = 0.1
/** The cuts that are tried: so many on each side of the mean, so many deviations apart. */
const CUTS = { count: 30, spacing: 0.1 }
/** The share of the variance that lies between the two sides. It is 0.64 for a normal, and 0.75 for a flat law. */
const TWO_MODES = 0.76

/** The ones, then those of the columns that vary most given the earlier ones, with their Cholesky factor. */
function whitening(frame: Frame, weights: Vector, columns: readonly Vector[], count: number) {
  const all = [frame.ones, ...columns]
  const { entries, size } = gramOf(frame, weights, all)
  const factor = new Cholesky()
  const chosen: number[] = []
  while (chosen.length <= count) {
    const rests = (chosen.length > 0 ? range(size) : [0]).map((j) => {
      const coordinates = chosen.map((i) => entries[j * size + i])
      return { j, coordinates, left: entries[j * (size + 1)] - factor.energy(coordinates) }
    })
    const { j, coordinates, left } = bestBy(rests, (rest) => rest.left) ?? rests[0]
    if (!(left > COLLINEAR * entries[0])) break
    factor.append(coordinates, left)
    chosen.push(j)
  }
  return { factor, axes: chosen.map((j) => all[j]), total: entries[0] }
}

/** The cut of standardised positions that leaves the most variance between its two sides, and that variance. */
function bestCut(positions: Vector, weights: Vector, total: number) {
  const { count, spacing } = CUTS
  const [masses, sums] = [zeros(2 * count + 1), zeros(2 * count + 1)]
  for (let row = 0; row < positions.length; row++) {
    const position = clamp(positions[row] / spacing, -count, count)
    const bin = Math.floor(position) + count
    masses[bin] += weights[row] / total
    sums[bin] += (weights[row] * position * spacing) / total
  }
  let best = { cut: 0, between: 0 }
  for (let bin = 0, share = 0, below = 0; bin < 2 * count; bin++) {
    share += masses[bin]
    below += sums[bin]
    const between = (below * below) / (share * (1 - share))
    if (Math.min(share, 1 - share) > LEAST_SIDE && between > best.between)
      best = { cut: (bin + 1 - count) * spacing, between }
  }
  return best
}

/**
 * From each axis in turn, alternates the best cut with the direction that best tells its sides
 * apart. If some direction has two modes, returns the test for the upper one.
 */
export function twoModes(frame: Frame, weights: Vector, columns: readonly Vector[]) {
  const count = Math.min(MOST_DIRECTIONS, Math.floor(frame.total(weights) / ROWS_PER_DIRECTION))
  const { factor, axes, total } = whitening(frame, weights, columns, count)
  const [positions, upper] = [frame.vector(), frame.vector()]
  function project(direction: readonly number[]) {
    const centred = direction.with(0, 0)
    const norm = Math.sqrt(total / inner(centred, centred)) || 0
    frame.columns.combine(axes, factor.backward(centred.map((each) => each * norm)), positions)
    return { direction, ...bestCut(positions, weights, total) }
  }
  const ends = range(axes.length - 1).map((axis) => {
    let best = project(zeros(axes.length).with(axis + 1, 1))
    for (let step = 0; step < STEPS && best.between > 0; step++) {
      for (let row = 0; row < upper.length; row++)
        upper[row] = positions[row] > best.cut ? weights[row] : 0
      const next = project(factor.forward(axes.map((each) => frame.total(upper, each))))
      if (!(next.between > best.between)) break
      best = next
    }
    return best
  })
  const best = bestBy(ends, ({ between }) => between)
  if (!best || best.between < TWO_MODES) return undefined
  project(best.direction)
  return (row: number) => positions[row] > best.cut
}
