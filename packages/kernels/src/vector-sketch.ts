import type { Indices, Vector } from './matrix'
import { dot } from './vector'
import type { Workspace } from './workspace'

interface Kernels {
  sketch(x: number, scale: number, length: number, out: number): void
  sketchBounds(
    a: number,
    list: number,
    count: number,
    vectors: number,
    vectorCount: number,
    bytes: number,
    scale: number,
    margin: number,
    out: number,
  ): void
  listAbove(x: number, scale: number, limits: number, length: number, list: number): number
}

/** The length that stands for 1. At this length no product of two columns overflows 32 bits. */
const UNIT = 32_000

const columnBytes = (rows: number) => 32 * Math.ceil(rows / 16)

/**
 * Columns of length at most 1, rounded to 16 bits. Their products are read from a quarter of the
 * memory, four times as many to an instruction, and are off by at most `error`.
 */
export class Sketch {
  /** The most by which a product of two columns differs from the exact one. */
  readonly error: number
  private readonly kernels: Kernels
  private readonly origin: number
  private readonly bytes: number

  static capacity(rows: number, columns: number): number {
    return (columnBytes(rows) / 8) * columns
  }

  constructor(
    private readonly space: Workspace,
    rows: number,
    readonly columns: number,
  ) {
    this.kernels = space.exports as Kernels
    this.origin = space.vector(Sketch.capacity(rows, columns)).byteOffset
    this.bytes = columnBytes(rows)
    this.error = (1 + Math.sqrt(rows) / (2 * UNIT)) ** 2 - 1
  }

  /** Stores values / length, and returns that length. It must be at least their own. */
  set(j: number, values: Vector, length = Math.sqrt(dot(this.space, values, values))): number {
    const scale = length > 0 ? UNIT / length : 0
    this.kernels.sketch(values.byteOffset, scale, values.length, this.origin + j * this.bytes)
    return length
  }

  /** out[j] = scale·(‖a_j′B‖ + the most that it is off by), for the first `count` listed columns j. */
  boundProducts(list: Indices, count: number, b: Sketch, scale: number, out: Vector): void {
    this.kernels.sketchBounds(
      this.origin,
      list.byteOffset,
      count,
      b.origin,
      b.columns,
      this.bytes,
      scale / UNIT ** 2,
      scale * this.error * Math.sqrt(b.columns),
      out.byteOffset,
    )
  }
}

/** Lists the places where x > scale·limits, and returns how many there are. */
export function listAbove(
  space: Workspace,
  x: Vector,
  scale: number,
  limits: Vector,
  list: Indices,
): number {
  const kernels = space.exports as Kernels
  return kernels.listAbove(x.byteOffset, scale, limits.byteOffset, x.length, list.byteOffset)
}
