import type { Column } from '../data/column'
import type { Spec } from '../plugins/spec'

/**
 * Turns one or more columns into the terms of a regression. What it learns is plain data, so that
 * a saved Model builds the same terms for new rows.
 */
export interface Basis<State = unknown> {
  readonly spec: Spec
  learn(columns: readonly Column[], weights?: Float64Array): State
  /** A name for each term, given the columns' names. */
  names(state: State, sources: readonly string[]): string[]
  /** Fills `out` with one term. The columns are as long as `out`, and may be any run of the rows. */
  write(state: State, columns: readonly Column[], term: number, out: Float64Array): void
  /** Adds Σ coefficient · term to `out`, if that is quicker than writing each term. */
  combine?(
    state: State,
    columns: readonly Column[],
    coefficients: readonly number[],
    out: Float64Array,
  ): void
}

/** How to fill a numeric cell: centre + Σ slope · (donor − its centre), over the donors present. */
export interface Imputation {
  readonly centre: number
  readonly donors: readonly { readonly name: string; readonly slope: number }[]
  /** The standard deviation of what is filled in, about the truth. */
  readonly deviation: number
}

/** A column that a Model reads, as it was in the training rows. */
export interface Source {
  readonly name: string
  readonly levels?: readonly string[]
  /** The least and the greatest value. */
  readonly range?: readonly [number, number]
  /** Values that stood for a missing cell. */
  readonly codes?: readonly number[]
  readonly imputation?: Imputation
  /** It was a sparse column, so a cell that is not given is 0. */
  readonly isSparse?: boolean
}

/** Terms that enter or leave a model together. */
export interface Variable {
  /** The names of the Sources that its Basis reads. */
  readonly sources: readonly string[]
  readonly basis: Spec
  readonly state: unknown
}

/** All that is needed to build a Model's terms from a table. They follow the variables' order. */
export interface Encoding {
  readonly sources: readonly Source[]
  readonly variables: readonly Variable[]
  /** How many predictors the training table had. A matrix of new rows must have as many. */
  readonly width?: number
}
