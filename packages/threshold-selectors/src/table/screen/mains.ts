import { fixedProduct } from '@vs/kernels'
import type { Fit } from '../fit/fit'
import type { Trends } from '../fit/trends'
import { factorIndependent } from '../independent'
import { TREND, widthOf } from '../problem/basis'
import { MISSING } from '../problem/ranks'
import { depthOf } from './kinds'
import { mainScores } from './scores'
import { COLUMNS_AT_ONCE, type Screen } from './screen'
import type { Scan, Shortlist } from './shortlist'

/** A column whose trend keeps this share of the usual tolerance is taken to be unrelated to the members. */
const UNRELATED = 0.9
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

/** The share of a trend that the fit leaves unexplained, on the rows where the column is observed. */
function observedTolerance(screen: Screen, trends: Trends, column: number): number {
  const tolerance = trends.tolerance(column)
  const missing = screen.bases[column].counts[MISSING]
  if (missing === 0) return tolerance
  return Math.max(1 - (1 - tolerance) / (1 - missing / screen.rowCount), LEAST_TOLERANCE)
}

/** Offers each column's blocks of main effects. */
export function screenMains(
  screen: Screen,
  fit: Fit,
  trends: Trends,
  scan: Scan,
  columns: readonly number[],
  list: Shortlist,
): void {
  const { kinds } = scan.family
  const { terms, members } = fit
  const { rowCount, bases } = screen
  const scores = mainScores(fit).map((score) => screen.space.copy(score))
  const energies = new Float64Array(scores.length)
  // For each number of functions, their energy against each response.
  const totals: Float64Array[] = []
  const isOfTrends = kinds[0].depth === TREND

  const usual = fit.freedom / rowCount
  const related = columns.filter(
    (j) =>
      members.length > 0 &&
      (!isOfTrends || bases[j].categorical) &&
      trends.tolerance(j) < UNRELATED * usual,
  )
  const measured = new Map<number, number[]>()
  for (let start = 0; start < related.length; start += COLUMNS_AT_ONCE) {
    const some = related.slice(start, start + COLUMNS_AT_ONCE)
    const tolerances = screen.space.scoped(() => tolerancesOf(screen, members, some))
    for (const [k, column] of some.entries()) measured.set(column, tolerances[k])
  }

  for (const column of columns) {
    const basis = bases[column]
    if (isOfTrends && widthOf(basis, TREND, 1) === 1) {
      const correction = trends.tolerance(column) / observedTolerance(screen, trends, column)
      for (let r = 0; r < scores.length; r++)
        energies[r] = trends.energy(column, r) * correction || 0
      list.offer([], column, 0, 1, energies)
      continue
    }
    // Such a column's trend says all that it can.
    if (!isOfTrends && !terms.hasRaw(column)) continue
    const deepest = widthOf(basis, depthOf(scan.family), 1)
    const tolerances = measured.get(column)
    while (totals.length < deepest) totals.push(energies.slice())
    for (let r = 0; r < scores.length; r++) {
      const products = screen.mainProducts(column, scores[r], deepest)
      for (let k = 0, total = 0; k < deepest; k++) {
        const tolerance =
          tolerances && k < tolerances.length ? Math.min(tolerances[k], usual) : usual
        total += products[k] ** 2 / (rowCount * tolerance * terms.meanSquare(column, k))
        totals[k][r] = total
      }
    }
    for (let kind = 0, width = 0; width < deepest; kind++) {
      width = widthOf(basis, kinds[kind].depth, 1)
      list.offer([], column, kind, width, totals[width - 1])
    }
  }
}
