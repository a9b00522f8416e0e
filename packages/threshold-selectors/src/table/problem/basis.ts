import { range } from '@vs/core/numeric'
import {
  CELLS,
  dot,
  type Matrix,
  MISSING,
  multiply,
  orthonormalise,
  type Workspace,
  withWorkspaces,
} from '@vs/kernels'
import type { CodedColumn } from './cells'

/** The most functions that a numeric column has. */
export const DEEPEST = 24
/** The depth of a block that holds one function of a numeric column, and every level of a text one. */
export const TREND = 0

/** The indicator of missing cells comes after this many other functions. */
const WAVES_BEFORE_GAP = 3
/** A function with a smaller mean square left, once the earlier ones are taken out, is skipped. */
const NOTHING_NEW = 1e-10
/** The contrasts of a categorical column that enter blocks of one, two and three columns. */
const MOST_CONTRASTS = [CELLS, 11, 2]

/** A function of a column, as its value in each cell. */
export type CellFunction = Float32Array

/** b₁, b₂, …: functions of one column that are orthonormal on the sample and have mean 0. */
export interface CellBasis extends CodedColumn {
  readonly functions: readonly CellFunction[]
}

/**
 * How many of a column's functions enter a block of `order` columns and of depth K. Levels have no
 * natural order, so a categorical column brings its contrasts all at once.
 */
export function widthOf(basis: CellBasis, depth: number, order: number): number {
  const { functions, categorical } = basis
  if (depth === TREND) return categorical ? functions.length : 1
  return Math.min(functions.length, categorical ? MOST_CONTRASTS[order - 1] : depth)
}

/** Whether a column has levels that only the blocks of trends tell apart. */
export const hasManyLevels = (basis: CellBasis) => widthOf(basis, TREND, 2) > widthOf(basis, 1, 2)

/** q: the number of products that some columns bring to a block of `order` columns. */
export function sizeOf(
  bases: readonly CellBasis[],
  columns: readonly number[],
  depth: number,
  order: number,
): number {
  let size = 1
  for (const column of columns) size *= widthOf(bases[column], depth, order)
  return size
}

/**
 * Writes u, u², then cos(πku) for k = 3, 4, …, where u is a cell's mid-rank on a scale from 0 to 1.
 * Polynomials suit the commonest effects best; cosines stay bounded as the depth grows.
 */
function writeWaves(seeds: Matrix, cell: number, u: number): void {
  const first = Math.cos(Math.PI * u)
  for (let k = 1, [before, last] = [1, first]; k < seeds.columns; k++) {
    seeds.values[k * seeds.stride + cell] = k < 3 ? u ** k : last
    const next = 2 * first * last - before
    before = last
    last = next
  }
}

/** Every function but the indicator of missing cells is 0, its mean, where the value is missing. */
function functionsOf(
  space: Workspace,
  { cells, counts, categorical }: CodedColumn,
): CellFunction[] {
  const observed = cells.length - counts[MISSING]
  const occupied = range(CELLS).filter((cell) => counts[cell] > 0)
  const count = Math.min(occupied.length, categorical ? Infinity : DEEPEST + 1)
  const seeds = space.matrix(occupied.length, count)
  const roots = space.copy(occupied.map((cell) => Math.sqrt(counts[cell] / cells.length)))
  let below = 0
  occupied.forEach((cell, place) => {
    seeds.values[place] = 1
    below += counts[cell]
    if (!categorical) writeWaves(seeds, place, (below - counts[cell] / 2) / observed)
    else if (place + 1 < count) seeds.column(place + 1)[place] = 1
  })
  for (let k = 0; k < count; k++) multiply(space, seeds.column(k), roots, seeds.column(k))
  orthonormalise(space, seeds, NOTHING_NEW)

  const tables = new Float32Array(count * (CELLS + 1))
  const tableAt = (k: number) => tables.subarray(k * (CELLS + 1), (k + 1) * (CELLS + 1))
  const functions: CellFunction[] = []
  for (let k = 1; k < count; k++) {
    const [seed, table] = [seeds.column(k), tableAt(k)]
    if (dot(space, seed, seed) === 0) continue
    for (let place = 0; place < seed.length; place++)
      table[occupied[place]] = seed[place] / roots[place]
    functions.push(table)
  }
  if (observed > 0 && observed < cells.length) {
    const odds = Math.sqrt(observed / counts[MISSING])
    const gap = tableAt(0)
      .fill(-1 / odds)
      .fill(odds, MISSING)
    functions.splice(WAVES_BEFORE_GAP, 0, gap)
  }
  return functions
}

/** Columns with the same counts, such as all those without ties, share their functions. */
export function basesOf(columns: readonly CodedColumn[]): CellBasis[] {
  const known = new Map<string, readonly CellFunction[]>()
  let last: CellBasis | undefined
  return columns.map((column) => {
    const { counts, categorical } = column
    let functions = last?.functions
    if (!functions || last?.categorical !== categorical || !areEqual(last.counts, counts)) {
      const key = `${categorical} ${counts.join()}`
      functions =
        known.get(key) ??
        withWorkspaces((allocate) => functionsOf(allocate((CELLS + 2) ** 2), column))
      known.set(key, functions)
    }
    last = { ...column, functions }
    return last
  })
}

function areEqual(a: Int32Array, b: Int32Array): boolean {
  for (let cell = 0; cell < a.length; cell++) if (a[cell] !== b[cell]) return false
  return true
}
