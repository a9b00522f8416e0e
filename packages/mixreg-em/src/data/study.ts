/** One column of the design: a numeric variable, or the indicator of one level. */
export interface Term {
  readonly values: Float64Array
  /** The level that it indicates, for a categorical variable. */
  readonly code?: number
  /** Inside, the column is (value − centre) / scale. */
  readonly centre: number
  readonly scale: number
}

export interface Variable {
  readonly name: string
  /** The baseline, then the level of each of its columns. */
  readonly levels?: readonly string[]
  /** Its columns in a Frame. */
  readonly columns: readonly number[]
}

/** A response. Its variances and its step are in standardised units. */
export interface Response extends Term {
  readonly name: string
  /** a_Σ */
  readonly leastVariance: number
  /** A_Σ */
  readonly mostVariance: number
  /** The grid that its values lie on, or 0. */
  readonly step: number
  /** Whether it takes only a few values, as a rating does. */
  readonly isRating?: boolean
}

/** The data and the settings that every fit shares: plain, so that it can travel to a worker. */
export interface Study {
  readonly weights: Float64Array
  /** The total weight of each row and its copies, where copies are not evidence. */
  readonly bulks?: Float64Array
  /** n: the total weight. */
  readonly size: number
  readonly terms: readonly Term[]
  readonly variables: readonly Variable[]
  readonly responses: readonly Response[]
  readonly intercept: boolean
  /** The variables that every model holds. */
  readonly forced: readonly number[]
  /** The variables on which membership depends. */
  readonly membership: readonly number[]
  readonly mostGroups: number
  /** A_β, in the user's units. */
  readonly coefficientBound?: number
}

/** The Frame's column of ones. The terms follow it. */
export const ONES = 0

export const termAt = (study: Study, column: number) => study.terms[column - 1]

/** The columns of some variables, after the ones if there is an intercept. */
export function columnsOf(study: Study, variables: readonly number[], intercept = study.intercept) {
  const columns = intercept ? [ONES] : []
  for (const variable of variables) columns.push(...study.variables[variable].columns)
  return columns
}

/** A term's value in one row, in the user's units. */
export function termValue({ values, code }: Pick<Term, 'values' | 'code'>, row: number): number {
  return code === undefined ? values[row] : Number(values[row] === code)
}

/** Some rows in the same units, so that a fit to them is a start for the whole. */
export function subsample(study: Study, rows: readonly number[]): Study {
  const take = (values: Float64Array) => Float64Array.from(rows, (row) => values[row])
  const shrink = <Column extends Term>(term: Column) => ({ ...term, values: take(term.values) })
  const weights = take(study.weights)
  return {
    ...study,
    weights,
    bulks: study.bulks && take(study.bulks),
    size: weights.reduce((total, weight) => total + weight, 0),
    terms: study.terms.map(shrink),
    responses: study.responses.map(shrink),
  }
}
