import { axpy, dot, type Vector } from '@vs/kernels'
import type { Term, Terms } from './terms'

/** Terms are weighed a few at a time, to spare memory. */
const NUMBERS_AT_ONCE = 2 ** 22
const FEWEST_AT_ONCE = 16

/** A term with its value in each row, if those are held. They last until the end of the current scope. */
export interface Regressor {
  readonly term: Term
  readonly values?: Vector
}

/** Linear algebra on terms, whether or not their values are held. */
export interface TermAlgebra {
  /** The most terms to evaluate at once. */
  readonly batch: number
  evaluate(term: Term): Regressor
  /** X′v, for each of the vectors. */
  correlate(regressors: readonly Regressor[], vectors: readonly Vector[]): number[][]
  /** v −= Xβ, for each of the vectors and its own β. */
  subtract(
    regressors: readonly Regressor[],
    betas: readonly number[][],
    vectors: readonly Vector[],
  ): void
  inner(a: Regressor, b: Regressor): number
  /** Says that the inner products of `newer` will be wanted, with each other and with `older`. */
  foresee?(older: readonly Regressor[], newer: readonly Regressor[]): void
}

/** The inner product of two terms, if it has been found. */
export const recall = (a: Term, b: Term): number | undefined =>
  a.id > b.id ? a.gram[b.id] : b.gram[a.id]

export function remember(a: Term, b: Term, product: number): number {
  const { gram } = a.id > b.id ? a : b
  gram[Math.min(a.id, b.id)] = product
  return product
}

type Held = Required<Regressor>

export class HeldTerms implements TermAlgebra {
  readonly batch: number

  constructor(private readonly terms: Terms) {
    this.batch = Math.max(FEWEST_AT_ONCE, Math.floor(NUMBERS_AT_ONCE / terms.rowCount))
  }

  evaluate(term: Term): Held {
    return { term, values: this.terms.mapped(term) }
  }

  correlate(regressors: readonly Held[], vectors: readonly Vector[]): number[][] {
    const { space } = this.terms
    const sums = vectors.map((): number[] => [])
    for (let k = 0; k < regressors.length; k++)
      for (let v = 0; v < vectors.length; v++)
        sums[v].push(dot(space, regressors[k].values, vectors[v]))
    return sums
  }

  subtract(regressors: readonly Held[], betas: readonly number[][], vectors: readonly Vector[]) {
    const { space } = this.terms
    for (let k = 0; k < regressors.length; k++)
      for (let v = 0; v < vectors.length; v++)
        axpy(space, -betas[v][k], regressors[k].values, vectors[v])
  }

  inner(a: Held, b: Held): number {
    return (
      recall(a.term, b.term) ?? remember(a.term, b.term, dot(this.terms.space, a.values, b.values))
    )
  }
}
