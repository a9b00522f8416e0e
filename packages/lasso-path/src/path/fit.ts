import type { Shape } from '@vs/core'
import { clamp, meanOf } from '@vs/core/numeric'
import { lacksIntercept } from '../solver/likelihood'
import type { WorkingSet } from '../solver/working-set'
import type { Problem } from './problem'

/** A linear model in the user's units. Only the terms with a coefficient are listed. */
export interface SparseFit {
  /** Places among the path's `terms`, in no particular order. */
  readonly active: readonly number[]
  /** For each equation (a response, or one of three or more classes), a coefficient for each of `active`. */
  readonly coefficients: readonly (readonly number[])[]
  /** One for each equation. */
  readonly intercepts: readonly number[]
  /** The Family's other parameters, if it has any, such as a negative binomial's θ. */
  readonly shape?: Shape
}

/** Takes coefficients of the problem's standardised columns, which it overwrites, to the user's units. */
export function inUserUnits(
  { terms, responseScales, likelihood, limits }: Problem,
  fit: { active: number[]; coefficients: number[][]; intercepts: readonly number[]; shape?: Shape },
): SparseFit {
  const { active, coefficients, shape } = fit
  const intercepts = responseScales.map((scale, m) => {
    const values = coefficients[m]
    let intercept = scale * fit.intercepts[m]
    for (let i = 0; i < active.length; i++) {
      const term = active[i]
      values[i] *= scale / terms.scaleOf(term)
      if (limits) {
        const j = terms.owners[term]
        values[i] = clamp(values[i], limits.lower[j], limits.upper[j])
      }
      intercept -= terms.centreOf(term) * values[i]
    }
    return likelihood && lacksIntercept(likelihood) ? 0 : intercept
  })
  return { active, coefficients, intercepts, ...(shape?.length && { shape }) }
}

/** The set's coefficients, in the user's units. */
export function fitOf(problem: Problem, set: WorkingSet, shape?: Shape): SparseFit {
  const { columns, starts, responseScales } = problem
  const { values, stride } = set.coefficients
  const active: number[] = []
  const coefficients = responseScales.map((): number[] => [])
  for (let block = 0; block < set.blocks; block++) {
    if (set.lengths[block] === 0) continue
    const offset = starts[set.variables[block]] - set.starts[block]
    for (let slot = set.starts[block]; slot < set.starts[block + 1]; slot++) {
      active.push(columns[offset + slot])
      for (let m = 0; m < coefficients.length; m++) coefficients[m].push(values[m * stride + slot])
    }
  }
  const intercepts = responseScales.map((_, m) => set.intercept(m))
  return inUserUnits(problem, { active, coefficients, intercepts, shape })
}

/**
 * Without a penalty, a fit has many codings. This is the one that a penalty would pick: each text
 * column's effects average zero over the rows, and each term's average zero over the classes.
 */
export function centreEffects(
  { terms, intercept, likelihood }: Problem,
  fit: SparseFit,
): SparseFit {
  const { active } = fit
  const isLevel = (term: number) => {
    const j = terms.owners[term]
    return (
      intercept && terms.list[term].level !== undefined && terms.starts[j + 1] - terms.starts[j] > 1
    )
  }
  let equations = fit.coefficients.map((values, m) => {
    const means = new Map<number, number>()
    for (const [i, term] of active.entries()) {
      const j = terms.owners[term]
      if (isLevel(term))
        means.set(j, (means.get(j) ?? 0) + values[i] * terms.list[term].spread ** 2)
    }
    const isFixed = likelihood && lacksIntercept(likelihood)
    const level = isFixed ? 0 : [...means.values()].reduce((a, b) => a + b, fit.intercepts[m])
    return [level, ...values.map((value, i) => value - (means.get(terms.owners[active[i]]) ?? 0))]
  })
  if (likelihood?.family.isRelative && equations.length > 1) {
    const means = equations[0].map((_, i) => meanOf(equations.map((each) => each[i])))
    equations = equations.map((each) => each.map((value, i) => value - means[i]))
  }
  const intercepts = equations.map(([first]) => first)
  return { ...fit, intercepts, coefficients: equations.map((each) => each.slice(1)) }
}
