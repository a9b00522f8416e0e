import { fixedProduct } from '@vs/kernels'
import { widthOf } from './basis'
import { depthOf, type Family } from './families'
import type { Fit } from './fit'
import { factorIndependent } from './independent'
import { MISSING } from './ranks'
import { COLUMNS_AT_ONCE, mainProducts, type Screen } from './screen'
import type { Shortlist } from './shortlist'

/** The functions, of members and outside columns alike, whose overlap the screen allows for. */
const OVERLAP_DEPTH = 2
const MOST_OVERLAPPING = 256
/** Fixed point measures a tolerance to about this, so it is given the benefit of the doubt. */
const ROUNDING = 0.002
const LEAST_TOLERANCE = 1e-4

/**
 * For the first functions of each column, the share that the members leave unexplained where it is
 * observed. A column that resembles them has small raw coefficients, however much it would add.
 */
function tolerancesOf(
  screen: Screen,
  members: readonly number[],
  columns: readonly number[],
): number[][] {
  const { space, rowCount } = screen
  const known = members
    .flatMap((j) => screen.functions(j, OVERLAP_DEPTH, 2))
    .slice(-MOST_OVERLAPPING)
  const gram = fixedProduct(space, known, known).sums
  const { factor, kept } = factorIndependent(
    known.length,
    (i, j) => gram.column(j)[i],
    ROUNDING * rowCount,
  )
  const functions = columns.map((column) => screen.functions(column, OVERLAP_DEPTH, 3))
  const { values, stride } = fixedProduct(space, known, functions.flat()).sums
  const products = kept.map(() => Number.NaN)
  let top = 0
  return functions.map((each, j) =>
    each.map(() => {
      const observed = rowCount - screen.bases[columns[j]].counts[MISSING]
      for (let i = 0; i < kept.length; i++) products[i] = values[top + kept[i]]
      top += stride
      return Math.max(1 - factor.energy(products) / observed - ROUNDING, LEAST_TOLERANCE)
    }),
  )
}

/** Offers each column's blocks of main effects. */
export function screenMains(
  screen: Screen,
  { members, scores }: Fit,
  family: Family,
  columns: readonly number[],
  list: Shortlist,
): void {
  const energies = new Float64Array(scores.length)
  const offer = (column: number, tolerances: readonly number[]) => {
    const basis = screen.bases[column]
    const deepest = widthOf(basis, depthOf(family), 1)
    const products = scores.map((score) => mainProducts(basis, score, deepest))
    energies.fill(0)
    for (let kind = 0, k = 0; k < deepest; kind++) {
      const width = widthOf(basis, family.kinds[kind].depth, 1)
      for (; k < width; k++) {
        const square = screen.rowCount * (k < tolerances.length ? tolerances[k] : 1)
        for (let r = 0; r < scores.length; r++) energies[r] += products[r][k] ** 2 / square
      }
      list.offer([], column, kind, width, energies)
    }
  }
  for (let start = 0; start < columns.length; start += COLUMNS_AT_ONCE) {
    const some = columns.slice(start, start + COLUMNS_AT_ONCE)
    const tolerances = screen.space.scoped(() => tolerancesOf(screen, members, some))
    for (const [j, column] of some.entries()) offer(column, tolerances[j])
  }
}
