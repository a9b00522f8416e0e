import type { Column, Dataset } from '@vs/core'
import { firstEqualRows } from '@vs/core/columns'

/** A column is continuous if it takes more values than this, and than half the distinct rows. */
const FEW_VALUES = 10
/** Above this share of rows with another's predictors but their own response, repeats are chance. */
const MOST_REPLICATES = 0.05

/** The first of each set of `rows` that agree in every column. */
function distinctRows(columns: readonly Column[], rows: Int32Array): Int32Array {
  const firsts = firstEqualRows(columns, rows)
  return rows.filter((row, index) => firsts[index] === row)
}

/**
 * The rows that are not copies of earlier ones. A copy would count as fresh evidence for every
 * column at once. In a coarse table, though, rows agree by chance, and all of them stay.
 */
export function withoutRepeats({ predictors, responses }: Dataset, rows: Int32Array): Int32Array {
  const columns = [...responses, ...predictors]
  const distinct = distinctRows(columns, rows)
  if (distinct.length === rows.length) return rows
  const isContinuous = ({ values }: Column) =>
    new Set(Array.from(distinct, (row) => values[row])).size >
    Math.max(FEW_VALUES, distinct.length / 2)
  const replicates = 1 - distinctRows(predictors, distinct).length / distinct.length
  return replicates <= MOST_REPLICATES && columns.some(isContinuous) ? distinct : rows
}
