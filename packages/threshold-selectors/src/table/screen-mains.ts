import { fixedProduct } from '@vs/kernels'
import { widthOf } from './basis'
import { Cholesky } from './cholesky'
import { depthOf, type Family } from './families'
import type { Fit } from './fit'
import { mainProducts, type Screen } from './screen'
import type { Shortlist } from './shortlist'

/** The functions, of members and outside columns alike, whose overlap the screen allows for. */
const OVERLAP_DEPTH = 2
const MOST_OVERLAPPING = 256
/** Fixed point measures a tolerance to about this, so it is given the benefit of the doubt. */
const ROUNDING = 0.002
const LEAST_TOLERANCE = 1e-4

/**
 * Finds, for the first functions of a column, the share of each that the members leave unexplained.
 * A column that resembles the members has small raw coefficients however much it would add.
 */
function tolerancesGiven(screen: Screen, members: readonly number[]) {
  const { space, rowCount } = screen
  const firstFunctions = (column: number) => screen.functions(column, OVERLAP_DEPTH, 3)
  const known = members
    .flatMap((j) => screen.functions(j, OVERLAP_DEPTH, 2))
    .slice(-MOST_OVERLAPPING)
  const { sums: gram } = fixedProduct(space, known, known)
  const { factor, kept } = Cholesky.of(
    known.length,
    (i, j) => gram.column(j)[i],
    ROUNDING * rowCount,
  )
  const spanning = kept.map((i) => known[i])
  return (column: number): number[] =>
    space.scoped(() => {
      const functions = firstFunctions(column)
      const { values, stride } = fixedProduct(space, spanning, functions).sums
      return functions.map((_, k) => {
        const explained = factor.energy(kept.map((_, i) => values[k * stride + i])) / rowCount
        return Math.max(1 - explained - ROUNDING, LEAST_TOLERANCE)
      })
    })
}

/** Offers each column's blocks of main effects. */
export function screenMains(
  screen: Screen,
  { members, scores }: Fit,
  family: Family,
  columns: readonly number[],
  list: Shortlist,
): void {
  const tolerancesOf = tolerancesGiven(screen, members)
  const energies = new Float64Array(scores.length)
  for (const column of columns) {
    const basis = screen.bases[column]
    const tolerances = members.length > 0 ? tolerancesOf(column) : []
    const deepest = widthOf(basis, depthOf(family), 1)
    const products = scores.map((score) => mainProducts(basis, score, deepest))
    energies.fill(0)
    let k = 0
    family.kinds.forEach(({ depth }, kind) => {
      const width = widthOf(basis, depth, 1)
      if (width === k) return
      for (; k < width; k++) {
        const square = screen.rowCount * (tolerances[k] ?? 1)
        for (let r = 0; r < scores.length; r++) energies[r] += products[r][k] ** 2 / square
      }
      list.offer([], column, kind, width, energies)
    })
  }
}
