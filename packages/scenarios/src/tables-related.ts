import type { Column, Random } from '@vs/core'
import type { DrawColumns } from './tables-columns'

/** How the rows of a table hang together. */
export interface Relation {
  /** The column that says so. It is set aside, as a reader of files would do, and given no role. */
  identifier(rows: number): Column
  /** Values that are related in that way. */
  draw(rows: number, random: Random): Float64Array
}

/** Subjects of `size` rows each, whose values have this intraclass correlation. */
export const subjects = (size: number, correlation: number): Relation => ({
  identifier: (rows) => ({
    name: 'patient_id',
    values: new Float64Array(rows).map((_, row) => 1 + Math.floor(row / size)),
  }),
  draw(rows, random) {
    const shared = Array.from({ length: Math.ceil(rows / size) }, () => random.normal())
    const [between, within] = [Math.sqrt(correlation), Math.sqrt(1 - correlation)]
    return new Float64Array(rows).map(
      (_, row) => between * shared[Math.floor(row / size)] + within * random.normal(),
    )
  },
})

/** Daily values with this autocorrelation and standard normal innovations, seen through some noise. */
export const series = (correlation: number, noise = 0): Relation => ({
  identifier: (rows) => ({
    name: 'date',
    values: new Float64Array(rows).map((_, day) => 20_089 + day),
    isDate: true,
  }),
  draw(rows, random) {
    let state = 0
    return new Float64Array(rows).map(() => {
      state = correlation * state + random.normal()
      return state + noise * random.normal()
    })
  },
})

/** Columns that are independent of each other, drawn by each relation in turn. */
export const relatedColumns =
  (...relations: Relation[]): DrawColumns =>
  (rows, count, random) =>
    Array.from({ length: count }, (_, j) => ({
      values: relations[j % relations.length].draw(rows, random),
    }))
