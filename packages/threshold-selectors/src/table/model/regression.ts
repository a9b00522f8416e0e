import type { Dataset } from '@vs/core'
import { range } from '@vs/core/numeric'
import type { Expansion, Prepared } from '@vs/design'
import { hazardsOf, type Law, type RegressionModel, regressionModel } from '@vs/models'
import { isSurvival } from '../problem/responses'
import type { Validated } from './folds'
import type { Target } from './targets'

/** With so many rows, intervals follow the held-out errors themselves and not the normal law. */
const ROWS_FOR_ERRORS = 200
const MOST_ERRORS = 399

function lawOf(
  data: Dataset,
  { family, observations, bounds }: Target,
  { eta, heldOut }: Validated,
): Law {
  const { y, levels, weights } = observations
  const start = family.start(observations).shape
  const law = {
    family: family.spec,
    shape: family.fitShape?.(observations, heldOut, start) ?? start,
    ...(bounds && { bounds }),
  }
  if (levels) return { ...law, classes: levels }
  if (isSurvival(family)) return { ...law, hazards: hazardsOf(data, family, eta) }
  if (!family.isQuadratic || weights || y.length < ROWS_FOR_ERRORS) return law
  const sorted = y.map((value, row) => value - heldOut[row]).sort()
  const count = Math.min(MOST_ERRORS, y.length)
  return {
    ...law,
    errors: range(count).map(
      (k) => sorted[Math.round(((k + 1) * (y.length + 1)) / (count + 1)) - 1],
    ),
  }
}

/** The fits as a model that stands alone, in the user's units. */
export function toRegression(
  prepared: Prepared,
  data: Dataset,
  targets: readonly Target[],
  fits: readonly Validated[],
): RegressionModel {
  const equations = fits.flatMap((fit) => fit.equations)
  const firsts = new Map<Expansion, number>()
  let size = 0
  for (const { slopes } of equations) {
    for (const { expansion } of slopes.keys()) {
      if (firsts.has(expansion)) continue
      firsts.set(expansion, size)
      size += expansion.names.length
    }
  }
  const intercepts = equations.map(({ intercept }) => intercept)
  const coefficients = equations.map(({ slopes }, e) => {
    const own = new Array<number>(size).fill(0)
    for (const [{ expansion, term, centre, scale }, slope] of slopes) {
      own[(firsts.get(expansion) ?? 0) + term] = slope * scale || 0
      intercepts[e] -= slope * scale * centre
    }
    return own
  })
  const laws = targets.map((target, m) => lawOf(data, target, fits[m]))
  const named = { ...prepared, data: { ...prepared.data, responseNames: data.responseNames } }
  return regressionModel(named, [...firsts.keys()], { intercepts, coefficients, laws })
}
