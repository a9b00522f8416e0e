import type { Indices, Matrix, Vector, Workspace } from '@vs/kernels'

/** The matrix X of a regression, dense or sparse. A solver never sees which. */
export interface Design {
  readonly rows: number
  readonly columns: number
  /** How many numbers it stores, which is the cost of a pass over it. */
  readonly entries: number
  /** Fills `out` from one column, starting at `firstRow`. */
  read(space: Workspace, column: number, out: Vector, firstRow: number): void
  /** An empty Subset with room for so many columns, and what that takes of the Workspace. */
  subset(space: Workspace, slots: number, weighting: Weighting): Subset
  subsetCapacity(slots: number): number
  /** A Scanner for residuals of so many responses, and what that takes of the Workspace. */
  scanner(space: Workspace, responses: number): Scanner
  scannerCapacity(responses: number): number
}

/** How a Subset weights the rows. After a change, its columns must be loaded again. */
export interface Weighting {
  /** w, √w and Σw */
  readonly weights: Vector
  readonly rootWeights: Vector
  readonly totalWeight: number
  /** Whether columns lose their weighted means. */
  readonly isCentred: boolean
}

/** Z: some columns of a Design, centred and multiplied by √w, in numbered slots. */
export interface Subset {
  /** Puts a column in a slot, forgets all later slots, and returns the mean that was taken off. */
  load(slot: number, column: number): number
  /** A bound on the spectral norm of the slots from `first` up to `end`. */
  norm(first: number, end: number): number
  /** Writes Z′Z for the slots from `first` up to `end` in those columns of `out`, down to row `end`. */
  gram(first: number, end: number, out: Matrix): void
  /** out = Z′R, for the first `size` slots. Slots at which `wanted` is 0 may be skipped. */
  correlate(size: number, r: Matrix, out: Matrix, wanted?: Vector): void
  /** r −= Zb, for the first `size` slots. */
  subtract(size: number, b: Vector, r: Vector): void
  /**
   * r −= change·z for one slot, but for a multiple of √w, which a sparse column cannot afford to
   * add. Returns that multiple.
   */
  move(slot: number, change: number, r: Vector): number
  /** z′r for one slot, where r still lacks `owed`·√w. */
  dot(slot: number, r: Vector, owed: number): number
}

/** Correlates all the columns of a Design with residuals R, as cheaply as its storage allows. */
export interface Scanner {
  /** ‖x‖ for each column. */
  readonly lengths: Float64Array
  /** Turns to new residuals, whose length is given. */
  watch(residuals: Matrix, length: number): void
  /** For the first `count` listed columns, writes an upper bound on ‖x′R‖/‖x‖ in `out`. */
  bound(list: Indices, count: number, out: Vector): void
  /** Writes x′R, one number for each response. */
  correlate(column: number, out: Float64Array): void
}

/** A column whose spread is below this share of its mean is constant but for rounding. */
export const FLAT = 1e-12
