import type { Vector } from '@vs/kernels'

/** The predictors, wherever they are stored. The solver copies only the columns that it works on. */
export interface Design {
  readonly rows: number
  readonly columns: number
  /** Variable g owns the columns from `starts[g]` up to `starts[g + 1]`. */
  readonly starts: ArrayLike<number>
  /** v, one for each variable. 0 leaves it unpenalised. */
  readonly factors: ArrayLike<number>
  readonly intercept: boolean
  read(column: number, out: Vector): void
}

export const widthOf = ({ starts }: Design, variable: number) =>
  starts[variable + 1] - starts[variable]
