import type { Column } from '@vs/core'
import type { Problem } from './problem'

/** While choosing, a few very heavy rows are lightened, to no less than so many times the median. */
const HEAVIEST = 5
const MOST_LIGHTENED = 10
/** With this share of distinct rows differing in x alone, or in y alone, chance makes no repeats. */
const CONTINUOUS = 0.8

/** What a table is worth to a Criterion. */
export interface Evidence {
  /** n */
  readonly rows: number
  /** Of the refits that it compares. */
  readonly weights?: Float64Array
}

/** One number for each row, equal where the rows agree in all these columns. */
function keysOf(columns: readonly Column[], spreadOf: (place: number) => number, first: number) {
  const keys = new Float64Array(columns[0].values.length)
  for (const [j, { values }] of columns.entries()) {
    const factor = Math.sqrt(first + j + Math.PI) / (spreadOf(j) || 1)
    for (let row = 0; row < keys.length; row++) keys[row] += factor * (values[row] - values[0])
  }
  return keys
}

function countDistinct(keys: Float64Array): number {
  const sorted = keys.toSorted()
  let count = 0
  for (let i = 0; i < sorted.length; i++) if (sorted[i] !== sorted[i - 1]) count++
  return count
}

/**
 * Copies of a row of continuous data, or a weight on it, add no evidence, and taken at face value
 * pay for false predictors. Such rows are worth Kish's effective size, (Σ w)² / Σ w² over the
 * distinct ones. Rows of discrete data do repeat by chance, and keep their counts.
 */
export function weighEvidence({ data, encoding, responseSpreads }: Problem): Evidence {
  const { rowCount, responses, predictors, weights } = data
  const yKeys = keysOf(responses, (m) => responseSpreads[m], 0)
  const distinctY = countDistinct(yKeys)
  if (!weights && distinctY === rowCount) return { rows: rowCount }

  const xKeys = keysOf(
    predictors,
    (j) => encoding.terms[encoding.starts[j]].spread,
    responses.length,
  )
  const keys = xKeys.map((key, row) => key + yKeys[row])
  const distinct = countDistinct(keys)
  if (!weights && distinct === rowCount) return { rows: rowCount }
  const given = weights ?? new Float64Array(rowCount).fill(1)
  if (Math.max(countDistinct(xKeys), distinctY) < CONTINUOUS * distinct) {
    const count = given.reduce((sum, weight) => sum + weight)
    return { rows: Math.max(rowCount, count), weights }
  }

  const totals = new Map<number, number>()
  for (const [row, key] of keys.entries()) totals.set(key, (totals.get(key) ?? 0) + given[row])
  const bulks = Float64Array.from(totals.values()).sort()
  const cap = Math.max(HEAVIEST * bulks[distinct >> 1], bulks[distinct - MOST_LIGHTENED - 1] ?? 0)
  const shares = bulks.map((bulk) => Math.min(1, bulk / cap))
  const total = shares.reduce((sum, share) => sum + share)
  return {
    rows: total ** 2 / shares.reduce((sum, share) => sum + share ** 2, 0),
    weights: given.map((weight, row) => weight / Math.max(cap, totals.get(keys[row]) ?? 0)),
  }
}
