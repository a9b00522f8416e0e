import type { RegressionModel } from '@vs/models'

/** The fitted response as one column varies, with the other columns' terms at their means. */
export interface Effect {
  /** Values of the column in increasing order, or its levels. */
  readonly at: readonly number[] | readonly string[]
  /** For each of the model's responses, one fitted value for each of `at`. */
  readonly fitted: readonly (readonly number[])[]
  /** A 95% band about each, given the selection. */
  readonly lower: readonly (readonly number[])[]
  readonly upper: readonly (readonly number[])[]
  /** Quantiles of a numeric column, to show where its rows lie. */
  readonly rug: readonly number[]
}

/** The same as two columns vary together, for the response that their interaction moves most. */
export interface JointEffect {
  readonly names: readonly [string, string]
  readonly response: string
  readonly at: readonly [Effect['at'], Effect['at']]
  /** One array for each value of the first column; null where no row is nearest. */
  readonly fitted: readonly (readonly (number | null)[])[]
}

export interface TestedColumn {
  readonly name: string
  /** Adjusted for every block searched. It passes if it is at most α, or the false discovery rate. */
  readonly pValue: number
  /** Its logarithm, which does not underflow. */
  readonly log10P: number
}

/** Its p-value is given the other selected columns. */
export interface SelectedColumn extends TestedColumn {
  /** The other columns of the block that revealed it; none if it shows alone. */
  readonly partners: readonly string[]
  /** K: that block holds up to this many functions of each numeric column. */
  readonly depth: number
  /** Whether it was found by the bulk of the response, or by the chance of a far value. */
  readonly foundIn: 'bulk' | 'tail'
  /** The response that it matters most to. */
  readonly response: string
  /** The share of that response's variance that the fit loses without it. */
  readonly share: number
  /** Columns that were not selected, but that the data cannot tell from it. */
  readonly standIns: readonly string[]
  /** Under `allRelevant`: the columns that are related to the response, and that it stands for. */
  readonly relatives?: readonly TestedColumn[]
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
  /** The share of its variance that the selected columns explain, on held-out rows. */
  readonly explained: number
  /** The same for the saved model, which may use the other columns too. */
  readonly explainedWithRest: number
  /** The share of its variance that one more column's straight line must explain, to be found 4 times in 5. */
  readonly detectable: number
}

export interface BlocksModel {
  /** α, or the false discovery rate if `errorRate` says so. */
  readonly alpha: number
  readonly errorRate: 'family-wise' | 'false-discovery'
  /** The rows and predictors that were used. */
  readonly rowCount: number
  readonly predictorCount: number
  /** The column that says which rows are related, if the tests and folds allowed for one. */
  readonly relatedRows: {
    readonly role: 'subject' | 'time'
    readonly name: string
    readonly correlation: number
  } | null
  /** Each numeric response or class. */
  readonly responses: readonly ResponseFit[]
  /** Strongest first. */
  readonly columns: readonly SelectedColumn[]
  /** The columns that change the spread of a response, with no sign that they change its mean. */
  readonly spreadOnly: readonly string[]
  /** Under a false discovery rate: columns that passed, but are left out as a neighbour may be the cause. */
  readonly contested: readonly string[]
  /** The columns that came nearest to passing, given the selected ones. */
  readonly nearMisses: readonly TestedColumn[]
  /** Whether the other columns, together, clearly improve the prediction of held-out rows. */
  readonly restPredicts: boolean
  /** The strongest few interactions of two selected columns in the fit, and how many it has. */
  readonly interactions: readonly JointEffect[]
  readonly interactionCount: number
  readonly families: readonly SearchedFamily[]
  /** The limit that stopped the search early, if one did. */
  readonly stoppedBy: 'columns' | 'moves' | null
  /** What `predict` uses. */
  readonly regression: RegressionModel
}
