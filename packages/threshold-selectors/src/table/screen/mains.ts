import { MISSING } from '@vs/kernels'
import type { Fit } from '../fit/fit'
import type { Trends } from '../fit/trends'
import { factorIndependent } from '../independent'
import { TREND, widthOf } from '../problem/basis'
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
/** So is what gaps do to a column, by this many standard errors. */
const DOUBT = 2

/** The tolerance where a column is observed, at its lowest, given the share explained on all the rows. */
function observedTolerance({ bases, rowCount }: Screen, column: number, explained: number): number {
  const missing = bases[column].counts[MISSING]
  const observed = rowCount - missing
  const error = Math.sqrt(missing / (rowCount * observed))
  return Math.max(1 - ((explained * rowCount) / observed) * (1 + DOUBT * error), LEAST_TOLERANCE)
}

/**
 * For the first functions of each column, the share that the members leave unexplained where it is
 * observed. A column that resembles them has small raw coefficients, however much it would add.
 */
function tolerancesOf(
  screen: Screen,
  members: readonly number[],
  columns: readonly number[],
): number[][] {
  const { rowCount } = screen
  const known = members
    .flatMap((j) => screen.functions(j, OVERLAP_DEPTH, 2))
    .slice(-MOST_OVERLAPPING)
  const gram = screen.algebra.cross(known, known).sums
  const { factor, kept } = factorIndependent(
    known.length,
    (i, j) => gram.column(j)[i],
    ROUNDING * rowCount,
  )
  const functions = columns.map((column) => screen.functions(column, OVERLAP_DEPTH, 3))
  const { values, stride } = screen.algebra.cross(known, functions.flat()).sums
  const products = kept.map(() => Number.NaN)
  let top = 0
  return functions.map((each, j) =>
    each.map(() => {
      for (let i = 0; i < kept.length; i++) products[i] = values[top + kept[i]]
      top += stride
      return observedTolerance(screen, columns[j], factor.energy(products) / rowCount + ROUNDING)
    }),
  )
}

/**
 * About the t² of a trend where its column is observed. The zeros in its gaps pass for variation
 * that the members cannot predict, and add noise to its product with the scores.
 */
function trendEnergy(screen: Screen, trends: Trends, column: number, response: number): number {
  const energy = trends.energy(column, response)
  const missing = screen.bases[column].counts[MISSING]
  if (missing === 0) return energy
  const tolerance = trends.tolerance(column)
  const observed = observedTolerance(screen, column, 1 - tolerance)
  const noise = Math.sqrt(Math.max(tolerance - observed, 0))
  return (Math.sqrt(energy * tolerance) + DOUBT * noise) ** 2 / observed || 0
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
      for (let r = 0; r < scores.length; r++) energies[r] = trendEnergy(screen, trends, column, r)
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
