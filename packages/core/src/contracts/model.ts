import type { Column } from '../data/column'
import type { Table } from '../data/table'
import type { Warning } from '../errors'
import type { Catalog } from '../plugins/catalog'
import type { Encoding } from './basis'

/** What every fitted model has. Its kind adds the parameters. As JSON, it is the saved file. */
export interface Model {
  /** The name of its kind, such as `vs-mixture`. */
  readonly format: string
  readonly version: number
  readonly responses: readonly string[]
  readonly encoding: Encoding
  /** Columns besides the sources that hold labels, even if they look like numbers. */
  readonly labelColumns?: readonly string[]
  /** A model of fewer columns, which predicts when the new rows lack some of this one's. */
  readonly fallback?: Model
}

/** New rows, matched to a Model's Encoding. */
export interface NewRows {
  readonly rowCount: number
  /** As given, for what the Encoding does not name: responses, offsets, subjects. */
  readonly table: Table
  /**
   * One for each Source. Missing numbers are filled in and marked in `imputed`. Text has the
   * Source's levels, and NaN for a level that the model has not seen.
   */
  readonly columns: readonly Column[]
  /** One for each of the Encoding's terms, written out when first read. */
  readonly terms: readonly Float64Array[]
  /** Σ coefficient · term in each row, without writing the terms out. */
  combine(coefficients: readonly number[]): Float64Array
}

/** For each response, one number for each row. */
export type ByResponse = Readonly<Record<string, readonly number[]>>

/** What a model says of new rows. It never uses a row's own response. */
export interface Forecast {
  /** The mean, on the response's own scale. A response of classes has none. */
  readonly predictions: ByResponse
  /** For a response of classes: each class's probability in each row. */
  readonly probabilities?: Readonly<Record<string, ByResponse>>
  /** Central predictive intervals that hold a new value with probability `level`. */
  readonly intervals?: {
    readonly level: number
    readonly lower: ByResponse
    readonly upper: ByResponse
  }
  readonly warnings?: readonly Warning[]
}

/** One row of a tidy table of coefficients, in the user's units. */
export interface Coefficient {
  readonly response: string
  /** The hidden group, from 1, or the class that the equation is for. */
  readonly group?: number | string
  readonly term: string
  readonly estimate: number
  /** Conditional on the selection. */
  readonly standardError?: number
}

export interface ForecastOptions {
  /** The probability in each predictive interval. */
  readonly level: number
  /** For a survival model, the times at which to give the chance of lasting longer. */
  readonly times?: readonly number[]
  readonly catalog: Catalog
}

/** What makes sense of the Models of one format. A module offers these as `models`, by format. */
export interface ModelKind<Fitted extends Model = Model, Result extends Forecast = Forecast> {
  /** Checks parsed JSON of this format, of any released version, and brings it up to date. */
  open?(saved: object, catalog: Catalog): Model
  /** The Catalog builds the Families, Bases and components that the model names. */
  forecast(model: Fitted, rows: NewRows, options: ForecastOptions): Result
  coefficients?(model: Fitted, catalog: Catalog): Coefficient[]
}
