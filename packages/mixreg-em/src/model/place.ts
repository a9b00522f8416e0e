import { range } from '@vs/core/numeric'
import { Frame } from '../data/frame'
import { ONES } from '../data/study'
import type { Parameters } from '../em/component'
import type { Mixture } from './mixture'

/** A Frame in the user's units on some complete rows, and the mixture's parameters in it. */
export function place(
  mixture: Mixture,
  predictors: readonly Float64Array[],
  responses: readonly Float64Array[],
  rows: readonly number[],
): { frame: Frame; parameters: Parameters } {
  const take = (all: Float64Array) => ({
    values: Float64Array.from(rows, (row) => all[row]),
    centre: 0,
    scale: 1,
  })
  const terms = mixture.predictors.flatMap(({ levels }, j) => {
    const term = take(predictors[j])
    return levels?.slice(1).map((_, index) => ({ ...term, code: index + 1 })) ?? term
  })
  const unbounded = { leastVariance: 0, mostVariance: Infinity, step: 0 }
  const frame = new Frame({
    weights: new Float64Array(rows.length).fill(1),
    size: rows.length,
    terms,
    variables: [],
    responses: mixture.responses.map((name, m) => ({ name, ...take(responses[m]), ...unbounded })),
    intercept: true,
    forced: [],
    membership: [],
    mostGroups: mixture.components.length,
  })
  const columns = range(terms.length + 1)
  const components = mixture.components.map((component) => ({
    regressions: component.coefficients.map((slopes, m) => ({
      columns,
      coefficients: [component.intercepts[m], ...slopes],
    })),
    variances: component.variances,
    loadings: component.loadings,
    degrees: component.degreesOfFreedom,
  }))
  const gates = mixture.components.map(({ weight, logOdds }) =>
    logOdds
      ? { columns, coefficients: logOdds }
      : { columns: [ONES], coefficients: [Math.log(weight)] },
  )
  return { frame, parameters: { components, gates } }
}
