import {
  type Basis,
  checkChoice,
  type Dataset,
  type Family,
  InputError,
  type Warning,
} from '@vs/core'
import { linear, spline } from '@vs/design'
import { observationsOf } from '@vs/families'
import { isLasso, toPenalty } from '../penalties/catalog'
import { ElasticNet } from '../penalties/elastic-net'
import type { Penalty } from '../penalties/penalty'
import type { GroupedDesign } from '../solver/design'
import { type Likelihood, lacksIntercept, likelihoodOf } from '../solver/likelihood'
import { withMemory } from '../solver/memory'
import { boundsOf, type Limits } from './bounds'
import { WeightedMoments } from './moments'
import type { PathOptions } from './options'
import { type DesignMaker, designMaker } from './term-design'
import { Terms } from './terms'
import { formVariables, type Variables } from './variables'

/** A table and the options, in the solver's terms. */
export interface Problem extends Variables {
  readonly data: Dataset
  readonly terms: Terms
  readonly makeDesign: DesignMaker
  readonly intercept: boolean
  readonly family: Family
  /** Absent under least squares. */
  readonly likelihood?: Likelihood
  /** Under least squares: each response, less the offset and divided by its scale. */
  readonly responses: readonly Float64Array[]
  /** One for each equation: a response, or a class. They are 1 under a likelihood. */
  readonly responseScales: readonly number[]
  readonly responseSpreads: readonly number[]
  readonly penalty: Penalty
  readonly limits?: Limits
  readonly warnings: readonly Warning[]
}

function basisOf(given: PathOptions['basis']): Basis | undefined {
  const named = { linear, spline }
  const basis =
    typeof given === 'string'
      ? named[checkChoice('basis', given, ['linear', 'spline'] as const)]()
      : given
  if (basis === undefined) return undefined
  if (typeof basis?.write !== 'function')
    throw new InputError('basis must be a name, or an object with a method "write".')
  const spec = 'spec' in basis ? (basis as Basis).spec : { name: 'unnamed', options: {} }
  return spec.name === 'linear' ? undefined : Object.create(basis, { spec: { value: spec } })
}

function leastSquaresOf(data: Dataset, moments: WeightedMoments, options: PathOptions) {
  const offset = data.offset?.values
  const columns = data.responses.map(({ name, values }) => ({
    name,
    values: offset ? values.map((y, row) => y - offset[row]) : values,
  }))
  const sizes = columns.map((column) => {
    const { mean, deviation } = moments.measure(column)
    return Math.hypot(deviation, options.intercept === false ? mean : 0) || 1
  })
  const isScaled = sizes.length > 1 && options.standardizeResponses !== false
  return {
    responses: columns.map(({ values }, m) =>
      isScaled ? values.map((y) => y / sizes[m]) : values,
    ),
    responseSpreads: sizes,
    responseScales: sizes.map((size) => (isScaled ? size : 1)),
  }
}

/** Poses some rows of a table that has been checked. Here a numeric response may well be constant. */
export function poseRows(data: Dataset, given: PathOptions, family: Family): Problem {
  const likelihood = family.isQuadratic
    ? undefined
    : likelihoodOf(family, observationsOf(data, data.responses[0], family), data.offset?.values)
  const intercept = given.intercept !== false || (!!likelihood && lacksIntercept(likelihood))
  const options = { ...given, intercept }
  const ones = likelihood?.intercepts.map(() => 1)
  const posed = withMemory((allocate) => {
    const moments = new WeightedMoments(data, allocate)
    return {
      ...(ones
        ? { responses: [], responseSpreads: ones, responseScales: ones }
        : leastSquaresOf(data, moments, options)),
      terms: new Terms(data, moments, options, basisOf(options.basis)),
    }
  })
  const { terms, responseSpreads: sizes } = posed
  const { alpha = 1, penalty } = options
  const limits = boundsOf(data, options)
  const { variables, warnings } = formVariables(data, terms, options, limits)
  return {
    ...variables,
    ...posed,
    data,
    makeDesign: designMaker(terms, data),
    intercept,
    family,
    likelihood,
    limits,
    // Over the size of a single response, the ridge term leaves the answer free of its units.
    penalty:
      penalty && !isLasso(penalty)
        ? toPenalty(penalty)
        : new ElasticNet(alpha, (1 - alpha) / (sizes.length === 1 ? sizes[0] : 1)),
    warnings: [...data.warnings, ...warnings],
  }
}

/** The problem's standardised design, which reads straight from the table. */
export function designOf(problem: Problem): GroupedDesign {
  const { terms, columns, starts, factors, intercept, limits, responseScales } = problem
  const scaled = (byPredictor: Float64Array) =>
    Float64Array.from(
      columns,
      (t) => (byPredictor[terms.owners[t]] * terms.scaleOf(t)) / responseScales[0],
    )
  const bounds = limits && { lower: scaled(limits.lower), upper: scaled(limits.upper) }
  return { ...problem.makeDesign(columns), starts, factors, intercept, bounds }
}

/** The same problem on some of its variables only. */
export function restrict(problem: Problem, support: readonly number[]): Problem {
  const { starts, columns } = problem
  const kept = support.map((g) => columns.subarray(starts[g], starts[g + 1]))
  const ends = new Int32Array(support.length + 1)
  for (const [i, { length }] of kept.entries()) ends[i + 1] = ends[i] + length
  const joined = new Int32Array(ends[support.length])
  for (const [i, places] of kept.entries()) joined.set(places, ends[i])
  return {
    ...problem,
    starts: ends,
    columns: joined,
    factors: Float64Array.from(support, (g) => problem.factors[g]),
    counts: Int32Array.from(support, (g) => problem.counts[g]),
    freedoms: Int32Array.from(support, (g) => problem.freedoms[g]),
  }
}
