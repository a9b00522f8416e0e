import { type Column, type Dataset, type Family, InputError, type Observations } from '@vs/core'
import { extremesOf } from '@vs/core/numeric'
import { binomial } from './binomial'
import { countFault } from './checks'
import { cox } from './cox'
import { gaussian } from './gaussian'
import { multinomial } from './multinomial'
import { negativeBinomial } from './negative-binomial'
import { poisson } from './poisson'

type Roles = Pick<Dataset, 'weights' | 'trials' | 'event' | 'strata' | 'offset'>

const EVENT = /^(1|true|t|yes|y|event|dead|died|death|deceased|fail(ed|ure)?)$/i
const NO_EVENT = /^(0|false|f|no|n|censored|alive|living)$/i
/** Whole numbers that never come this near 0, such as prices or years, are measurements. */
const HIGHEST_LEAST_COUNT = 20

const distinct = (values: Float64Array) => [...new Set(values)].sort((a, b) => a - b)

/** 1 for an event, from 0/1, from R's 1/2, or from words. */
function eventsOf({ name, values, levels }: Column): Float64Array {
  if (!levels) {
    const isOneTwo = values.includes(2) && values.every((value) => value === 1 || value === 2)
    return isOneTwo ? values.map((value) => value - 1) : values
  }
  const unclear = levels.find((level) => !EVENT.test(level) && !NO_EVENT.test(level))
  if (unclear === undefined) return values.map((code) => Number(EVENT.test(levels[code])))
  throw new InputError(`Is "${unclear}" in column "${name}" an event? Write 1, or 0 if censored.`)
}

/** Numbers that stand for classes, such as −1 and 1, as levels. A binomial's 0 and 1 stay. */
function asClasses(column: Column, family: Family): Column {
  if (column.levels || !family.isCategorical) return column
  const classes = distinct(column.values)
  const isCoded = family.isRelative
    ? classes.every(Number.isInteger)
    : classes.length === 2 && !(classes[0] === 0 && classes[1] === 1)
  if (!isCoded) return column
  const codes = new Map(classes.map((value, code) => [value, code]))
  const values = column.values.map((value) => codes.get(value) ?? Number.NaN)
  return { name: column.name, values, levels: classes.map(String) }
}

/** A response with its rows' roles. Given a Family, it is coded as that needs it, and checked. */
export function observationsOf(data: Roles, response: Column, family?: Family): Observations {
  const { weights, trials, event, strata } = data
  const { name, values, levels } = family && !trials ? asClasses(response, family) : response
  const observations = {
    name,
    y: values,
    levels,
    weights,
    trials: trials?.values,
    event: event && eventsOf(event),
    strata: strata?.values,
  }
  family?.check(observations)
  return observations
}

/** Whether a response could be counts. */
export const isCounts = ({ values, levels, isDate }: Column) =>
  !levels && !isDate && !values.some(countFault) && values.some((value) => value > 0)

/** Whether it is worth trying a law of counts on a response. */
export const mayBeCounts = (response: Column, hasOffset: boolean) =>
  isCounts(response) && (hasOffset || extremesOf(response.values)[0] <= HIGHEST_LEAST_COUNT)

/** ℓ without predictors, less BIC's price of the shape. */
function nullScore(family: Family, observations: Observations): number {
  const { intercepts, shape } = family.start(observations)
  const rows = observations.y.length
  const eta = new Float64Array(rows).fill(intercepts[0])
  return family.expand(observations, eta, shape) - (shape.length * Math.log(rows)) / 2
}

/**
 * The Family that a response calls for. Whole numbers are counts if they have an offset, or if they
 * reach down towards 0 and a law of counts fits them better than the normal. Counts that vary more
 * than Poisson's are negative binomial, although predictors may yet explain the excess.
 */
export function familyFor(data: Roles, response: Column): Family {
  const { name, values, levels } = response
  if (data.event || data.strata) return cox()
  if (data.trials) return binomial()
  if (levels) return levels.length > 2 ? multinomial() : binomial()
  const [least, most] = extremesOf(values)
  if (least < most && values.every((y) => y === least || y === most)) return binomial()
  if (!mayBeCounts(response, data.offset !== undefined)) return gaussian()
  const candidates = [poisson(), negativeBinomial(), ...(data.offset ? [] : [gaussian()])]
  const scores = candidates.map((family) => nullScore(family, { name, y: values }))
  return candidates[scores.indexOf(Math.max(...scores))]
}
