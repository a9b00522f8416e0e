/**
 * A variable is what enters or leaves an equation whole. With p predictors, the variables are
 * numbered: the predictors, their bends, their products and surfaces, and last the diffuse effect.
 * With a category of many levels, a product is each level's slopes and a surface each level's curves.
 * Terms are numbered too, so parameters mean the same on every thread and in every subsample.
 */
import type { Basis, Column } from '@vs/core'
import { range } from '@vs/core/numeric'
import { levels as byLevel, product, spline } from '@vs/design'
import { diffuseWidth, MOST_DIRECTIONS } from './directions'
import { knotsOf } from './knots'
import { evenRows, type Study, takeCells, type Units } from './study'
import { unitsOf } from './units'

/** The Frame's column of ones. The predictors' own terms follow it. */
export const ONES = 0

/** The terms of ever finer splines. Each one's knots are among the next one's, or nearly. */
export const BEND_WIDTHS = [1, 3, 7, 15, 31]

const ROWS_FOR_UNITS = 200

/** A predictor of so few values, or with this share of the rows on one, has gaps whatever the groups. */
const FEW_VALUES = 12
const HEAP = 0.2

export function isContinuous({ reference }: Study, predictor: number): boolean {
  const { values, levels } = reference[predictor]
  const counts = new Map<number, number>()
  for (const value of levels ? [] : values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return counts.size > FEW_VALUES && Math.max(...counts.values()) < HEAP * values.length
}

/** A category of more levels has shrunken interactions. */
export const FEW_LEVELS = 5

export const levelCount = ({ columns }: Study, predictor: number) =>
  columns[predictor].levels?.length ?? 0

const firstProduct = ({ columns }: Study) => columns.length * (1 + BEND_WIDTHS.length)

export const bendOf = ({ columns }: Study, predictor: number, fineness: number) =>
  columns.length * (1 + fineness) + predictor

export const productOf = (study: Study, a: number, b: number) =>
  firstProduct(study) + Math.min(a, b) * study.columns.length + Math.max(a, b)

/** The products of each one's line and its first bend. It takes the number that the pair has in falling order. */
export const surfaceOf = (study: Study, a: number, b: number) =>
  firstProduct(study) + Math.max(a, b) * study.columns.length + Math.min(a, b)

/** Small effects of all the predictors, shrunken by a ridge. */
export const diffuseOf = (study: Study) => firstProduct(study) + study.columns.length ** 2

export function kindOf(study: Study, variable: number) {
  if (variable < study.columns.length) {
    return study.predictors[variable].columns.length > 0 ? 'linear' : 'effects'
  }
  if (variable < firstProduct(study)) return 'bend'
  if (variable === diffuseOf(study)) return 'diffuse'
  const [a, b] = sourcesOf(study, variable)
  if (Math.max(levelCount(study, a), levelCount(study, b)) > FEW_LEVELS)
    return a < b ? 'slopes' : 'curves'
  return a < b ? 'product' : 'surface'
}

/** Whether a variable has random coefficients for each level of a category, in place of columns. */
export function isByLevel(study: Study, variable: number): boolean {
  const kind = kindOf(study, variable)
  return kind === 'effects' || kind === 'slopes' || kind === 'curves'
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

/** A bend, a product or a surface, as learnt from the reference rows. */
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

const curveOf = (column: Column): Basis => (column.levels ? byLevel() : spline({ bends: 1 }))

function learn(study: Study, variable: number): Derived {
  const columns = sourcesOf(study, variable).map((predictor) => study.reference[predictor])
  const isBend = kindOf(study, variable) === 'bend'
  const bends = BEND_WIDTHS[finenessOf(study, variable)]
  const of = kindOf(study, variable) === 'surface' ? columns.map(curveOf) : undefined
  const basis: Basis = isBend ? spline({ bends, line: false }) : product(of && { of })
  const knots = isBend && knotsOf(columns[0], bends + 2)
  const state = knots ? { knots } : basis.learn(columns)
  // A term's units serve only to keep its numbers near 1, so a few rows will do.
  const few = columns.map((column) =>
    takeCells(column, evenRows(column.values.length, ROWS_FOR_UNITS)),
  )
  const values = new Float64Array(few[0].values.length)
  const units = basis.names(state, ['a', 'b']).map((_, term) => {
    basis.write(state, few, term, values)
    return unitsOf(values)
  })
  return { basis, state, units }
}

/** The number of columns that a variable brings to an equation. */
export function widthOf(study: Study, variable: number): number {
  if (variable < study.columns.length) return study.predictors[variable].columns.length
  if (variable === diffuseOf(study)) return diffuseWidth(study)
  return isByLevel(study, variable) ? 0 : derivedOf(study, variable).units.length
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
