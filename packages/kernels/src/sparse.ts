import { type Indices, paddedLength, type Vector } from './matrix'
import type { Workspace } from './workspace'

type Kernel<Rest extends number[], Result = void> = (
  starts: number,
  rows: number,
  values: number,
  ...rest: Rest
) => Result

interface Kernels {
  sparseDot: Kernel<[j: number, r: number], number>
  sparseAxpy: Kernel<[j: number, scale: number, r: number]>
  sparseCorrelate: Kernel<[columns: number, r: number, wanted: number, out: number]>
  sparseSubtract: Kernel<[columns: number, b: number, r: number]>
}

/** Compressed columns in a Workspace: column j has the entries from `starts[j]` to `starts[j + 1]`. */
export class SparseMatrix {
  readonly starts: Indices
  readonly rows: Indices
  readonly values: Vector
  private readonly kernels: Kernels
  private readonly startsAt: number
  private readonly rowsAt: number
  private readonly valuesAt: number

  static capacity(columns: number, entries: number): number {
    const halved = (count: number) => paddedLength(Math.ceil(count / 2))
    return halved(columns + 1) + halved(entries) + paddedLength(entries)
  }

  constructor(space: Workspace, columns: number, entries: number) {
    this.kernels = space.exports as Kernels
    this.starts = space.indices(columns + 1)
    this.rows = space.indices(entries)
    this.values = space.vector(entries)
    this.startsAt = this.starts.byteOffset
    this.rowsAt = this.rows.byteOffset
    this.valuesAt = this.values.byteOffset
  }

  /** x′r for column j. */
  dot(j: number, r: Vector): number {
    return this.kernels.sparseDot(this.startsAt, this.rowsAt, this.valuesAt, j, r.byteOffset)
  }

  /** r += scale·x for column j. */
  axpy(scale: number, j: number, r: Vector): void {
    this.kernels.sparseAxpy(this.startsAt, this.rowsAt, this.valuesAt, j, scale, r.byteOffset)
  }

  /** out = X′r, for the first so many columns; but 0 wherever `wanted` is. */
  correlate(columns: number, r: Vector, out: Vector, wanted?: Vector): void {
    const { startsAt, rowsAt, valuesAt } = this
    this.kernels.sparseCorrelate(
      startsAt,
      rowsAt,
      valuesAt,
      columns,
      r.byteOffset,
      wanted?.byteOffset ?? -1,
      out.byteOffset,
    )
  }

  /** r −= Xb, for the first so many columns. Zeros in b cost nothing. */
  subtract(columns: number, b: Vector, r: Vector): void {
    const { startsAt, rowsAt, valuesAt } = this
    this.kernels.sparseSubtract(startsAt, rowsAt, valuesAt, columns, b.byteOffset, r.byteOffset)
  }
}
