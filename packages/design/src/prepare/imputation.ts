import type { Column, Imputation } from '@vs/core'
import { allocateColumns, byName } from '@vs/core/columns'
import { Cholesky, clamp, inner, meanOf, range } from '@vs/core/numeric'
import { correlateColumns, paddedLength, withWorkspaces } from '@vs/kernels'
import { rowsWhere, type Summary } from './summary'

const MOST_DONORS = 6
const MOST_ROWS = 2000
const FEWEST_ROWS = 100
/** Multiplications, for the correlations of every target with every column. */
const BUDGET = 2e8

export interface Summarised {
  readonly column: Column
  readonly summary: Summary
}

/** About `count` rows, picked by their standardised contents, so that order and units do not matter. */
function sampleRows(columns: readonly Summarised[], count: number): number[] {
  const { length } = columns[0].column.values
  if (length <= count) return range(length)
  const hashes = new Int32Array(length)
  for (const { column, summary } of columns.slice(0, MOST_DONORS)) {
    for (let row = 0; row < hashes.length; row++) {
      const key = Math.round(
        (1e4 * Math.abs(column.values[row] - summary.mean)) / summary.deviation,
      )
      const mixed = Math.imul(hashes[row] ^ key, 0x2c1b3c6d) + 1
      hashes[row] = Math.imul(mixed ^ (mixed >>> 15), 0x297a2d39)
    }
  }
  const rows: number[] = []
  for (let row = 0; row < length; row++)
    if (hashes[row] >>> 0 < (2 ** 32 * count) / length) rows.push(row)
  return rows.length > count / 2 ? rows : range(length)
}

function centredRows(values: Float64Array, rows: Int32Array): Float64Array {
  const taken = new Float64Array(rows.length)
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]]
  const mean = meanOf(taken)
  for (let i = 0; i < rows.length; i++) taken[i] -= mean
  return taken
}

/** Forward least squares on the rows where all are present, while a donor pays `cost`. */
function regress(target: Float64Array, candidates: readonly Float64Array[], cost: number) {
  const all = [target, ...candidates]
  const gappy = all.filter((each) => each.includes(Number.NaN))
  const rows = rowsWhere(target, (_, row) => !gappy.some((each) => Number.isNaN(each[row])))
  const [y, ...x] = all.map((each) => centredRows(each, rows))
  const factor = new Cholesky()
  const projections: number[] = []
  const total = inner(y, y)
  let left = total
  for (const [k, column] of x.entries()) {
    const coordinates = factor.forward(x.slice(0, k).map((other) => inner(other, column)))
    const remainder = inner(column, column) - inner(coordinates, coordinates)
    const projection = (inner(column, y) - inner(coordinates, projections)) / Math.sqrt(remainder)
    const gain = -(rows.length - k - 2) * Math.log(Math.max(1 - projection ** 2 / left, 1e-12))
    const pays =
      remainder > 1e-8 * rows.length &&
      left > 1e-10 * total &&
      rows.length > 2 * k + 6 &&
      gain > cost
    factor.append(coordinates, pays ? remainder : 0)
    projections.push(pays ? projection : 0)
    if (pays) left -= projection ** 2
  }
  return { slopes: factor.backward(projections), unexplained: Math.max(0, left / total) || 0 }
}

/** For each target, the few columns most correlated with it, of those whose n·r² is above `least`. */
function likeliestDonors(
  standardised: readonly Float64Array[],
  targets: readonly number[],
  least: number,
): [target: number, donors: number[]][] {
  const [rows, count] = [standardised[0].length, standardised.length]
  return withWorkspaces((allocate) => {
    const space = allocate((paddedLength(rows) + 2) * count)
    const [filled, products] = [space.matrix(rows, count), space.vector(count)]
    for (const [j, values] of standardised.entries()) {
      const column = filled.column(j)
      for (let i = 0; i < rows; i++) column[i] = values[i] || 0
    }
    return targets.map((j) => {
      correlateColumns(space, filled, count, filled.column(j), products)
      const related = rowsWhere(
        products,
        (product, k) => k !== j && product * product > least * rows,
      )
      const best = [...related].sort((a, b) => Math.abs(products[b]) - Math.abs(products[a]))
      return [j, best.slice(0, MOST_DONORS)]
    })
  })
}

/** The mean alone. */
export const meanImputation = ({ mean, deviation }: Summary): Imputation => ({
  centre: mean,
  donors: [],
  deviation,
})

/**
 * For each target, its regression on the few columns that predict it. A filled cell is then about
 * E[x | the rest], so that no other column gains by standing in for it.
 */
export function learnImputations(
  targets: readonly Summarised[],
  columns: readonly Summarised[],
): Map<string, Imputation> {
  const imputations = new Map(
    targets.map(({ column, summary }) => [column.name, meanImputation(summary)]),
  )
  if (targets.length === 0) return imputations
  const pool = columns
    .filter(({ summary }) => summary.deviation > 0)
    .sort((a, b) => byName(a.column, b.column))
  const pairs = targets.length * pool.length
  if (pool.length < 2 || pairs * FEWEST_ROWS > 20 * BUDGET) return imputations
  const rows = sampleRows(pool, clamp(BUDGET / pairs, FEWEST_ROWS, MOST_ROWS))
  const standardised = allocateColumns(pool.length, rows.length)
  for (const [j, { column, summary }] of pool.entries()) {
    for (let i = 0; i < rows.length; i++)
      standardised[j][i] = (column.values[rows[i]] - summary.mean) / summary.deviation
  }
  const cost = 2 * Math.log(pool.length) + Math.log(rows.length)
  const wanted = range(pool.length).filter((j) => imputations.has(pool[j].column.name))
  for (const [j, best] of likeliestDonors(standardised, wanted, cost / 2)) {
    const { column, summary } = pool[j]
    if (best.length === 0) continue
    const { slopes, unexplained } = regress(
      standardised[j],
      best.map((k) => standardised[k]),
      cost,
    )
    const donors = best
      .map((k, i) => ({
        name: pool[k].column.name,
        slope: (slopes[i] * summary.deviation) / pool[k].summary.deviation,
      }))
      .filter(({ slope }) => slope !== 0)
    if (donors.length === 0) continue
    imputations.set(column.name, {
      centre: summary.mean,
      donors,
      deviation: summary.deviation * Math.sqrt(unexplained),
    })
  }
  return imputations
}
