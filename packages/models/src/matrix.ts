import type { Coefficient } from '@vs/core'
import { Matrix } from 'ml-matrix'

export interface CoefficientMatrix {
  readonly matrix: Matrix
  /** What each row is. */
  readonly terms: readonly string[]
  /** What each column is. */
  readonly equations: readonly Pick<Coefficient, 'response' | 'group'>[]
}

/** A `coefficientTable` with a row for each term and a column for each equation. An absent term has 0. */
export function coefficientMatrix(table: readonly Coefficient[]): CoefficientMatrix {
  const keyOf = ({ response, group }: Coefficient) => JSON.stringify([response, group])
  const placesOf = (keys: string[]) => new Map([...new Set(keys)].map((key, place) => [key, place]))
  const [rows, columns] = [placesOf(table.map(({ term }) => term)), placesOf(table.map(keyOf))]
  const matrix = new Matrix(rows.size, columns.size)
  const equations: Pick<Coefficient, 'response' | 'group'>[] = []
  for (const entry of table) {
    const { response, group, term, estimate } = entry
    const column = columns.get(keyOf(entry)) as number
    equations[column] = { response, ...(group !== undefined && { group }) }
    matrix.set(rows.get(term) as number, column, estimate)
  }
  return { matrix, terms: [...rows.keys()], equations }
}
