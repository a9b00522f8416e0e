import type { Dataset } from './dataset'
import type { Column } from './table'

/** A few very heavy rows are lightened, to no less than so many times the median. */
const HEAVIEST = 5
const MOST_LIGHTENED = 10
/** With this share of distinct rows differing in x alone, or in y alone, chance makes no repeats. */
const CONTINUOUS = 0.8
const ODD_MULTIPLIER = 0x2c1b3c6d

function mixInto(hashes: Int32Array, values: Float64Array): void {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length)
  for (let row = 0; row < values.length; row++) {
    const bits = values[row] ? words[2 * row] ^ words[2 * row + 1] : 0
    const mixed = Math.imul(hashes[row] ^ bits, ODD_MULTIPLIER) + 1
    hashes[row] = mixed ^ (mixed >>> 15)
  }
}

/** For each of `rows`, the first of them that agrees with it in every column. */
export function firstEqualRows(columns: readonly Column[], rows: Int32Array): Int32Array {
  const hashes = new Int32Array(columns[0]?.values.length ?? 0)
  for (const { values } of columns) mixInto(hashes, values)
  const agree = (a: number, b: number) =>
    hashes[a] === hashes[b] &&
    columns.every(({ values }) => values[a] === values[b] || Object.is(values[a], values[b]))
  const slots = new Int32Array(2 * rows.length + 1).fill(-1)
  return rows.map((row) => {
    let slot = (hashes[row] >>> 0) % slots.length
    while (slots[slot] >= 0 && !agree(slots[slot], row)) slot = (slot + 1) % slots.length
    if (slots[slot] < 0) slots[slot] = row
    return slots[slot]
  })
}

/** What the rows are worth in choosing a model. */
export interface EvidenceWeights {
  /** They add up to `rows`. */
  readonly weights: Float64Array
  /** For each row, the weight of it and its copies together. */
  readonly bulks: Float64Array
  /** n: Kish's effective size, (Σ w)² / Σ w² over the distinct rows. */
  readonly rows: number
  /** Whether a few rows were lightened. If not, the weights are proportional to those given. */
  readonly isCapped: boolean
}

/**
 * Whether weights on discrete rows are the counts of a frequency table, and not those of a survey.
 * Such a table lists each row once, and either has rows that were seen once or has most of its cells.
 */
function areCounts(weights: Float64Array, distinct: number, cells: number): boolean {
  const isTable = distinct === weights.length && (weights.includes(1) || 2 * distinct >= cells)
  return isTable && weights.every(Number.isInteger)
}

/**
 * Copies of a row of continuous data, or a weight on a row, say how much it should count but add no
 * evidence: at face value they pay for false predictors, and for groups of their own. Returns nothing
 * where face value is right: for distinct unweighted rows, and for discrete data, which repeat by
 * chance, unless their weights are not counts.
 */
export function weighEvidence(data: Dataset): EvidenceWeights | undefined {
  const { rowCount, responses, predictors, weights } = data
  const all = new Int32Array(rowCount).map((_, row) => row)
  const countOf = (firsts: Int32Array) =>
    firsts.reduce((count, first, row) => count + Number(first === row), 0)
  const distinctY = countOf(firstEqualRows(responses, all))
  if (!weights && distinctY === rowCount) return undefined
  const firsts = distinctY === rowCount ? all : firstEqualRows([...responses, ...predictors], all)
  const distinct = countOf(firsts)
  if (!weights && distinct === rowCount) return undefined
  const least = CONTINUOUS * distinct
  const distinctX = distinctY < least ? countOf(firstEqualRows(predictors, all)) : distinct
  if (distinctX >= least) return kishWeights(weights, firsts)
  const isFaceValue = !weights || areCounts(weights, distinct, distinctX * distinctY)
  return isFaceValue ? undefined : kishWeights(weights, all)
}

/** @param firsts For each row, the first of those that count as one with it. */
function kishWeights(weights: Float64Array | undefined, firsts: Int32Array): EvidenceWeights {
  const rowCount = firsts.length
  const given = weights ?? new Float64Array(rowCount).fill(1)
  const totals = new Float64Array(rowCount)
  for (let row = 0; row < rowCount; row++) totals[firsts[row]] += given[row]
  const sorted = totals.filter((_, row) => firsts[row] === row).sort()
  const distinct = sorted.length
  const cap = Math.max(HEAVIEST * sorted[distinct >> 1], sorted[distinct - MOST_LIGHTENED - 1] ?? 0)
  const shares = sorted.map((total) => Math.min(1, total / cap))
  const sum = shares.reduce((total, share) => total + share)
  const factor = sum / shares.reduce((total, share) => total + share ** 2, 0)
  return {
    weights: given.map((weight, row) => (factor * weight) / Math.max(cap, totals[firsts[row]])),
    bulks: given.map((_, row) => factor * Math.min(1, totals[firsts[row]] / cap)),
    rows: factor * sum,
    isCapped: sorted[distinct - 1] > cap,
  }
}
