import type { Column } from '@vs/core'
import { takeColumnRows } from '@vs/core/columns'
import { range, sum } from '@vs/core/numeric'
import type { Subjects } from './subjects'

/** What the default search adds to the paper's straight lines. Each can be switched off. */
export const PARTS = [
  'scale',
  'bends',
  'products',
  'skew',
  'spread',
  'sharing',
  'gate',
  'shrinkage',
  'separation',
  'families',
  'zeros',
  'subjects',
  'intercepts',
] as const
export type Part = (typeof PARTS)[number]

/** Past so many, correlated responses are one curve: given the rest, each has too little noise to judge a bend or a scale by. */
export const MANY_RESPONSES = 10

/** Which kinds of noise may compete. `always` means that Gaussian diagonal noise may not. */
export interface NoiseRange {
  readonly heavyTails: 'never' | 'maybe' | 'always'
  readonly factors: 'never' | 'maybe' | 'always'
}

/** Inside, a column is (value − centre) / scale. */
export interface Units {
  readonly centre: number
  readonly scale: number
}

/** A column of the design: a numeric predictor, or the indicator of one level. */
export interface Term extends Units {
  readonly predictor: number
  readonly code?: number
}

export interface Predictor {
  /** Its columns in a Frame. It has none if its many levels get shrunken effects. */
  readonly columns: readonly number[]
  /** The variance of its filled-in cells about the truth, standardised. */
  readonly imputedVariance: number
}

/** A response. Its variances and its step are standardised. */
export interface Response extends Units {
  readonly name: string
  readonly values: Float64Array
  /** The classes that the values index, if it is text. */
  readonly levels?: readonly string[]
  /** For a response of three classes or more, which has one of these for each: its name, and this one's class. */
  readonly classOf?: { readonly name: string; readonly code: number }
  /** How many different values it takes. */
  readonly distinct: number
  /** a_Σ */
  readonly leastVariance: number
  /** A_Σ */
  readonly mostVariance: number
  /** The grid that its values lie on, or 0. */
  readonly step: number
  /** Its least and greatest value, in the user's units. */
  readonly range: readonly [number, number]
  /** How near to each of those the origin of a logarithm may come. */
  readonly margins: readonly [number, number]
}

/** The data and the settings that every fit shares: plain, so that it can travel to a worker. */
export interface Study {
  readonly weights: Float64Array
  /** The total weight of each row and its copies, where copies are not evidence. */
  readonly unitWeights?: Float64Array
  /** n: the total weight. */
  readonly size: number
  /** One for each predictor. */
  readonly columns: readonly Column[]
  /** The same on a fixed few of the rows. Bases learn from these, so every subsample has the same terms. */
  readonly reference: readonly Column[]
  readonly predictors: readonly Predictor[]
  readonly terms: readonly Term[]
  readonly responses: readonly Response[]
  readonly offset?: Float64Array
  readonly trials?: Float64Array
  readonly subjects?: Subjects
  readonly intercept: boolean
  /** The predictors that every equation holds. */
  readonly forced: readonly number[]
  /** The predictors that every gate holds. */
  readonly membership: readonly number[]
  readonly parts: readonly Part[]
  readonly noise: NoiseRange
  /** A_β, in the user's units. */
  readonly coefficientBound?: number
}

/** At most so many of the rows, at even steps. */
export function evenRows(rowCount: number, most: number): number[] {
  const count = Math.min(rowCount, most)
  return range(count).map((i) => Math.floor(((i + 0.5) * rowCount) / count))
}

/** Some rows of a column, which keeps the codes of all its levels. */
export function takeCells({ levels, ...column }: Column, rows: readonly number[]): Column {
  return { ...takeColumnRows(column, rows), levels }
}

/** Some rows in the same units, so that a fit to them is a start for the whole. */
export function subsample(study: Study, rows: readonly number[]): Study {
  const take = (values: Float64Array) => Float64Array.from(rows, (row) => values[row])
  const weights = take(study.weights)
  return {
    ...study,
    weights,
    unitWeights: study.unitWeights && take(study.unitWeights),
    size: sum(weights),
    columns: study.columns.map((column) => takeCells(column, rows)),
    responses: study.responses.map((each) => ({ ...each, values: take(each.values) })),
    offset: study.offset && take(study.offset),
    trials: study.trials && take(study.trials),
  }
}
