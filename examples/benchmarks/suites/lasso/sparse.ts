import { createRandom, type Dataset, datasetOf } from '@vs/core'
import { drawResponse } from './glm'

export interface SparseShape {
  readonly rows: number
  readonly columns: number
  readonly entries: number
  /** Column j's share of the entries falls as j to this power: 0 is even, and near 1 is like words. */
  readonly skew: number
}

const EFFECTS = 1000

/** Two classes whose log odds, of deviation 2, depend on the first thousand sparse columns. */
export function simulateSparse({ rows: rowCount, columns, entries, skew }: SparseShape): Dataset {
  const random = createRandom(1, 'sparse', rowCount, columns)
  const shares = new Float64Array(columns).map((_, j) => (j + 10) ** -skew)
  const total = shares.reduce((a, b) => a + b)
  const starts = new Int32Array(columns + 1)
  const rows = new Int32Array(Math.ceil(1.02 * entries) + 1000)
  const values = new Float64Array(rows.length)
  const eta = new Float64Array(rowCount)
  let end = 0
  for (let j = 0; j < columns; starts[++j] = end) {
    const density = Math.min(0.5, (entries * shares[j]) / total / rowCount)
    const effect = j < EFFECTS ? random.normal() : 0
    const skip = () => Math.floor(Math.log(random.uniform()) / Math.log1p(-density))
    for (let row = skip(); row < rowCount; row += 1 + skip()) {
      rows[end] = row
      values[end] = 0.5 + random.uniform()
      eta[row] += effect * values[end++]
    }
  }
  const mean = eta.reduce((a, b) => a + b) / rowCount
  const deviation = Math.sqrt(eta.reduce((sum, each) => sum + (each - mean) ** 2, 0) / rowCount)
  const { y } = drawResponse(
    'binomial',
    [eta.map((each) => (2 * (each - mean)) / deviation)],
    random,
  )
  return datasetOf({
    x: { rowCount, starts, rows: rows.subarray(0, end), values: values.subarray(0, end) },
    y,
  })
}
