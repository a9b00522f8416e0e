import { centreAndWeight, type Design, type Subset, type Weighting } from '@vs/design'
import {
  axpy,
  blockProducts,
  dot,
  type Indices,
  type Matrix,
  paddedLength,
  rescale,
  sliceOf,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import type { Penalty } from '../penalties/penalty'
import { Box } from './bounds'
import { type GroupedDesign, widthOf } from './design'
import { normaliseWeights } from './weights'

/**
 * The variables that the solver works on, as blocks of consecutive slots. Columns and responses are
 * held centred and multiplied by √w, which leaves plain least squares: ‖Y − ZB‖²/2.
 */
export class WorkingSet implements Weighting {
  /** The slots in use. */
  size = 0
  blocks = 0
  /** For each block: its first slot, its variable, and that variable's factor. */
  readonly starts: Indices
  readonly variables: Int32Array
  readonly factors: Float64Array
  /** For each block: a bound on the spectral norm of its columns, and the length of its coefficients. */
  readonly norms: Vector
  readonly lengths: Vector
  /** For each variable, 1 if it has a block. */
  readonly holds: Uint8Array
  /** Z and Y, and the means that were taken off. */
  readonly columns: Subset
  readonly responses: Matrix
  readonly columnMeans: Vector
  readonly responseMeans: Float64Array
  /** ‖Y‖² */
  totalSquares = 0
  /** B, with a row for each slot. Whoever changes it updates `lengths`. */
  readonly coefficients: Matrix
  /** Z′(Y − ZB): the negative gradient of the loss. A Loss keeps it up to date. */
  readonly score: Matrix
  /** A move that is being considered. */
  readonly proposal: Matrix
  readonly weights: Vector
  readonly rootWeights: Vector
  totalWeight = 1
  readonly isCentred: boolean
  readonly box?: Box

  static capacity(design: Design, responses: number, stored: number): number {
    const byColumn = paddedLength(design.columns + 1) * (3 * responses + 4)
    return design.subsetCapacity(stored) + paddedLength(design.rows) * (responses + 2) + byColumn
  }

  /** @param stored The most columns that it will load. */
  constructor(
    readonly space: Workspace,
    readonly design: GroupedDesign,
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
    this.isCentred = design.intercept
    this.columns = design.subset(space, stored, this)
    this.box = design.bounds && new Box(this)
  }

  /** Starts on new data, with no variables. The weights are scaled to a sum of 1. */
  reset(responses: readonly ArrayLike<number>[], given?: ArrayLike<number>): void {
    this.clear()
    normaliseWeights(given, this.weights)
    this.reweight()
    this.totalSquares = 0
    for (let m = 0; m < responses.length; m++) {
      const column = this.responses.column(m)
      column.set(responses[m])
      this.responseMeans[m] = centreAndWeight(this.space, column, this)
      this.totalSquares += dot(this.space, column, column)
    }
  }

  /** Follows a change in `weights`, and keeps the coefficients. New responses must follow. */
  reweight(): void {
    const { space, weights, rootWeights } = this
    for (let row = 0; row < weights.length; row++) rootWeights[row] = Math.sqrt(weights[row])
    this.totalWeight = dot(space, rootWeights, rootWeights)
    for (let block = 0; block < this.blocks; block++) this.load(block)
  }

  /** Takes new responses, which already carry √w. */
  setResponses(weighted: Matrix): void {
    const { space, responses, rootWeights } = this
    responses.values.set(weighted.values)
    for (let m = 0; m < responses.columns && this.isCentred; m++) {
      this.responseMeans[m] = dot(space, responses.column(m), rootWeights) / this.totalWeight
      axpy(space, -this.responseMeans[m], rootWeights, responses.column(m))
    }
    this.totalSquares = dot(space, responses.values, responses.values)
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
    this.reserve(variable)
    this.load(this.blocks - 1)
  }

  private load(block: number): void {
    const { columns, starts } = this
    const offset = this.design.starts[this.variables[block]] - starts[block]
    for (let slot = starts[block]; slot < starts[block + 1]; slot++)
      this.columnMeans[slot] = columns.load(slot, offset + slot)
    this.norms[block] = columns.norm(starts[block], starts[block + 1])
  }

  /** Gives a variable the next block, and leaves its means and its norm to the caller. */
  reserve(variable: number): void {
    const { design, blocks, box } = this
    if (box && design.bounds) {
      const [first, end] = design.starts.subarray(variable, variable + 2)
      box.lower.set(design.bounds.lower.subarray(first, end), this.size)
      box.upper.set(design.bounds.upper.subarray(first, end), this.size)
    }
    this.holds[variable] = 1
    this.variables[blocks] = variable
    this.factors[blocks] = design.factors[variable]
    this.lengths[blocks] = 0
    this.size += widthOf(design, variable)
    this.starts[++this.blocks] = this.size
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

  /** Σ level·h(t): what the coefficients pay at this λ. */
  price(penalty: Penalty, lambda: number): number {
    const { blocks, factors, lengths } = this
    let sum = 0
    for (let block = 0; block < blocks; block++) {
      const level = lambda * factors[block]
      if (lengths[block] > 0) sum += level * penalty.value(lengths[block], level)
    }
    return sum
  }
}
