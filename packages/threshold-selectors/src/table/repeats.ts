import type { Column, Dataset } from '@vs/core'

/** A column is continuous if it takes more values than this, and than half the distinct rows. */
const FEW_VALUES = 10
/** Above this share of rows with another's predictors but their own response, repeats are chance. */
const MOST_REPLICATES = 0.05
const ODD_MULTIPLIER = 0x2c1b3c6d

function mixInto(hashes: Int32Array, values: Float64Array): void {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length)
  for (let row = 0; row < values.length; row++) {
    const bits = values[row] ? words[2 * row] ^ words[2 * row + 1] : 0
    const mixed = Math.imul(hashes[row] ^ bits, ODD_MULTIPLIER) + 1
    hashes[row] = mixed ^ (mixed >>> 15)
  }
}

/** The first of each set of `rows` that agree in every column. */
function distinctRows(columns: readonly Column[], rows: Int32Array, rowCount: number): Int32Array {
  const hashes = new Int32Array(rowCount)
  for (const { values } of columns) mixInto(hashes, values)
  const agree = (a: number, b: number) =>
    columns.every(({ values }) => values[a] === values[b] || Object.is(values[a], values[b]))
  const firsts = new Map<number, number>()
  return rows.filter((row) => {
    for (let key = hashes[row]; ; key++) {
      const first = firsts.get(key)
      if (first === undefined) return firsts.set(key, row)
      if (agree(first, row)) return false
    }
  })
}

/**
 * The rows that are not copies of earlier ones. A copy would count as fresh evidence for every
 * column at once. In a coarse table, though, rows agree by chance, and all of them stay.
 */
export function withoutRepeats(
  { predictors, responses, rowCount }: Dataset,
  rows: Int32Array,
): Int32Array {
  const columns = [...responses, ...predictors]
  const distinct = distinctRows(columns, rows, rowCount)
  if (distinct.length === rows.length) return rows
  const isContinuous = ({ values }: Column) =>
    new Set(Array.from(distinct, (row) => values[row])).size >
    Math.max(FEW_VALUES, distinct.length / 2)
  const replicates = 1 - distinctRows(predictors, distinct, rowCount).length / distinct.length
  return replicates <= MOST_REPLICATES && columns.some(isContinuous) ? distinct : rows
}
