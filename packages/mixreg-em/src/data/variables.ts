/**
 * A variable is what enters or leaves an equation whole. With p predictors, the variables are
 * numbered: the predictors, their bends, their products, and last the diffuse effect of them all.
 * Terms are numbered too, so parameters mean the same on every thread and in every subsample.
 */
import type { Basis, Column } from '@vs/core'
import { range } from '@vs/core/numeric'
import { product, type SplineState, spline } from '@vs/design'
import { diffuseWidth, MOST_DIRECTIONS } from './directions'
import type { Study, Units } from './study'
import { unitsOf } from './units'

/** The Frame's column of ones. The predictors' own terms follow it. */
export const ONES = 0

/** The terms of ever finer splines. Each one's knots are among the next one's. */
export const BEND_WIDTHS = [1, 3, 7, 15]

const TAILWARD = 0.75

const firstProduct = ({ columns }: Study) => columns.length * (1 + BEND_WIDTHS.length)

export const bendOf = ({ columns }: Study, predictor: number, fineness: number) =>
  columns.length * (1 + fineness) + predictor

export const productOf = (study: Study, a: number, b: number) =>
  firstProduct(study) + Math.min(a, b) * study.columns.length + Math.max(a, b)

/** Small effects of all the predictors, shrunken by a ridge. */
export const diffuseOf = (study: Study) => firstProduct(study) + study.columns.length ** 2

export function kindOf(study: Study, variable: number) {
  if (variable < study.columns.length) {
    return study.predictors[variable].columns.length > 0 ? 'linear' : 'effects'
  }
  if (variable < firstProduct(study)) return 'bend'
  return variable < diffuseOf(study) ? 'product' : 'diffuse'
}

export const finenessOf = ({ columns }: Study, bend: number) =>
  Math.floor(bend / columns.length) - 1

/** The predictors that a variable is made of. The diffuse effect names none. */
export function sourcesOf(study: Study, variable: number): number[] {
  const count = study.columns.length
  const pair = variable - firstProduct(study)
  if (pair < 0) return [variable % count]
  return variable < diffuseOf(study) ? [Math.floor(pair / count), pair % count] : []
}

/** A bend or a product, as learnt from the reference rows. */
export interface Derived {
  readonly basis: Basis
  readonly state: unknown
  readonly units: readonly Units[]
}

const learnt = new WeakMap<readonly Column[], Map<number, Derived>>()

export function derivedOf(study: Study, variable: number): Derived {
  const known = learnt.get(study.reference) ?? new Map<number, Derived>()
  learnt.set(study.reference, known)
  const derived = known.get(variable) ?? learn(study, variable)
  known.set(variable, derived)
  return derived
}

/** Knots at even quantiles leave the long tails of a predictor to one piece each. These move towards Chebyshev's, unless ties prevent it. */
function withTailKnots({ knots }: SplineState, values: Float64Array): SplineState {
  const sorted = values.toSorted()
  const moved = knots.map((_, i) => {
    const even = i / (knots.length - 1)
    const place =
      (sorted.length - 1) * (even + TAILWARD * ((1 - Math.cos(Math.PI * even)) / 2 - even))
    return (sorted[Math.floor(place + 1e-9)] + sorted[Math.ceil(place - 1e-9)]) / 2
  })
  return { knots: new Set(moved).size === knots.length ? moved : knots }
}

function learn(study: Study, variable: number): Derived {
  const columns = sourcesOf(study, variable).map((predictor) => study.reference[predictor])
  const basis: Basis =
    columns.length > 1
      ? product()
      : spline({ bends: BEND_WIDTHS[finenessOf(study, variable)], line: false })
  const learned = basis.learn(columns)
  const state =
    columns.length > 1 ? learned : withTailKnots(learned as SplineState, columns[0].values)
  const values = new Float64Array(columns[0].values.length)
  const units = basis.names(state, ['a', 'b']).map((_, term) => {
    basis.write(state, columns, term, values)
    return unitsOf(values)
  })
  return { basis, state, units }
}

/** The number of columns that a variable brings to an equation. */
export function widthOf(study: Study, variable: number): number {
  if (variable < study.columns.length) return study.predictors[variable].columns.length
  return variable < diffuseOf(study) ? derivedOf(study, variable).units.length : diffuseWidth(study)
}

export function termsOf(study: Study, variable: number): readonly number[] {
  if (variable < study.columns.length) return study.predictors[variable].columns
  const first = 1 + study.terms.length + (variable - study.columns.length) * MOST_DIRECTIONS
  return range(widthOf(study, variable)).map((term) => first + term)
}

/** The variable that a term belongs to, and its place there. */
export function ownerOf(study: Study, column: number): [variable: number, place: number] {
  const beyond = column - 1 - study.terms.length
  if (beyond >= 0)
    return [study.columns.length + Math.floor(beyond / MOST_DIRECTIONS), beyond % MOST_DIRECTIONS]
  const { predictor } = study.terms[column - 1]
  return [predictor, column - study.predictors[predictor].columns[0]]
}

/** The columns of some variables, after the ones if there is an intercept. */
export function columnsOf(study: Study, variables: readonly number[], intercept = study.intercept) {
  const columns = intercept ? [ONES] : []
  for (const variable of variables) columns.push(...termsOf(study, variable))
  return columns
}
