declare const inWorkspace: unique symbol

/** Numbers in a Workspace's memory: the only arrays that the kernels can read. */
export type Vector = Float64Array & { readonly [inWorkspace]: true }

/** Whole numbers in a Workspace's memory. */
export type Indices = Int32Array & { readonly [inWorkspace]: true }

/** The room that `length` numbers take: kernels work on pairs. */
export const paddedLength = (length: number) => length + (length % 2)

/** A view of entries `start` to `end` − 1. */
export const sliceOf = (vector: Vector, start: number, end: number) =>
  vector.subarray(start, end) as Vector

/** A column-major matrix in a Workspace. Entry (i, j) is `values[j * stride + i]`. */
export class Matrix {
  /** The rows, plus one row of padding if they are odd. Padding must stay zero. */
  readonly stride: number
  private readonly views: (Vector | undefined)[]

  constructor(
    readonly values: Vector,
    readonly rows: number,
    readonly columns: number,
  ) {
    this.stride = paddedLength(rows)
    this.views = new Array(columns)
  }

  /** A view, made once, so that it is cheap to ask for in a loop. */
  column(j: number): Vector {
    this.views[j] ??= sliceOf(this.values, j * this.stride, j * this.stride + this.rows)
    return this.views[j]
  }

  /** A view of columns `start` to `end` − 1. */
  slice(start: number, end: number): Matrix {
    const values = sliceOf(this.values, start * this.stride, end * this.stride)
    return new Matrix(values, this.rows, end - start)
  }
}
