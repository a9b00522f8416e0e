import {
  type Column,
  type Dataset,
  type Family,
  InputError,
  type Observations,
  type Warning,
} from '@vs/core'
import { medianOfSorted } from '@vs/core/numeric'
import { listNames } from '@vs/core/text'
import { binomial, familyFor, fitGlm, gaussian, observationsOf } from '@vs/families'
import { clipLevel } from '../fit/huber'
import { commonLevels } from './cells'

/** A value that fills more than this share of the rows has no say in where to clip. */
const CROWDED = 0.25
const FEWEST_ROWS_OF_CLASS = 5
const MOST_CLASSES = 32
const MOST_RESPONSES = 64

/** What the working fit maximises, for a response that least squares does not suit. */
export interface Likelihood {
  readonly family: Family
  readonly observations: Observations
  /** η without predictors, offset included. */
  readonly start: Float64Array
  readonly shape: readonly number[]
  /** The response is 0 or 1, so that its mean gives its whole law. */
  readonly isBinary: boolean
}

/** A numeric response, a survival time, or the indicator of one class. */
export interface Response {
  readonly name: string
  /** The name of the column that it comes from. */
  readonly source: string
  /** About 0, and of size about 1: the response or, with a likelihood, its score without predictors. */
  readonly values: Float64Array
  /** The rows whose residuals set the clipping level; none if they are not clipped. */
  readonly clipRows: Int32Array
  readonly likelihood?: Likelihood
  /** The class that it indicates, among its column's. */
  readonly classCode?: number
  /** The other classes of its column determine it. */
  readonly isImplied?: boolean
}

export const isSurvival = (family: Family) => !!family.isRelative && !family.isCategorical

function numericResponse({ name, values: original }: Column): Response {
  const sorted = original.toSorted()
  const centre = medianOfSorted(sorted)
  const centred = original.map((value) => value - centre)
  const rows = new Int32Array(original.length).map((_, row) => row)
  const run = Math.floor(CROWDED * sorted.length)
  const crowded = new Set(sorted.filter((value, i) => value === sorted[i + run]))
  const clipRows = rows.filter((row) => !crowded.has(original[row]))
  const scale = clipLevel(
    centred,
    rows.filter((row) => centred[row] !== 0),
    sorted,
  )
  return { name, source: name, values: centred.map((value) => value / scale), clipRows }
}

function likelihoodResponse(
  family: Family,
  observations: Observations,
  offset?: Float64Array,
): Response {
  const { eta, shape } = fitGlm(family, observations, [], { offset })
  const [score, curvature] = [new Float64Array(eta.length), new Float64Array(eta.length)]
  family.expand(observations, eta, shape, { score, curvature })
  const isBinary = family.spec.name === 'binomial' && !observations.trials
  const { name } = observations
  const likelihood = { family, observations, start: eta, shape, isBinary }
  return { name, source: name, values: score, clipRows: new Int32Array(), likelihood }
}

export function binaryResponse(
  source: string,
  name: string,
  y: Float64Array,
  offset?: Float64Array,
): Response {
  return { ...likelihoodResponse(binomial(), { name, y }, offset), source }
}

function classIndicators(column: Column, { offset }: Dataset, warnings: Warning[]): Response[] {
  const { name, values, levels = [] } = column
  const classes =
    levels.length === 2
      ? [1]
      : commonLevels(column, MOST_CLASSES, FEWEST_ROWS_OF_CLASS).sort((a, b) => a - b)
  if (classes.length === 0) {
    throw new InputError(
      `The response "${name}" is text, and none of its classes has ${FEWEST_ROWS_OF_CLASS} rows.`,
    )
  }
  if (levels.length > 2 && classes.length < levels.length) {
    const pooled = listNames(levels.filter((_, code) => !classes.includes(code)))
    warnings.push({
      code: 'rare-classes',
      message: `Pooled the rarest classes of ${name}: ${pooled}.`,
    })
  }
  return classes.map((code, k) => {
    const y = values.map((value) => Number(value === code))
    const indicator = binaryResponse(name, `${name} = ${levels[code]}`, y, offset?.values)
    return { ...indicator, classCode: code, isImplied: k > 1 && k === classes.length - 1 }
  })
}

/** Whole numbers that never reach 0 are amounts, on which a logarithmic link would extrapolate wildly. */
function calledFamily(data: Dataset, column: Column): Family {
  const family = familyFor(data, column)
  const isAmount =
    !family.isCategorical && !isSurvival(family) && !data.offset && !column.values.includes(0)
  return isAmount ? gaussian() : family
}

/** The Family of each response: the one given, or else the one that its values call for. */
export const familiesOf = (data: Dataset, family?: Family): Family[] =>
  data.responses.map((column) => family ?? calledFamily(data, column))

/** Plain counts are searched as numbers, whose clipped mean needs no law. Pooling goes into `warnings`. */
export function responsesOf(
  data: Dataset,
  families: readonly Family[],
  warnings: Warning[],
): Response[] {
  const offset = data.offset?.values
  const responses = data.responses.flatMap((column, m) => {
    const family = families[m]
    const observations = observationsOf({ ...data, weights: undefined }, column, family)
    const { name, y, levels } = observations
    if (column.levels || (levels && levels.length > 2))
      return classIndicators({ name, values: y, levels }, data, warnings)
    if (family.isCategorical || isSurvival(family) || (offset && !family.isQuadratic))
      return likelihoodResponse(family, observations, offset)
    return numericResponse({
      name,
      values: offset ? y.map((value, row) => value - offset[row]) : y,
    })
  })
  if (responses.length <= MOST_RESPONSES) return responses
  throw new InputError(
    `blocks takes at most ${MOST_RESPONSES} responses, counting each class; got ${responses.length}.`,
  )
}
