import type { Random } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'

/** A split leaves this share of a row on the other side, so that EM can change its mind. */
const DOUBT = 0.05
/** The weight of all other rows in a group that starts from a few, which keeps its variance up. */
const BACKGROUND = 0.03

/** What a way of starting may look at. The Frame holds the memberships of the first K − 1 groups. */
export interface Scene {
  readonly frame: Frame
  readonly random: Random
  /** K */
  readonly groups: number
  /** The group to split. */
  readonly parent: number
  /** That group's residuals for one response, and their standard deviation. */
  readonly residuals: Vector
  readonly spread: number
  /** The rows that lie far from all of the first K − 1 groups. */
  readonly outliers: readonly number[]
  /** A predictor whose slope may differ. */
  readonly x: Vector
  /** How many rows pin one regression down. */
  readonly anchorRows: number
}

/** Moves the parent's rows that pass a test to the last group. */
function split({ frame, parent, groups }: Scene, test: (row: number) => boolean): void {
  const [old, fresh] = [frame.memberships.column(parent), frame.memberships.column(groups - 1)]
  for (let row = 0; row < old.length; row++) {
    fresh[row] = old[row] * (test(row) ? 1 - DOUBT : DOUBT)
    old[row] -= fresh[row]
  }
}

/** Starts one group on a few random rows. */
function anchor({ frame, random, groups, anchorRows }: Scene, group: number): void {
  const { weights, size } = frame.study
  const column = frame.memberships.column(group)
  for (let row = 0; row < weights.length; row++) column[row] = (weights[row] * BACKGROUND) / groups
  for (const row of random.sample(weights.length, anchorRows)) {
    column[row] += ((1 - BACKGROUND) * size) / groups / anchorRows
  }
}

/** Gives every row to a random group. */
export function scatter({
  frame,
  random,
  groups,
}: Pick<Scene, 'frame' | 'random' | 'groups'>): void {
  const { weights } = frame.study
  const columns = range(groups).map((k) => frame.memberships.column(k))
  for (let row = 0; row < weights.length; row++) {
    const own = random.integer(groups)
    for (let k = 0; k < groups; k++) {
      columns[k][row] = weights[row] * (DOUBT / groups + (k === own ? 1 - DOUBT : 0))
    }
  }
  frame.expected = undefined
}

function bySlope(scene: Scene): void {
  split(scene, (row) => scene.residuals[row] * scene.x[row] > 0)
}

function byLevel(scene: Scene): void {
  const { residuals, spread, random } = scene
  // Measured towards the first row, so that the response's sign does not matter.
  const side = Math.sign(residuals[0]) || 1
  const cut = 0.6 * random.normal() * spread
  split(scene, (row) => side * residuals[row] > cut)
}

/** Gives the last group these rows and no others. */
function gather({ frame, groups }: Scene, rows: readonly number[]): void {
  const fresh = frame.memberships.column(groups - 1).fill(0)
  for (const row of rows) {
    for (let k = 0; k < groups - 1; k++) frame.memberships.column(k)[row] = 0
    fresh[row] = frame.study.weights[row]
  }
}

function byOutliersOrSpread(scene: Scene): void {
  if (scene.outliers.length > 2 * scene.anchorRows) gather(scene, scene.outliers)
  else bySpread(scene)
}

function bySpread(scene: Scene): void {
  const cut = (0.7 + 1.3 * scene.random.uniform()) * scene.spread
  split(scene, (row) => Math.abs(scene.residuals[row]) > cut)
}

function byRegion(scene: Scene): void {
  const { x, random } = scene
  const [first, second] = random.sample(x.length, 2).map((row) => x[row])
  split(scene, (row) => Math.abs(x[row] - first) < Math.abs(x[row] - second) - 1e-9)
}

function anchorLast(scene: Scene): void {
  anchor(scene, scene.groups - 1)
}

function anchorAll(scene: Scene): void {
  for (const group of range(scene.groups)) anchor(scene, group)
}

/** The ways of writing starting memberships, which the starts take in turn. */
export const PARTITIONS: readonly ((scene: Scene) => void)[] = [
  scatter,
  bySlope,
  byLevel,
  anchorLast,
  byOutliersOrSpread,
  anchorAll,
  byRegion,
  byLevel,
]
