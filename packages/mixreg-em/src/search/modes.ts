/**
 * Groups may lie apart in a direction that no column, residual or principal component shows: in the
 * shape of a curve, or in the proportions of measurements that all grow with size. Whitened, every
 * direction has the same variance, and the one to split along is that in which the rows fall most
 * clearly in two.
 */
import { Cholesky, clamp, inner, range } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { columnsOf, isContinuous } from '../data/variables'
import { gramOf } from '../em/normal-equations'
import { posteriorOf } from '../em/posterior'
import { COLLINEAR } from '../em/square'
import { keepSubjectsWhole } from '../em/subjects'
import { bestBy, union, zeros } from '../numbers'
import type { Explorer } from './explorer'
import { expand, type Fit, fitFrom } from './fit'
import { parentsOf } from './more-groups'
import { split } from './partitions'
import { canShare } from './prospects'
import { IN_SIGHT } from './rounds'
import type { Search } from './size'
import { canSupport } from './soundness'
import { alike, predictorsOf, withGroups } from './structure'

/** So many responses are searched alone. Fewer are searched together with the predictors. */
const RESPONSES_ALONE = 4
const MOST_PREDICTORS = 6
const MOST_DIRECTIONS = 10
const ROWS_PER_DIRECTION = 15
const STEPS = 8
const STOP = { iterations: 8, tolerance: 0.1 }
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
function twoModes(frame: Frame, weights: Vector, columns: readonly Vector[]) {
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

/** The continuous predictors among which to look: all if they are few, or else those that the fit uses. */
function predictorsFor({ study }: Search, { structure }: Fit): number[] {
  if (study.responses.length >= RESPONSES_ALONE || !study.parts.includes('gate')) return []
  const { support, gate, spread } = structure
  const isFew = study.columns.length <= MOST_PREDICTORS
  return (
    isFew ? range(study.columns.length) : predictorsOf(study, union([...support, gate, spread]))
  )
    .filter((predictor) => isContinuous(study, predictor))
    .slice(0, MOST_PREDICTORS)
}

/** Fits with one more group, for each of the parent's that has two modes. */
function splitsOf(search: Search, parent: Fit): Fit[] {
  const { frame, study } = search
  const predictors = predictorsFor(search, parent)
  const groups = parent.structure.groups + 1
  const gate = union([parent.structure.gate, predictors])
  const apart = withGroups(study, { ...parent.structure, gate }, groups)
  const structures = [
    apart,
    ...(predictors.length > 0 && canShare(search, apart) ? [alike(apart)] : []),
  ].filter((each) => canSupport(search, each))
  const columns = [
    ...frame.terms(columnsOf(study, predictors, false)),
    ...study.responses.map((_, m) => frame.response(m)),
  ]
  if (columns.length < 2 || structures.length === 0) return []
  const known = expand(search, parent).posterior.memberships
  return parent.components.flatMap((component, k) =>
    frame.scoped(() => {
      const isUpper = twoModes(frame, known.column(k), columns)
      if (!isUpper) return []
      const memberships = frame.matrix(groups)
      memberships.values.set(known.values)
      split({ memberships, parent: k }, isUpper, 0)
      keepSubjectsWhole(frame, memberships)
      const origin = {
        posterior: posteriorOf(frame, memberships),
        components: [...parent.components, component],
      }
      return structures.flatMap((each) => fitFrom(search, origin, each, STOP)?.fit ?? [])
    }),
  )
}

/** Looks for K groups by splitting one of the best K − 1 between its two modes. */
export async function splitAtModes(explorer: Explorer, groups: number): Promise<void> {
  const { search, study } = explorer
  const isMeasured = study.responses.every(({ levels, distinct }) => !levels && distinct > 2)
  if (!isMeasured || study.parts.length === 0) return
  const splits = parentsOf(explorer, groups - 1, 1).flatMap((parent) =>
    search.frame
      .scoped(() => splitsOf(search, parent))
      .filter(({ objective }) => objective > parent.objective + IN_SIGHT.gain / 2),
  )
  const from = bestBy(splits, ({ score }) => -score)
  if (from) await explorer.climb([{ from, rival: explorer.best.score + IN_SIGHT.behind }])
}
