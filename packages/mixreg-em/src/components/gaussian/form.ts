import { range, sum } from '@vs/core/numeric'
import { countOf } from '@vs/core/text'
import type { Study } from '../../data/study'
import { columnsOf } from '../../data/variables'
import type { Combination, Component, Structure } from '../../em/component'
import type { Scale } from './scale'

export interface Form {
  /** Gaussian, or Student with one latent scale for each row, or with one for each cell. */
  readonly tails: 'gaussian' | 'row' | 'cell'
  /** r, the number of factors behind the responses' correlation. */
  readonly factors: number
  /** Two-piece noise, with one deviation above the mode and another below. */
  readonly isSkewed: boolean
  /** For each response, the scale on which it is linear; null for its own. */
  readonly scales: readonly (Scale | null)[]
}

/** Σ = Ψ + ΛΛ′ */
export interface Covariance {
  /** The diagonal of Ψ. */
  readonly variances: readonly number[]
  /** Λ: for each factor, its loading on each response. */
  readonly loadings: readonly (readonly number[])[]
}

/** How some responses' noise departs from an even Gaussian. A row has one scale for all of them. */
export interface Shape {
  readonly responses: readonly number[]
  /** ν */
  readonly degrees?: number
  /** γ: the deviation is γσ above the mode and σ/γ below. */
  readonly skew?: number
  /** The logarithm of each row's factor on the variance. */
  readonly spread?: Combination & { readonly range?: readonly [number, number] }
}

export interface GaussianComponent extends Component, Covariance {
  readonly scales: Form['scales']
  /** Every response is in one of them. */
  readonly shapes: readonly Shape[]
  /** Under a rank constraint, the log-likelihood that each further rank is worth. */
  readonly rankGains?: readonly number[]
}

export const isCoupled = ({ form, ranks }: Structure<Form>) =>
  form.factors > 0 || ranks !== undefined

/** Whether every row has the same Gaussian noise. */
export const isEven = (study: Study, { form, spread }: Structure<Form>) =>
  form.tails === 'gaussian' && !form.isSkewed && spread.length === 0 && !hasImputed(study)

/** The responses that share a row's scale: all, or each alone. Even Gaussian noise is quicker as one. */
export function partsOf(study: Study, structure: Structure<Form>): number[][] {
  const all = range(study.responses.length)
  return isEven(study, structure) || isCoupled(structure) || structure.form.tails === 'row'
    ? [all]
    : all.map((m) => [m])
}

const imputedStudies = new WeakMap<Study, boolean>()

export function hasImputed(study: Study): boolean {
  if (!imputedStudies.has(study))
    imputedStudies.set(
      study,
      study.predictors.some(({ imputedVariance }) => imputedVariance > 0),
    )
  return imputedStudies.get(study) === true
}

export function covarianceDimension(factors: number, responses: number): number {
  return Math.min(
    responses * (factors + 1) - (factors * (factors - 1)) / 2,
    (responses * (responses + 1)) / 2,
  )
}

/** With as many parameters as any covariance, take the q − 1 factors that can reach any. */
export function factorCount(factors: number, responses: number): number {
  const isFull =
    covarianceDimension(factors, responses) === covarianceDimension(responses - 1, responses)
  return factors > 0 && isFull ? responses - 1 : factors
}

export function noiseDimension(study: Study, structure: Structure<Form>): number {
  const { form, spread, isPooled, groups } = structure
  const shape =
    Number(form.tails !== 'gaussian') +
    Number(form.isSkewed) +
    columnsOf(study, spread, false).length
  const each =
    covarianceDimension(form.factors, form.scales.length) +
    (shape && shape * partsOf(study, structure).length)
  // A scale has a power, and one origin or two.
  const scales = sum(form.scales.map((scale) => (scale ? Object.keys(scale).length : 0)))
  return (isPooled ? 1 : groups) * each + scales
}

export function describeNoise({
  form: { tails, factors, isSkewed, scales },
}: Structure<Form>): string {
  const law = { gaussian: 'Gaussian', row: 'Student-t', cell: 'Student-t by response' }[tails]
  const by = factors < scales.length - 1 ? ` by ${countOf(factors, 'factor')}` : ''
  return [law, isSkewed && 'skewed', factors > 0 && `correlated${by}`].filter(Boolean).join(', ')
}
