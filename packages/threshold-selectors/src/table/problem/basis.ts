import type { CodedColumn } from './cells'
import { CELLS, MISSING } from './ranks'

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

const perCell = (value: (cell: number) => number) =>
  new Float64Array(CELLS + 1).map((_, cell) => value(cell))

const indicatorOf = (one: number) => perCell((cell) => Number(cell === one))

/**
 * u, u², then cos(πku) for k = 3, 4, …, where u is a cell's mid-rank on a scale from 0 to 1.
 * Polynomials suit the commonest effects best; cosines stay bounded as the depth grows.
 */
function waves(counts: Int32Array, observed: number, howMany: number): Float64Array[] {
  let below = 0
  const ranks = perCell((cell) => {
    below += counts[cell]
    return (below - counts[cell] / 2) / observed
  })
  const cosines = [perCell(() => 1), ranks.map((u) => Math.cos(Math.PI * u))]
  for (let k = 2; k <= howMany; k++) {
    const [first, last, before] = [cosines[1], cosines[k - 1], cosines[k - 2]]
    const next = new Float64Array(CELLS + 1)
    for (let cell = 0; cell < CELLS; cell++)
      next[cell] = 2 * first[cell] * last[cell] - before[cell]
    cosines.push(next)
  }
  ranks[MISSING] = 0
  return [ranks, ranks.map((u) => u * u), ...cosines.slice(3)].slice(0, howMany)
}

/** Gram–Schmidt in place, under the cells' shares of the rows. Returns the functions kept. */
function orthonormalise(seeds: readonly Float64Array[], shares: Float64Array): Float64Array[] {
  const inner = (a: Float64Array, b: Float64Array) => {
    let sum = 0
    for (let cell = 0; cell <= CELLS; cell++) sum += shares[cell] * a[cell] * b[cell]
    return sum
  }
  const kept: Float64Array[] = []
  for (const seed of seeds) {
    for (const earlier of kept) {
      const overlap = inner(seed, earlier)
      for (let cell = 0; cell <= CELLS; cell++) seed[cell] -= overlap * earlier[cell]
    }
    const square = inner(seed, seed)
    if (square < NOTHING_NEW) continue
    const scale = 1 / Math.sqrt(square)
    for (let cell = 0; cell <= CELLS; cell++) seed[cell] *= shares[cell] > 0 ? scale : 0
    kept.push(seed)
  }
  return kept
}

/** Every function but the indicator of missing cells is 0, its mean, where the value is missing. */
function functionsOf({ cells, counts, categorical }: CodedColumn): CellFunction[] {
  const observed = cells.length - counts[MISSING]
  if (observed === 0) return []
  const occupied = [...counts.keys()].filter((cell) => cell < CELLS && counts[cell] > 0)
  const seeds = categorical
    ? occupied.slice(0, -1).map(indicatorOf)
    : waves(counts, observed, Math.min(DEEPEST, occupied.length - 1))
  const shares = perCell((cell) => counts[cell] / cells.length)
  const isObserved = perCell((cell) => Number(cell < CELLS))
  const [, ...functions] = orthonormalise([isObserved, ...seeds], shares)
  const [, ...gap] = orthonormalise([perCell(() => 1), indicatorOf(MISSING)], shares)
  functions.splice(WAVES_BEFORE_GAP, 0, ...gap)

  const values = new Float32Array(functions.length * (CELLS + 1))
  return functions.map((each, k) => {
    values.set(each, k * each.length)
    return values.subarray(k * each.length, (k + 1) * each.length)
  })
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
      functions = known.get(key) ?? functionsOf(column)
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
