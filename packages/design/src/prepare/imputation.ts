import type { Column, Imputation, Source } from '@vs/core'
import { allocateColumns, byName } from '@vs/core/columns'
import { Cholesky, clamp, inner, meanOf, range } from '@vs/core/numeric'
import { rowsWhere, type Summary } from './summary'

const MOST_DONORS = 6
const MOST_ROWS = 2000
const FEWEST_ROWS = 100
/** Multiplications, for the correlations of every target with every column. */
const BUDGET = 2e8
/** Rounds in which donors that are missing too are filled in their turn. */
const SWEEPS = 8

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
  const filled = standardised.map((each) =>
    each.includes(Number.NaN) ? each.map((z) => z || 0) : each,
  )
  const cost = 2 * Math.log(pool.length) + Math.log(rows.length)
  for (const [j, { column, summary }] of pool.entries()) {
    if (!imputations.has(column.name)) continue
    const energies = filled.map((other, k) =>
      k === j ? 0 : inner(other, filled[j]) ** 2 / rows.length,
    )
    const best = range(pool.length)
      .filter((k) => energies[k] > cost / 2)
      .sort((a, b) => energies[b] - energies[a])
      .slice(0, MOST_DONORS)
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

/** The columns with their missing numbers filled in and marked, where their Source says how. */
export function impute(columns: readonly Column[], sources: readonly Source[]): Column[] {
  const filled = columns.map((column, j) => {
    const { imputation } = sources[j]
    if (!imputation || !column.values.includes(Number.NaN)) return column
    const values = column.values.map((value) => (Number.isNaN(value) ? imputation.centre : value))
    return { ...column, values, imputed: rowsWhere(column.values, Number.isNaN) }
  })
  const places = new Map(sources.map(({ name }, j) => [name, j]))
  const update = (j: number) => {
    const {
      imputation: { centre = 0, donors = [] } = {},
      range: [least, most] = [-Infinity, Infinity],
    } = sources[j]
    const cells = Array.from(filled[j].imputed ?? [], () => centre)
    for (const { name, slope } of donors) {
      const k = places.get(name) as number
      const origin = sources[k].imputation?.centre ?? 0
      filled[j].imputed?.forEach((row, i) => {
        cells[i] += slope * (filled[k].values[row] - origin)
      })
    }
    return cells.map((cell) => clamp(cell, least, most))
  }
  const moving = range(columns.length).filter(
    (j) => filled[j] !== columns[j] && sources[j].imputation?.donors.length,
  )
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    // All at once, so that the columns' order does not matter.
    const updates = moving.map(update)
    for (const [place, j] of moving.entries()) {
      filled[j].imputed?.forEach((row, i) => {
        filled[j].values[row] = updates[place][i]
      })
    }
  }
  return filled
}
