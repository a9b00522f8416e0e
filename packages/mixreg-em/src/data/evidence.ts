import { sum } from '../numbers'
import { type Term, termValue } from './study'

/** While choosing a model, no row counts more than this many times the typical row. */
const HEAVIEST = 5
/** With this share of distinct rows differing in x alone, or in y alone, chance makes no repeats. */
const CONTINUOUS = 0.8

/** One number for each row, equal where the rows agree in all these columns. */
function keysOf(terms: readonly Term[], rowCount: number, firstFactor: number): Float64Array {
  const keys = new Float64Array(rowCount)
  for (const [j, term] of terms.entries()) {
    const factor = Math.sqrt(firstFactor + j + Math.PI) / term.scale
    for (let row = 0; row < rowCount; row++)
      keys[row] += factor * (termValue(term, row) - term.centre)
  }
  return keys
}

function countDistinct(keys: Float64Array): number {
  const sorted = keys.toSorted()
  let count = 0
  for (let i = 0; i < sorted.length; i++) if (sorted[i] !== sorted[i - 1]) count++
  return count
}

/** Weights, and for each row the total weight of it and its copies. */
export interface Weighting {
  readonly weights: Float64Array
  readonly bulks?: Float64Array
}

/** Scales weights to add up to Kish's effective size, (Σ w)² / Σ w² over the distinct rows. */
function effective(weights: Float64Array, bulks: Float64Array): Weighting {
  const factor = sum(weights) / sum(weights.map((weight, row) => weight * bulks[row]))
  return {
    weights: weights.map((each) => each * factor),
    bulks: bulks.map((each) => each * factor),
  }
}

/**
 * Copies of a row of continuous data, or a weight on it, say how much it should count but add no
 * evidence: taken at face value they pay for false predictors, and for groups of their own. Rows of
 * discrete data do repeat by chance, and keep their counts.
 */
export function weighEvidence(given: Float64Array, x: readonly Term[], y: readonly Term[]) {
  const [xKeys, yKeys] = [keysOf(x, given.length, y.length), keysOf(y, given.length, 0)]
  const keys = xKeys.map((key, row) => key + yKeys[row])
  const distinct = countDistinct(keys)
  const isPlain = distinct === given.length && given.every((weight) => weight === 1)
  if (isPlain || Math.max(countDistinct(xKeys), countDistinct(yKeys)) < CONTINUOUS * distinct) {
    const weighting: Weighting = { weights: given }
    return { choosing: weighting, estimating: weighting }
  }
  const totals = new Map<number, number>()
  for (const [row, key] of keys.entries()) totals.set(key, (totals.get(key) ?? 0) + given[row])
  const bulks = keys.map((key) => totals.get(key) ?? 0)
  const cap = HEAVIEST * Float64Array.from(totals.values()).sort()[distinct >> 1]
  const capped = given.map((weight, row) => weight * Math.min(1, cap / bulks[row]))
  const choosing = effective(
    capped,
    bulks.map((bulk) => Math.min(bulk, cap)),
  )
  if (bulks.every((bulk) => bulk <= cap)) return { choosing, estimating: choosing }
  const factor = sum(choosing.weights) / sum(given)
  return { choosing, estimating: { ...choosing, weights: given.map((weight) => weight * factor) } }
}
