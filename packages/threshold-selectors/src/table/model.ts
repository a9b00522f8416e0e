/** The fitted response as one column varies and the others keep their observed values. */
export interface Effect {
  /** Values of the column in increasing order, or its levels. */
  readonly at: readonly number[] | readonly string[]
  /** For each of the model's responses, one fitted value for each of `at`. */
  readonly fitted: readonly (readonly number[])[]
}

/** The same as two columns vary together, for the response that their interaction moves most. */
export interface JointEffect {
  readonly names: readonly [string, string]
  readonly response: string
  readonly at: readonly [Effect['at'], Effect['at']]
  /** One array for each value of the first column; null where the table has no rows nearby. */
  readonly fitted: readonly (readonly (number | null)[])[]
}

export interface SelectedColumn {
  readonly name: string
  /** Given the other selected columns, adjusted for every block searched. At most α. */
  readonly pValue: number
  /** Its logarithm, which does not underflow. */
  readonly log10P: number
  /** The other columns of the block that revealed it; none if it shows alone. */
  readonly partners: readonly string[]
  /** K: that block holds up to this many functions of each numeric column. */
  readonly depth: number
  /** The response that it matters most to. */
  readonly response: string
  /** The share of that response's variance that the fit loses without it. */
  readonly share: number
  /** Columns that were not selected, but that the data cannot tell from it. */
  readonly standIns: readonly string[]
  readonly effect: Effect
}

export interface SearchedFamily {
  readonly name: string
  /** The share of the rows on which it was screened: 0 if the table is too wide for it. */
  readonly coverage: number
}

export interface ResponseFit {
  readonly name: string
  /** The column that it comes from. */
  readonly source: string
  /** The share of its variance that the fit explains. */
  readonly explained: number
  /** Whether it is that column again, without its remote values. */
  readonly isPartial: boolean
}

export interface BlocksModel {
  readonly alpha: number
  /** The rows and predictors that were used. */
  readonly rowCount: number
  readonly predictorCount: number
  /** Each numeric response or class. */
  readonly responses: readonly ResponseFit[]
  /** Strongest first. */
  readonly columns: readonly SelectedColumn[]
  /** The strongest few interactions of two selected columns in the fit. */
  readonly interactions: readonly JointEffect[]
  readonly families: readonly SearchedFamily[]
  /** The limit that stopped the search early, if one did. */
  readonly stoppedBy: 'columns' | 'moves' | null
}
