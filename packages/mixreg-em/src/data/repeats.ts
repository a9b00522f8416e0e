import type { Column } from '@vs/core'

/** A row is a stray repeat when it occurs more than this many times as often as the typical row. */
const MOST_REPEATS = 5

/** The rows that agree in every column, for each set of two or more. */
function equalRows(columns: readonly Column[], rowCount: number): number[][] {
  let sets = [Array.from({ length: rowCount }, (_, row) => row)]
  for (const { values } of columns) {
    sets = sets.flatMap((rows) => {
      rows.sort((a, b) => values[a] - values[b] || a - b)
      const runs: number[][] = []
      for (let start = 0, end = 1; start < rows.length; start = end++) {
        while (end < rows.length && values[rows[end]] === values[rows[start]]) end++
        if (end - start > 1) runs.push(rows.slice(start, end))
      }
      return runs
    })
  }
  return sets
}

/** A quick test that spares most tables the exact one: equal rows have equal sums. */
function mayRepeat(columns: readonly Column[], rowCount: number): boolean {
  const sums = new Float64Array(rowCount)
  for (const [j, { values }] of columns.entries()) {
    const factor = Math.sqrt(j + Math.PI)
    for (let row = 0; row < rowCount; row++) sums[row] += factor * values[row]
  }
  sums.sort()
  return sums.some((value, row) => value === sums[row + MOST_REPEATS])
}

export interface Repeats {
  /** Each set of identical rows. */
  readonly sets: number[][]
  /** How often the typical row occurs. */
  readonly typical: number
}

/**
 * Rows copied far more often than the others, whose predictors occur nowhere else. Chance does not
 * make these, and at full weight they would pay for a narrow group of their own.
 */
export function findStrayRepeats(
  predictors: readonly Column[],
  responses: readonly Column[],
): Repeats {
  const rowCount = responses[0].values.length
  const columns = [...responses, ...predictors]
  const sets = mayRepeat(columns, rowCount) ? equalRows(columns, rowCount) : []
  const counts = sets.map((rows) => rows.length).sort((a, b) => a - b)
  const singles = rowCount - counts.reduce((total, count) => total + count, 0)
  const typical = counts[Math.floor((counts.length - singles) / 2)] ?? 1
  const frequent = sets.filter((rows) => rows.length > MOST_REPEATS * typical)
  if (frequent.length === 0) return { sets: [], typical }
  const alike = new Map(equalRows(predictors, rowCount).map((rows) => [rows[0], rows.length]))
  return { sets: frequent.filter((rows) => alike.get(rows[0]) === rows.length), typical }
}
