import { Cholesky, inner, range } from '@vs/core/numeric'
import { axpy, type Matrix, type Workspace } from '@vs/kernels'

/** A column of which the swept ones leave less than this share is taken to be spanned by them. */
const SPANNED = 1e-9

/**
 * The sweep operator on [X Y]′[X Y]. With a set S of columns swept, the matrix holds −(X_S′X_S)⁻¹,
 * the coefficients of every other column on S, and the products of their residuals. So what any
 * one change to S would do to the residual sum of squares can be read off without fitting it.
 */
export class SweepOperator {
  readonly isSwept: Uint8Array
  private readonly diagonal: Float64Array
  private readonly original: Float64Array

  /** @param size How many of the matrix's columns are predictors. The rest are responses. */
  constructor(
    private readonly space: Workspace,
    private readonly a: Matrix,
    private readonly size: number,
  ) {
    this.isSwept = new Uint8Array(size)
    this.diagonal = Float64Array.from(range(size), (j) => a.column(j)[j])
    this.original = a.values.slice()
  }

  /** Empties S, and with it the rounding errors of past sweeps. */
  reset(): void {
    this.a.values.set(this.original)
    this.isSwept.fill(0)
  }

  /** The residual sum of squares, over all the responses. */
  residualSquares(): number {
    let total = 0
    for (let m = this.size; m < this.a.columns; m++) total += this.a.column(m)[m]
    return total
  }

  /** Takes a column into S or out of it. One that S already spans stays out. */
  toggle(k: number): void {
    const { space, a, isSwept } = this
    const pivots = a.column(k)
    const pivot = pivots[k]
    if (!isSwept[k] && pivot <= SPANNED * this.diagonal[k]) return
    const scale = (isSwept[k] ? -1 : 1) / pivot
    for (let j = 0; j < a.columns; j++) {
      if (j === k) continue
      const column = a.column(j)
      axpy(space, -pivots[j] / pivot, pivots, column)
      column[k] = scale * pivots[j]
    }
    for (let j = 0; j < a.columns; j++) pivots[j] *= scale
    pivots[k] = -1 / pivot
    isSwept[k] ^= 1
  }

  /** By how much the residual squares change if these columns, all in S or all out, are toggled. */
  effect(columns: readonly number[]): number {
    const { a, size, isSwept, diagonal } = this
    const sign = isSwept[columns[0]] ? -1 : 1
    const least = (k: number) => (sign > 0 ? SPANNED * diagonal[k] : 0)
    let total = 0
    if (columns.length === 1) {
      const column = a.column(columns[0])
      const pivot = sign * column[columns[0]]
      for (let m = size; m < a.columns; m++) total += column[m] * column[m]
      return pivot > least(columns[0]) ? total / pivot : 0
    }
    const factor = new Cholesky()
    for (const [i, k] of columns.entries()) {
      const coordinates = factor.forward(columns.slice(0, i).map((j) => sign * a.column(k)[j]))
      const left = sign * a.column(k)[k] - inner(coordinates, coordinates)
      factor.append(coordinates, left > least(k) ? left : 0)
    }
    for (let m = size; m < a.columns; m++)
      total += factor.energy(columns.map((k) => a.column(m)[k]))
    return total
  }

  /** Of the listed columns outside S, the one that gains most once `leaving` has left, and that gain. */
  bestReplacement(leaving: number, outside: readonly number[]): { column: number; gain: number } {
    const { size, diagonal } = this
    const { values, stride, columns } = this.a
    const pivots = this.a.column(leaving)
    const best = { column: -1, gain: 0 }
    for (let i = 0; i < outside.length; i++) {
      const j = outside[i]
      const ratio = pivots[j] / pivots[leaving]
      const left = values[j * stride + j] - ratio * pivots[j]
      let squares = 0
      for (let m = size; m < columns; m++)
        squares += (values[m * stride + j] - ratio * pivots[m]) ** 2
      if (left <= SPANNED * diagonal[j] || squares <= best.gain * left) continue
      best.column = j
      best.gain = squares / left
    }
    return best
  }
}
