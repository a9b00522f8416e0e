import {
  axpy,
  blockProducts,
  dot,
  type Indices,
  type Matrix,
  multiply,
  paddedLength,
  rescale,
  sliceOf,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import { type Design, widthOf } from './design'
import { normaliseWeights } from './weights'

/** A column whose spread is below this share of its mean is constant but for rounding. */
const FLAT = 1e-12

/**
 * The variables that the solver works on, as blocks of consecutive slots. Columns and responses are
 * held centred and multiplied by √w, which leaves plain least squares: ‖Y − ZB‖²/2.
 */
export class WorkingSet {
  /** The slots in use. */
  size = 0
  blocks = 0
  /** For each block: its first slot, its variable, and that variable's factor. */
  readonly starts: Indices
  readonly variables: Int32Array
  readonly factors: Float64Array
  /** For each block: a bound on how much Z norms it, and the length of its coefficients. */
  readonly norms: Vector
  readonly lengths: Vector
  /** For each variable, 1 if it has a block. */
  readonly holds: Uint8Array
  /** Z and Y, and the means that were taken off. */
  readonly columns: Matrix
  readonly responses: Matrix
  readonly columnMeans: Vector
  readonly responseMeans: Float64Array
  /** ‖Y‖² */
  totalSquares = 0
  /** B, with a row for each slot. Whoever changes it updates `lengths`. */
  readonly coefficients: Matrix
  /** Z′(Y − ZB): how hard the data score on each coefficient. A Loss keeps it up to date. */
  readonly score: Matrix
  /** A move that is being considered. */
  readonly proposal: Matrix
  /** w, with a sum of 1, and √w. */
  readonly weights: Vector
  readonly rootWeights: Vector

  static capacity(rows: number, columns: number, responses: number, stored: number): number {
    const byColumn = paddedLength(columns + 1) * (3 * responses + 4)
    return paddedLength(rows) * (stored + responses + 2) + byColumn
  }

  /** @param stored The most columns that it will load. */
  constructor(
    readonly space: Workspace,
    readonly design: Design,
    responses: number,
    stored: number,
  ) {
    const { rows, columns } = design
    const variables = design.factors.length
    this.starts = space.indices(variables + 1)
    this.variables = new Int32Array(variables)
    this.factors = new Float64Array(variables)
    this.norms = space.vector(variables)
    this.lengths = space.vector(variables)
    this.holds = new Uint8Array(variables)
    this.columnMeans = space.vector(columns)
    this.responseMeans = new Float64Array(responses)
    this.weights = space.vector(rows)
    this.rootWeights = space.vector(rows)
    this.responses = space.matrix(rows, responses)
    this.coefficients = space.matrix(columns, responses)
    this.score = space.matrix(columns, responses)
    this.proposal = space.matrix(columns, responses)
    this.columns = space.matrix(rows, stored)
  }

  /** Starts on new data, with no variables. */
  reset(responses: readonly ArrayLike<number>[], given?: ArrayLike<number>): void {
    const { weights, rootWeights } = this
    this.clear()
    normaliseWeights(given, weights)
    if (!given) rootWeights.fill(Math.sqrt(weights[0]))
    else for (let row = 0; row < weights.length; row++) rootWeights[row] = Math.sqrt(weights[row])
    this.totalSquares = 0
    for (let m = 0; m < responses.length; m++) {
      const column = this.responses.column(m)
      column.set(responses[m])
      this.responseMeans[m] = this.prepare(column)
      this.totalSquares += dot(this.space, column, column)
    }
  }

  clear(): void {
    for (let block = 0; block < this.blocks; block++) this.holds[this.variables[block]] = 0
    for (let m = 0; m < this.coefficients.columns; m++) {
      this.coefficients.column(m).fill(0, 0, this.size)
    }
    this.size = this.blocks = 0
  }

  /** Gives a variable the next block, with coefficients of zero, and loads its columns. */
  add(variable: number): void {
    const { space, design, columns, size } = this
    this.reserve(variable)
    for (let slot = size; slot < this.size; slot++) {
      design.read(design.starts[variable] + slot - size, columns.column(slot), 0)
      this.columnMeans[slot] = this.prepare(columns.column(slot))
    }
    this.boundNorm(this.blocks - 1, (i, j) => dot(space, columns.column(i), columns.column(j)))
  }

  /** Gives a variable the next block, and leaves its means and its stretch to the caller. */
  reserve(variable: number): void {
    const { design, blocks } = this
    this.holds[variable] = 1
    this.variables[blocks] = variable
    this.factors[blocks] = design.factors[variable]
    this.lengths[blocks] = 0
    this.size += widthOf(design, variable)
    this.starts[++this.blocks] = this.size
  }

  /** Gershgorin's bound from Z′Z, with or without the centring: the latter is exact for levels. */
  boundNorm(block: number, product: (i: number, j: number) => number): void {
    const { starts, columnMeans } = this
    let centred = 0
    let uncentred = 0
    for (let i = starts[block]; i < starts[block + 1]; i++) {
      let centredSum = 0
      let uncentredSum = 0
      for (let j = starts[block]; j < starts[block + 1]; j++) {
        const entry = product(i, j)
        centredSum += Math.abs(entry)
        uncentredSum += Math.abs(entry + columnMeans[i] * columnMeans[j])
      }
      centred = Math.max(centred, centredSum)
      uncentred = Math.max(uncentred, uncentredSum)
    }
    this.norms[block] = Math.sqrt(Math.min(centred, uncentred))
  }

  zero(block: number): void {
    const { values, stride } = this.coefficients
    for (let top = 0; top < values.length; top += stride) {
      for (let slot = this.starts[block]; slot < this.starts[block + 1]; slot++)
        values[top + slot] = 0
    }
  }

  updateLengths(): void {
    blockProducts(this.space, this, this.lengths, this.coefficients)
  }

  /** The variables whose coefficients are not all zero. */
  support(): number[] {
    const support: number[] = []
    for (let block = 0; block < this.blocks; block++) {
      if (this.lengths[block] > 0) support.push(this.variables[block])
    }
    return support
  }

  intercept(response: number): number {
    const explained = dot(
      this.space,
      this.columnMeans,
      this.coefficients.column(response),
      this.size,
    )
    return this.responseMeans[response] - explained
  }

  /** The inner product of two matrices shaped like B, over the slots in use. */
  inner(a: Matrix, b: Matrix): number {
    let sum = 0
    for (let m = 0; m < a.columns; m++) sum += dot(this.space, a.column(m), b.column(m), this.size)
    return sum
  }

  /** y = kept·y + scale·x, for two matrices shaped like B. */
  blend(y: Matrix, kept: number, scale: number, x: Matrix): void {
    const { space, size } = this
    for (let m = 0; m < y.columns; m++) {
      if (kept === 0) y.column(m).fill(0, 0, size)
      else if (kept !== 1) rescale(space, sliceOf(y.column(m), 0, size), 0, kept)
      axpy(space, scale, x.column(m), y.column(m), size)
    }
  }

  /** Centres and weights a column in place, and returns its mean. */
  private prepare(column: Vector): number {
    const { space } = this
    const mean = this.design.intercept ? dot(space, column, this.weights) : 0
    rescale(space, column, mean, 1)
    multiply(space, column, this.rootWeights, column)
    if (dot(space, column, column) <= (FLAT * mean) ** 2) column.fill(0)
    return mean
  }
}
