import type { Vector } from '@vs/kernels'

/** The predictors, wherever they are stored. The solver copies only the columns that it works on. */
export interface Design {
  readonly rows: number
  readonly columns: number
  /** Variable g owns the columns from `starts[g]` up to `starts[g + 1]`. */
  readonly starts: Int32Array
  /** v, one for each variable. 0 leaves it unpenalised. */
  readonly factors: Float64Array
  readonly intercept: boolean
  /** Fills `out` from one column, starting at `firstRow`. */
  read(column: number, out: Vector, firstRow: number): void
}

export const widthOf = ({ starts }: Pick<Design, 'starts'>, variable: number) =>
  starts[variable + 1] - starts[variable]

/** `count` values from `first` on, with no new view where that is all of them. */
export const rowsOf = (values: Float64Array, first: number, count: number) =>
  count === values.length ? values : values.subarray(first, first + count)
