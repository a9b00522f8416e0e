/**
 * Among many correlated responses, such as the points of a curve, groups may lie apart in a
 * direction that no residual or principal component shows. Whitened, every direction has the same
 * variance, and the one to split along is that in which the rows fall most clearly in two.
 */
import { inner, range } from '@vs/core/numeric'
import { unitsOf } from '../data/units'
import { posteriorOf, sharesOf } from '../em/posterior'
import { keepSubjectsWhole } from '../em/subjects'
import { likeliest } from '../model/groups'
import { addScaled, bestBy, clamp } from '../numbers'
import type { Explorer } from './explorer'
import { expand, type Fit, fitFrom } from './fit'
import { assign } from './partitions'
import type { Search } from './size'
import { canSupport } from './soundness'
import { withGroups } from './structure'

const FEWEST_RESPONSES = 4
const MOST_DIRECTIONS = 10
const ROWS_PER_DIRECTION = 15
const MOST_ROWS = 2000
const STEPS = 8
const LEAST_SIDE = 0.1
/** The share of the variance that lies between the two sides. It is 0.64 for a normal, and 0.75 for a flat law. */
const TWO_MODES = 0.76

/** Orthonormal scores that span the columns which vary most, by Gram–Schmidt with pivots. */
function whiten(columns: readonly Float64Array[], count: number): Float64Array[] {
  const rests = columns.map((column) => {
    const { centre } = unitsOf(column)
    return column.map((value) => value - centre)
  })
  return range(count).flatMap(() => {
    const pivot = bestBy(rests, (rest) => inner(rest, rest)) ?? rests[0]
    const length = Math.sqrt(inner(pivot, pivot))
    const scores = pivot.map((value) => value / length)
    for (const rest of length > 0 ? rests : []) addScaled(-inner(rest, scores), scores, rest)
    return length > 0 ? [scores] : []
  })
}

/** The cut that leaves the most variance between its two sides, and that variance's share. */
function bestCut(values: Float64Array) {
  const { centre, scale } = unitsOf(values)
  const sorted = values.map((value) => clamp(value - centre, -3 * scale, 3 * scale)).sort()
  const rows = sorted.length
  let [best, below] = [{ cut: centre, between: 0 }, 0]
  for (let count = 1; count < (1 - LEAST_SIDE) * rows; count++) {
    below += sorted[count - 1]
    const between = (below / scale) ** 2 / (count * (rows - count))
    if (count > LEAST_SIDE * rows && between > best.between)
      best = { cut: centre + sorted[count - 1], between }
  }
  return best
}

/** From each axis in turn, alternates the best cut with the direction that best tells its sides apart. */
function twoModes(axes: readonly Float64Array[]) {
  const ends = axes.map((first) => {
    let [positions, split] = [first, bestCut(first)]
    for (let step = 0; step < STEPS; step++) {
      const sides = positions.map((position) => Number(position > split.cut))
      positions = new Float64Array(sides.length)
      for (const axis of axes) addScaled(inner(axis, sides), axis, positions)
      split = bestCut(positions)
    }
    return { ...split, positions }
  })
  return bestBy(ends, ({ between }) => between)
}

/** A fit with one more group, for each of the parent's that has two modes. */
function splitsOf(search: Search, parent: Fit): Fit[] {
  const { frame, study } = search
  const structure = withGroups(study, parent.structure, parent.structure.groups + 1)
  if (!canSupport(search, structure)) return []
  const labels = likeliest(sharesOf(frame, expand(search, parent).posterior))
  return parent.components.flatMap((component, k) => {
    const rows = range(labels.length).filter((row) => labels[row] === k)
    const columns = study.responses.map((_, m) =>
      Float64Array.from(rows, (row) => frame.response(m)[row]),
    )
    const modes = twoModes(
      whiten(
        columns,
        Math.min(MOST_DIRECTIONS, columns.length, Math.floor(rows.length / ROWS_PER_DIRECTION)),
      ),
    )
    if (!modes || modes.between < TWO_MODES) return []
    const moved = new Set(rows.filter((_, place) => modes.positions[place] > modes.cut))
    return frame.scoped(() => {
      const memberships = frame.matrix(structure.groups)
      assign(frame, memberships, (row) => (moved.has(row) ? structure.groups - 1 : labels[row]), 0)
      keepSubjectsWhole(frame, memberships)
      const origin = {
        posterior: posteriorOf(frame, memberships),
        components: [...parent.components, component],
      }
      return fitFrom(search, origin, structure, { iterations: STEPS, tolerance: 0.1 })?.fit ?? []
    })
  })
}

/** Looks for K groups by splitting one of the best K − 1 between its two modes. */
export async function splitAtModes(explorer: Explorer, groups: number): Promise<void> {
  const { search, study, collection } = explorer
  const parent = collection.bestWith(groups - 1)
  const isWorthIt =
    study.responses.length >= FEWEST_RESPONSES &&
    study.weights.length <= MOST_ROWS &&
    study.responses.every(({ levels }) => !levels)
  if (!parent || !isWorthIt || study.parts.length === 0) return
  const from = bestBy(
    search.frame.scoped(() => splitsOf(search, parent)),
    ({ score }) => -score,
  )
  if (from) await explorer.climb([{ from }])
}
