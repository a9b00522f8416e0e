import type { Design } from '@vs/design'

/** For each column, the least and the greatest coefficient allowed. They enclose 0. */
export interface Bounds {
  readonly lower: Float64Array
  readonly upper: Float64Array
}

/** A Design whose columns are grouped into the variables that a penalty acts on. */
export interface GroupedDesign extends Design {
  /** Variable g owns the columns from `starts[g]` up to `starts[g + 1]`. */
  readonly starts: Int32Array
  /** v, one for each variable. 0 leaves it unpenalised. */
  readonly factors: Float64Array
  readonly intercept: boolean
  readonly bounds?: Bounds
}

export const widthOf = ({ starts }: Pick<GroupedDesign, 'starts'>, variable: number) =>
  starts[variable + 1] - starts[variable]

/** `count` values from `first` on, with no new view where that is all of them. */
export const rowsOf = (values: Float64Array, first: number, count: number) =>
  count === values.length ? values : values.subarray(first, first + count)
