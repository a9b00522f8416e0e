import { inner, range, sum } from '@vs/core/numeric'
import type { Combination } from '@vs/kernels'
import { frameOf } from '../data/frame'
import type { Rows } from '../data/prepare'
import { columnsOf, ONES, type Study, termAt } from '../data/study'
import { expect, rowLogDensities } from '../em/loop'
import { isConstant } from '../em/membership'
import type { Information } from '../explain/information'
import { union } from '../numbers'
import type { Fit } from '../search/fit'
import { dimensionOf, widthOf } from '../search/structure'
import { likeliest, sharesOf } from './groups'
import { type FittedComponent, FORMAT, type MixtureModel, termNames } from './mixture'

/** A standardised coefficient below this is zero, as those of a constant group are. */
const ROUNDING_ERROR = 1e-14

/** The groups by decreasing weight, and equal ones by their first row. */
export function inOrder(study: Study, fit: Fit): Fit {
  const frame = frameOf(study)
  expect(frame, fit)
  const labels = likeliest(sharesOf(frame, fit.sizes.length))
  const rounded = fit.sizes.map((size) => Math.round(size * 1e4))
  const order = range(rounded.length).sort(
    (a, b) => rounded[b] - rounded[a] || labels.indexOf(a) - labels.indexOf(b),
  )
  const take = <Item>(items: readonly Item[]) => order.map((k) => items[k])
  const { ranks } = fit.structure
  return {
    ...fit,
    structure: { ...fit.structure, ...(ranks && { ranks: take(ranks) }) },
    components: take(fit.components),
    gates: take(fit.gates),
    sizes: take(fit.sizes),
    spurious: fit.spurious.map((k) => order.indexOf(k)),
  }
}

/** What standardising the responses adds to each row's log density. */
export const logJacobian = ({ responses }: Study) =>
  sum(responses.map(({ scale }) => Math.log(scale)))

/** The Study's index of each response, in the user's order. */
export function responseOrder({ study, input }: Rows): number[] {
  return input.responseNames.map((name) => study.responses.findIndex((each) => each.name === name))
}

/** How much each coefficient of a standardised regression adds to its value at the user's origin. */
const atOrigin = (study: Study, { columns }: Combination) =>
  columns.map((column) =>
    column === ONES ? 1 : -termAt(study, column).centre / termAt(study, column).scale,
  )

/** The intercept, then the slopes on `columns`, for predictors in the user's units. */
function unscaled(study: Study, combination: Combination, columns: readonly number[]): number[] {
  const coefficients = combination.coefficients.map((each) =>
    Math.abs(each) < ROUNDING_ERROR ? 0 : each,
  )
  const slopes = new Map(combination.columns.map((column, j) => [column, coefficients[j]]))
  return [
    inner(atOrigin(study, combination), coefficients),
    ...columns.map((column) => (slopes.get(column) ?? 0) / termAt(study, column).scale),
  ]
}

/** The parameters that each response's equation takes from one group. */
function parameterCounts(study: Study, { structure }: Fit, group: number): number[] {
  const { support, ranks } = structure
  return support.map((variables) => {
    const width = widthOf(study, variables)
    const slopes = ranks
      ? (ranks[group] * (width + support.length - ranks[group])) / support.length
      : width
    return slopes + Number(study.intercept)
  })
}

function componentOf(
  data: Rows,
  fit: Fit,
  k: number,
  columns: readonly number[],
  information?: Information,
): FittedComponent {
  const { study } = data
  const { regressions, variances, loadings, degrees } = fit.components[k]
  const order = responseOrder(data)
  const each = <Value>(value: (m: number, scale: number) => Value) =>
    order.map((m) => value(m, study.responses[m].scale))
  const equations = regressions.map((regression) => unscaled(study, regression, columns))
  const counts = parameterCounts(study, fit, k)
  const size = fit.sizes[k]
  const spare = counts.map((count) => Math.max(size - count, 1))
  // Maximum likelihood divides by n where least squares divides by n − p.
  const errorOf = (m: number, weights: readonly number[], scale: number) => {
    const variance = information?.varianceOf(information.coefficientsOf(k, m), weights) ?? 0
    return variance > 0 ? scale * Math.sqrt((variance * size) / spare[m]) : null
  }
  const slopeError = (m: number, column: number, scale: number) => {
    const unit = regressions[m].columns.map((own) => Number(own === column))
    return unit.includes(1) ? errorOf(m, unit, scale / termAt(study, column).scale) : null
  }
  const [first, own] = [0, k].map((group) => unscaled(study, fit.gates[group], columns))
  const hasGates = !isConstant(fit.gates)
  return {
    weight: hasGates ? size / sum(fit.sizes) : Math.exp(own[0]),
    ...(fit.structure.ranks && { rank: fit.structure.ranks[k] }),
    intercepts: each((m, scale) => study.responses[m].centre + scale * equations[m][0]),
    // Adding zero turns −0, which JSON cannot hold, into 0.
    coefficients: each((m, scale) => equations[m].slice(1).map((slope) => scale * slope + 0)),
    variances: each((m, scale) => scale * variances[m] * scale),
    loadings: loadings.map((factor) => each((m, scale) => scale * factor[m] + 0)),
    degreesOfFreedom: degrees.length > 1 ? each((m) => degrees[m]) : [...degrees],
    ...(hasGates && { logOdds: own.map((value, j) => value - first[j]) }),
    inflation: each((m) => (size + counts[m]) / spare[m]),
    ...(information && {
      standardErrors: {
        intercepts: each((m, scale) => errorOf(m, atOrigin(study, regressions[m]), scale)),
        coefficients: each((m, scale) => columns.map((column) => slopeError(m, column, scale))),
      },
    }),
  }
}

/** A fit in the user's names and units. */
export function modelOf(data: Rows, fit: Fit, information?: Information): MixtureModel {
  const { study, input, weights } = data
  const { support } = fit.structure
  const variables = union([...support, isConstant(fit.gates) ? [] : study.membership])
  const columns = columnsOf(study, variables, false)
  const predictors = variables.map((variable) => {
    const { name, levels } = study.variables[variable]
    return { name, ...(levels && { levels }) }
  })
  const supports = responseOrder(data).map((m) => [
    study.responses[m].name,
    support[m].map((variable) => study.variables[variable].name),
  ])
  const rows = sum(weights)
  return {
    ...FORMAT,
    responses: [...input.responseNames],
    predictors,
    terms: termNames(predictors),
    support: Object.fromEntries(supports),
    components: fit.components.map((_, k) => componentOf(data, fit, k, columns, information)),
    logLikelihood: inner(weights, rowLogDensities(frameOf(study), fit)) - rows * logJacobian(study),
    dimension: dimensionOf(study, fit.structure),
    rows,
  }
}
