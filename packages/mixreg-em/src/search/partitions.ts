import type { Random } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import type { Matrix, Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { zeros } from '../numbers'

/** A split leaves this share of a row on the other side, so that EM can change its mind. */
const DOUBT = 0.05
/** The weight of all other rows in a group that starts from a few, which keeps its variance up. */
const BACKGROUND = 0.03
/** A residual beyond this many deviations is an outlier. */
const FAR = 2.5
const LLOYD_STEPS = 6

/** What a way of starting may look at. */
export interface Seed {
  readonly frame: Frame
  readonly random: Random
  /** To be written. It holds the memberships of the first K − 1 groups. */
  readonly memberships: Matrix
  /** The group to split. */
  readonly parent: number
  /** Standardised residuals. */
  readonly residuals: Vector
  /** A predictor whose slope may differ. */
  readonly x: Vector
  /** The predictors and responses among which groups may form clusters. */
  readonly space: readonly Vector[]
  /** How many rows pin one regression down. */
  readonly anchorRows: number
}

/** Moves the parent's rows that pass a test to the last group. */
export function split(
  { memberships, parent }: Pick<Seed, 'memberships' | 'parent'>,
  test: (row: number) => boolean,
  doubt = DOUBT,
): void {
  const [old, fresh] = [memberships.column(parent), memberships.column(memberships.columns - 1)]
  for (let row = 0; row < old.length; row++) {
    fresh[row] = old[row] * (test(row) ? 1 - doubt : doubt)
    old[row] -= fresh[row]
  }
}

/** Starts one group on a few random rows. */
function anchor({ frame, random, memberships, anchorRows }: Seed, group: number): void {
  const { weights, size } = frame.study
  const [column, groups] = [memberships.column(group), memberships.columns]
  for (let row = 0; row < weights.length; row++) column[row] = (weights[row] * BACKGROUND) / groups
  for (const row of random.sample(weights.length, anchorRows))
    column[row] += ((1 - BACKGROUND) * size) / groups / anchorRows
}

/** Gives every row to one group, but for some doubt. */
export function assign(
  { weights }: Frame,
  memberships: Matrix,
  groupOf: (row: number) => number,
  doubt = DOUBT,
): void {
  const columns = range(memberships.columns).map((k) => memberships.column(k))
  for (let row = 0; row < weights.length; row++) {
    const own = groupOf(row)
    for (let k = 0; k < columns.length; k++)
      columns[k][row] = weights[row] * (doubt / columns.length + (k === own ? 1 - doubt : 0))
  }
}

export function scatter({
  frame,
  random,
  memberships,
}: Pick<Seed, 'frame' | 'random' | 'memberships'>): void {
  assign(frame, memberships, () => random.integer(memberships.columns))
}

function bySlope(seed: Seed): void {
  split(seed, (row) => seed.residuals[row] * seed.x[row] > 0)
}

function byLevel(seed: Seed): void {
  const cut = 0.6 * seed.random.normal()
  split(seed, (row) => seed.residuals[row] > cut)
}

/** Gives the last group the rows that are far from every group, if there are enough, or else the parent's farther ones. */
function byOutliers(seed: Seed): void {
  const { frame, memberships, residuals, anchorRows, random } = seed
  const far = range(residuals.length).filter((row) => Math.abs(residuals[row]) > FAR)
  if (far.length <= anchorRows + 0.015 * residuals.length * random.uniform()) {
    const cut = 0.7 + 1.3 * random.uniform()
    split(seed, (row) => Math.abs(residuals[row]) > cut)
    return
  }
  const fresh = memberships.column(memberships.columns - 1).fill(0)
  for (const row of far) {
    for (let k = 0; k < memberships.columns - 1; k++) memberships.column(k)[row] = 0
    fresh[row] = frame.weights[row]
  }
}

/** k-means from centres that are drawn far apart. */
export function kMeans({
  frame,
  random,
  memberships,
  space,
}: Pick<Seed, 'frame' | 'random' | 'memberships' | 'space'>): void {
  const rows = frame.weights.length
  const [labels, nearest] = [new Int32Array(rows), new Float64Array(rows).fill(Infinity)]
  const distances = frame.vector()
  function compete(centre: readonly number[], k: number): void {
    distances.fill(0)
    for (const [j, column] of space.entries())
      frame.columns.addSquares(1, [frame.ones], [centre[j]], distances, column)
    for (let row = 0; row < rows; row++)
      if (distances[row] < nearest[row]) [nearest[row], labels[row]] = [distances[row], k]
  }
  for (const k of range(memberships.columns)) {
    // The farthest of a few rows, which is seldom an outlier.
    const [first] = random
      .sample(rows, 2 * memberships.columns)
      .sort((a, b) => nearest[b] - nearest[a] || 0)
    compete(
      space.map((column) => column[first]),
      k,
    )
  }
  for (let step = 0; step < LLOYD_STEPS; step++) {
    const counts = zeros(memberships.columns)
    const totals = counts.map(() => zeros(space.length))
    for (let row = 0; row < rows; row++) {
      counts[labels[row]]++
      for (let j = 0; j < space.length; j++) totals[labels[row]][j] += space[j][row]
    }
    nearest.fill(Infinity)
    for (const [k, total] of totals.entries())
      compete(
        total.map((value) => value / counts[k]),
        k,
      )
  }
  assign(frame, memberships, (row) => labels[row], DOUBT / sum(range(memberships.columns + 1)))
}

/** For groups that differ in level, however many: the residuals' clusters. */
export const SLICES: Partition = {
  write: (seed) => kMeans({ ...seed, space: [seed.residuals] }),
  differIn: 'slopes',
}

/** A way of writing starting memberships, and the kind of groups that it looks for. */
interface Partition {
  write(seed: Seed): void
  readonly differIn: 'slopes' | 'level' | 'region'
  readonly isGated?: boolean
}

/** The starts take these in turn. */
export const PARTITIONS: readonly Partition[] = [
  { write: bySlope, differIn: 'slopes' },
  { write: byLevel, differIn: 'level' },
  { write: byOutliers, differIn: 'slopes' },
  { write: kMeans, differIn: 'region', isGated: true },
  { write: scatter, differIn: 'slopes' },
  { write: (seed) => anchor(seed, seed.memberships.columns - 1), differIn: 'slopes' },
  {
    write: (seed) => range(seed.memberships.columns).forEach((group) => void anchor(seed, group)),
    differIn: 'slopes',
  },
  { write: byLevel, differIn: 'level', isGated: true },
]
