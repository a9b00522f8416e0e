import { type Dataset, InputError } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { formatCount } from '@vs/core/text'
import { findCopies } from './copies'

/** A few very heavy rows are lightened, to no less than so many times the median. */
const HEAVIEST = 5
const MOST_LIGHTENED = 10
/** Undeclared weights are refused if their two readings give sizes this many times apart. */
const AMBIGUOUS = 10

/** What the rows are worth in choosing a model. */
export interface EffectiveSample {
  /** n: Kish's effective size, (Σ w)² / Σ w² over the independent units. */
  readonly size: number
  /** They add up to `size`. Absent if every row counts once. */
  readonly weights?: Float64Array
  /** For each row, the weight of the unit that it is part of: itself and its copies. */
  readonly unitWeights?: Float64Array
  /** Whether a few rows were lightened. If not, the weights are proportional to those given. */
  readonly isCapped: boolean
}

/**
 * A row and its copies make one unit. A row that could recur by chance is `weight` units of 1 if
 * the weights are counts, and otherwise one unit.
 */
function kish(given: Float64Array, copies: Int32Array, areCounts: boolean): EffectiveSample {
  const totals = new Float64Array(given.length)
  const unitOf = (row: number) => (copies[row] < 0 ? row : copies[row])
  for (let row = 0; row < given.length; row++) totals[unitOf(row)] += given[row]
  const units = given.map((_, row) => (areCounts && copies[row] < 0 ? 1 : totals[unitOf(row)]))
  const sorted = units.filter((_, row) => unitOf(row) === row).sort()
  const cap = Math.max(HEAVIEST * sorted[sorted.length >> 1], sorted.at(-1 - MOST_LIGHTENED) ?? 0)
  const shares = given.map((weight, row) => weight / Math.max(cap, units[row]))
  const unitShares = units.map((unit) => Math.min(1, unit / cap))
  const factor = sum(shares) / sum(shares.map((share, row) => share * unitShares[row]))
  return {
    size: factor * sum(shares),
    weights: shares.map((share) => factor * share),
    unitWeights: unitShares.map((share) => factor * share),
    isCapped: sorted[sorted.length - 1] > cap,
  }
}

/**
 * Copies of a row that could not recur by chance, like a sampling weight, say how much it should
 * count but add no evidence: at face value they would pay for false predictors, and for groups.
 */
export function effectiveSample(data: Dataset): EffectiveSample {
  const { rowCount, weights, weightKind } = data
  const copies = findCopies(data)
  if (!copies || (!weights && copies.every((first, row) => first < 0 || first === row))) {
    return { size: rowCount, isCapped: false }
  }
  const given = weights ?? new Float64Array(rowCount).fill(1)
  if (weightKind) return kish(given, copies, weightKind === 'counts')
  const sampled = kish(given, copies, false)
  if (!given.every(Number.isInteger)) return sampled
  const counted = kish(given, copies, true)
  if (counted.size < AMBIGUOUS * sampled.size) return counted
  const [many, few] = [counted, sampled].map(({ size }) => formatCount(Math.round(size)))
  throw new InputError(
    `Are the weights counts of rows, or sampling weights? As counts the table is worth ${many} rows, and otherwise ${few}. Set the weight kind (--weight-kind, weightKind) to counts or sampling.`,
  )
}
