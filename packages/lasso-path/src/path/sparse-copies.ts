import type { SparseColumns } from '@vs/core'

/** Columns are copies if their entries are in proportion to within this share. */
const CLOSE = 1e-12

function areCopies({ starts, rows, values }: SparseColumns, a: number, b: number): boolean {
  const count = starts[a + 1] - starts[a]
  if (count !== starts[b + 1] - starts[b]) return false
  const ratio = values[starts[a]] / values[starts[b]]
  for (let i = starts[a], j = starts[b]; i < starts[a + 1]; i++, j++) {
    const isSame = Math.abs(values[i] - ratio * values[j]) <= CLOSE * Math.abs(values[i])
    if (rows[i] !== rows[j] || !isSame) return false
  }
  return true
}

/** A hash of a column's rows and, roughly, of its proportions. */
function hashOf({ starts, rows, values }: SparseColumns, j: number): number {
  let hash = Math.round(Math.E * 1e3 * (values[starts[j + 1] - 1] / values[starts[j]])) | 0
  for (let entry = starts[j]; entry < starts[j + 1]; entry++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ rows[entry], 0x2c1b3c6d) + 1
  return (hash ^ (hash >>> 16)) >>> 0
}

/** The eligible columns that are multiples of another, whose name comes earlier. */
export function findSparseCopies(sparse: SparseColumns, isEligible: (j: number) => boolean) {
  const { names } = sparse
  const table = new Int32Array(2 * names.length + 1).fill(-1)
  const copies: number[] = []
  for (let j = 0; j < names.length; j++) {
    if (!isEligible(j)) continue
    let cell = hashOf(sparse, j) % table.length
    while (table[cell] >= 0 && !areCopies(sparse, table[cell], j)) cell = (cell + 1) % table.length
    const other = table[cell]
    if (other < 0 || names[j] < names[other]) table[cell] = j
    if (other >= 0) copies.push(table[cell] === j ? other : j)
  }
  return copies
}
