import type { Column } from '@vs/core'
import type { Gauge } from './moments'
import type { PathOptions } from './options'

/** Columns whose signatures are this close are compared cell by cell. */
const CLOSE_SIGNATURES = 1e-8

/** What a coefficient multiplies: a numeric predictor, or the indicator of one level. */
export interface Term {
  readonly predictor: string
  readonly level?: string
  /** Times its coefficient, this is its part in the deviation of the predictor's effect. */
  readonly spread: number
}

export const termName = ({ predictor, level }: Term) =>
  level === undefined ? predictor : `${predictor} = ${level}`

/** How one term becomes a column of the design: (value − centre) / scale. */
export interface Recipe {
  /** Its place among the terms. */
  readonly term: number
  readonly values: Float64Array
  /** The level whose indicator it is, or −1. */
  readonly code: number
  readonly centre: number
  readonly scale: number
}

export interface Encoding {
  readonly terms: Term[]
  /** For each predictor. One that is constant has none. */
  readonly recipes: Recipe[][]
  /** The predictors that may be constant or copies of others. */
  readonly suspects: Column[]
}

/**
 * Two levels make one 0/1 column. More get an indicator each, over the root of its share: the
 * length of their coefficients is then the deviation of the effect, whatever the levels are called.
 */
function levelRecipes(column: Column, gauge: Gauge, terms: Term[], options: PathOptions): Recipe[] {
  const { standardize = true, intercept = true } = options
  const { name: predictor, values, levels = [] } = column
  const shares = gauge.shares(column)
  const codes = [...shares.keys()].filter((code) => shares[code] > 0)
  const isPair = codes.length === 2 && intercept
  const recipes = codes.slice(isPair ? 1 : 0).map((code) => {
    const spread = Math.sqrt(shares[code] * (isPair ? shares[codes[0]] : 1))
    const term = terms.push({ predictor, level: levels[code], spread }) - 1
    return { term, values, code, centre: 0, scale: standardize ? spread : 1 }
  })
  return codes.length > 1 ? recipes : []
}

/** Whether each signature is close to another, or to that of a constant. */
function findClose(signatures: Float64Array): Set<number> {
  const sorted = signatures.toSorted()
  const close = new Set([0])
  for (let i = 1; i < sorted.length; i++) {
    if (sorted[i] - sorted[i - 1] < CLOSE_SIGNATURES) close.add(sorted[i - 1]).add(sorted[i])
  }
  return close
}

export function encode(
  predictors: readonly Column[],
  gauge: Gauge,
  options: PathOptions,
): Encoding {
  const { standardize = true, intercept = true } = options
  const terms: Term[] = []
  const recipes: Recipe[][] = []
  const signatures = new Float64Array(predictors.length)
  for (let j = 0; j < predictors.length; j++) {
    const column = predictors[j]
    const { mean, deviation, signature } = gauge.measure(column)
    if (column.levels) {
      recipes.push(levelRecipes(column, gauge, terms, options))
      if (column.levels.length <= 2) signatures[j] = signature
      continue
    }
    const term = terms.push({ predictor: column.name, spread: deviation }) - 1
    const centre = intercept ? mean : 0
    const scale = standardize ? deviation : 1
    recipes.push(deviation > 0 ? [{ term, values: column.values, code: -1, centre, scale }] : [])
    signatures[j] = signature
  }
  const close = findClose(signatures)
  return { terms, recipes, suspects: predictors.filter((_, j) => close.has(signatures[j])) }
}
