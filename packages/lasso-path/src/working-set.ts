import { InputError } from '@vs/core'
import {
  dot,
  type Matrix,
  multiply,
  paddedLength,
  rescale,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import { type Design, widthOf } from './design'

/** A column whose spread is below this share of its mean is constant but for rounding. */
const FLAT = 1e-12
/** Smaller shares of the total weight count as none: their products would be slow subnormals. */
const NEGLIGIBLE_WEIGHT = 1e-100

/**
 * The variables that the solver works on, as blocks of consecutive slots. Columns and responses are
 * held centred and multiplied by √w, which leaves plain least squares: ‖Y − ZB‖²/2.
 */
export class WorkingSet {
  /** The slots in use. */
  size = 0
  blocks = 0
  /** For each block: its first slot, its variable, that variable's factor, and a bound on Z′Z. */
  readonly starts: Int32Array
  readonly variables: Int32Array
  readonly factors: Float64Array
  readonly steepness: Float64Array
  /** For each variable, 1 if it has a block. */
  readonly holds: Uint8Array
  /** Z and Y, and the means that were taken off. */
  readonly columns: Matrix
  readonly responses: Matrix
  readonly columnMeans: Float64Array
  readonly responseMeans: Float64Array
  /** ‖Y‖² */
  totalSquares = 0
  /** B, with a row for each slot. */
  readonly coefficients: Matrix
  /** Z′(Y − ZB): how hard the data pull on each coefficient. A Loss keeps it up to date. */
  readonly pull: Matrix
  /** Room for a move that is being considered, laid out like the coefficients. */
  readonly proposal: Float64Array
  /** w, with a sum of 1, and √w. */
  readonly weights: Vector
  readonly rootWeights: Vector

  static capacity(rows: number, columns: number, responses: number): number {
    return paddedLength(rows) * (columns + responses + 2) + 2 * paddedLength(columns) * responses
  }

  constructor(
    readonly space: Workspace,
    readonly design: Design,
    responses: number,
  ) {
    const { rows, columns } = design
    const variables = design.factors.length
    this.starts = new Int32Array(variables + 1)
    this.variables = new Int32Array(variables)
    this.factors = new Float64Array(variables)
    this.steepness = new Float64Array(variables)
    this.holds = new Uint8Array(variables)
    this.columnMeans = new Float64Array(columns)
    this.responseMeans = new Float64Array(responses)
    this.weights = space.vector(rows)
    this.rootWeights = space.vector(rows)
    this.responses = space.matrix(rows, responses)
    this.coefficients = space.matrix(columns, responses)
    this.pull = space.matrix(columns, responses)
    this.proposal = new Float64Array(this.pull.values.length)
    this.columns = space.matrix(rows, columns)
  }

  /** Starts on new data, with no variables. */
  reset(responses: readonly ArrayLike<number>[], weights?: ArrayLike<number>): void {
    this.clear()
    normaliseWeights(weights, this.weights)
    for (let row = 0; row < this.weights.length; row++) {
      this.rootWeights[row] = Math.sqrt(this.weights[row])
    }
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

  /** Gives a variable the next block, with coefficients of zero. */
  add(variable: number): void {
    const { design, size, blocks } = this
    const width = widthOf(design, variable)
    for (let k = 0; k < width; k++) {
      const column = this.columns.column(size + k)
      design.read(design.starts[variable] + k, column)
      this.columnMeans[size + k] = this.prepare(column)
    }
    this.holds[variable] = 1
    this.variables[blocks] = variable
    this.factors[blocks] = design.factors[variable]
    this.steepness[blocks] = this.largestEigenvalueBound(size, size + width)
    this.size += width
    this.starts[++this.blocks] = this.size
  }

  /** The inner product of one block's entries in two arrays laid out like `coefficients`. */
  inner(block: number, a: Float64Array, b: Float64Array): number {
    const { stride, values } = this.coefficients
    const first = this.starts[block]
    const end = this.starts[block + 1]
    let sum = 0
    for (let at = 0; at < values.length; at += stride) {
      for (let slot = first; slot < end; slot++) sum += a[at + slot] * b[at + slot]
    }
    return sum
  }

  /** The length of one block of the coefficients, or of an array laid out like them. */
  lengthOf(block: number, values: Float64Array = this.coefficients.values): number {
    return Math.sqrt(this.inner(block, values, values))
  }

  /** The intercept of one response. */
  intercept(response: number): number {
    const coefficients = this.coefficients.column(response)
    let intercept = this.responseMeans[response]
    for (let slot = 0; slot < this.size; slot++)
      intercept -= this.columnMeans[slot] * coefficients[slot]
    return intercept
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

  /** Gershgorin's bound, with or without the centring: the latter is exact for indicators. */
  private largestEigenvalueBound(first: number, end: number): number {
    const { columns, columnMeans } = this
    let centred = 0
    let uncentred = 0
    for (let i = first; i < end; i++) {
      let centredSum = 0
      let uncentredSum = 0
      for (let j = first; j < end; j++) {
        const product = dot(this.space, columns.column(i), columns.column(j))
        centredSum += Math.abs(product)
        uncentredSum += Math.abs(product + columnMeans[i] * columnMeans[j])
      }
      centred = Math.max(centred, centredSum)
      uncentred = Math.max(uncentred, uncentredSum)
    }
    return Math.min(centred, uncentred)
  }
}

/** Writes the weights, by default equal, scaled to a sum of 1. */
export function normaliseWeights(weights: ArrayLike<number> | undefined, out: Float64Array): void {
  if (!weights) return void out.fill(1 / out.length)
  let total = 0
  for (let row = 0; row < out.length; row++) {
    if (!(weights[row] >= 0 && weights[row] < Infinity)) {
      throw new InputError(
        `The weight of row ${row + 1} is ${weights[row]}; weights must be finite and not negative.`,
      )
    }
    total += weights[row]
  }
  if (total === 0) throw new InputError('Every row has a weight of 0.')
  for (let row = 0; row < out.length; row++) {
    const share = weights[row] / total
    out[row] = share < NEGLIGIBLE_WEIGHT ? 0 : share
  }
}
