import { type Column, InputError } from '@vs/core'
import type { Response } from './study'

/** The least variance of a group, relative to the square of the response's scale. */
export const EXACT_VARIANCE = 1e-12
/** Beyond these, in the user's units and in the response's own, products of squares overflow. */
const LARGEST_SCALE = 1e140
const FARTHEST = 1e40
/** A response with at most this many values is a rating or a small count. */
const FEW_VALUES = 12

/** The smallest gap between sorted values, and how many distinct ones there are. */
function granularity(sorted: Float64Array): { step: number; distinct: number } {
  // Values that differ by rounding error alone, such as 0.1 + 0.2 and 0.3, are one value.
  const noise = 4 * Number.EPSILON * Math.max(-sorted[0], sorted[sorted.length - 1])
  let step = Infinity
  let distinct = 1
  for (let i = 1; i < sorted.length; i++) {
    const gap = sorted[i] - sorted[i - 1]
    if (gap <= noise) continue
    distinct++
    step = Math.min(step, gap)
  }
  return { step, distinct }
}

function quantile(sorted: Float64Array, share: number): number {
  const position = share * (sorted.length - 1)
  return (sorted[Math.floor(position)] + sorted[Math.ceil(position)]) / 2
}

/** The narrowest central range that is not empty: one wild value must not set the units. */
function robustScale(sorted: Float64Array): number {
  const widths = [0.25, 0.1, 0.01, 0].map(
    (tail) => quantile(sorted, 1 - tail) - quantile(sorted, tail),
  )
  return widths.find((width) => width > 0) ?? 0
}

export interface ResponseSettings {
  readonly intercept: boolean
  readonly mostGroups: number
  /** [a_Σ, A_Σ], in the user's units. */
  readonly varianceBounds?: readonly [number, number]
}

/** Checks a complete response, and finds its units and the floor of its variance. */
export function describeResponse(column: Column, settings: ResponseSettings): Response {
  const { name, values } = column
  if (column.levels) {
    throw new InputError(`Response "${name}" is text; a mixture of regressions needs numbers.`)
  }
  const sorted = values.toSorted()
  const { step, distinct } = granularity(sorted)
  if (distinct === 1) {
    throw new InputError(`Response "${name}" is constant (${values[0]}): leave it out.`)
  }
  if (distinct === 2 && settings.mostGroups > 1) {
    throw new InputError(
      `Response "${name}" is binary, so groups would only follow its two values: leave it out, or use it as a predictor.`,
    )
  }
  const scale = robustScale(sorted)
  if (!(scale > 1 / LARGEST_SCALE && sorted[sorted.length - 1] - sorted[0] < LARGEST_SCALE)) {
    throw new InputError(`Response "${name}" is too large or too small to be squared: rescale it.`)
  }
  const centre = settings.intercept ? quantile(sorted, 0.5) : 0
  const wild = values.find((value) => Math.abs(value - centre) > FARTHEST * scale)
  if (wild !== undefined) {
    throw new InputError(
      `Response "${name}" holds ${wild}, over ${FARTHEST} times its usual size. Is that a code for a missing value?`,
    )
  }
  const isRounded = distinct <= values.length / 2
  // At this variance, density times step is at most 1: no value is more than certain.
  const roundingFloor = isRounded ? (step / scale) ** 2 / (2 * Math.PI) : 0
  const [least, most] = (settings.varianceBounds ?? [0, Infinity]).map(
    (bound) => bound / scale / scale,
  )
  const mostVariance = Math.min(most, Number.MAX_VALUE)
  return {
    name,
    values,
    centre,
    scale,
    leastVariance: Math.min(Math.max(EXACT_VARIANCE, roundingFloor, least), mostVariance),
    mostVariance,
    step: isRounded && distinct <= FEW_VALUES ? step / scale : 0,
  }
}

/** An order that depends on the values alone, not on names, units or places in the file. */
export function inCanonicalOrder(responses: readonly Response[]): Response[] {
  const key = ({ values, centre, scale }: Response) =>
    values.reduce((total, value, row) => total + Math.sqrt(row + 1) * Math.abs(value - centre), 0) /
    scale
  return responses
    .map((response) => ({ response, key: key(response) }))
    .sort((a, b) => a.key - b.key)
    .map(({ response }) => response)
}
