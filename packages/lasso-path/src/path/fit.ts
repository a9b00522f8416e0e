import type { WorkingSet } from '../solver/working-set'
import type { Problem } from './problem'

/** A linear model in the user's units. Only the terms with a coefficient are listed. */
export interface SparseFit {
  /** Places among the path's `terms`, in no particular order. */
  readonly active: readonly number[]
  /** For each response, a coefficient for each of `active`. */
  readonly coefficients: readonly (readonly number[])[]
  /** One for each response. */
  readonly intercepts: readonly number[]
}

/** The set's coefficients, taken back to the user's units. */
export function fitOf(problem: Problem, set: WorkingSet): SparseFit {
  const { encoding, columns, starts, responseScales } = problem
  const { values, stride } = set.coefficients
  const active: number[] = []
  const coefficients = responseScales.map((): number[] => [])
  const intercepts = responseScales.map((scale, m) => scale * set.intercept(m))
  for (let block = 0; block < set.blocks; block++) {
    if (set.lengths[block] === 0) continue
    const offset = starts[set.variables[block]] - set.starts[block]
    for (let slot = set.starts[block]; slot < set.starts[block + 1]; slot++) {
      const term = columns[offset + slot]
      active.push(term)
      for (let m = 0; m < responseScales.length; m++) {
        const coefficient = (responseScales[m] * values[m * stride + slot]) / encoding.scales[term]
        coefficients[m].push(coefficient)
        intercepts[m] -= encoding.centres[term] * coefficient
      }
    }
  }
  return { active, coefficients, intercepts }
}
