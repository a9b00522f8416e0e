import { type Column, InputError } from '@vs/core'
import { range } from '@vs/core/numeric'
import { ascending } from '../numbers'
import { granularityOf } from './granularity'
import type { Response } from './study'

/** The least variance of a group, relative to the square of the response's spread within a cluster. */
const EXACT_VARIANCE = 1e-12
/** Between groups so far apart, the rounding of doubles allows no less. */
const FINEST_VARIANCE = 1e-22
/** Beyond these, in the user's units and in the response's own, products of squares overflow. */
const LARGEST_SCALE = 1e140
const FARTHEST = 1e40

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

/** The scale, unless the values fall in clusters that are far narrower than the gaps between them. */
function clusterScale(sorted: Float64Array, scale: number): number {
  const widths = range(20)
    .map((slice) => quantile(sorted, (slice + 1) / 20) - quantile(sorted, slice / 20))
    .filter((width) => width > 0)
    .sort(ascending)
  return Math.min(scale, 100 * (widths[widths.length >> 1] ?? scale))
}

/** How near an origin may come to the first value, which would earn an unbounded Jacobian, the more so with ties. */
function marginOf(sorted: Float64Array, step: number): number {
  const ties = sorted.findIndex((value) => value !== sorted[0])
  return Math.max(step / 2, Math.abs(sorted[ties] - sorted[0]) * (ties > 1 ? 0.5 : 0.1))
}

export interface ResponseSettings {
  readonly intercept: boolean
  /** [a_Σ, A_Σ], in the user's units. */
  readonly varianceBounds?: readonly [number, number]
}

/** Checks a complete response, and finds its units and the floor of its variance. */
export function describeResponse(column: Column, settings: ResponseSettings): Response {
  const { name, values } = column
  const sorted = values.toSorted()
  const { step, distinct } = granularityOf(sorted)
  if (distinct === 1) {
    throw new InputError(`Response "${name}" is constant (${values[0]}): leave it out.`)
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
  const exactFloor = Math.max(
    EXACT_VARIANCE * (clusterScale(sorted, scale) / scale) ** 2,
    FINEST_VARIANCE,
  )
  // At this variance, density times step is at most 1: no value is more than certain.
  const roundingFloor = (step / scale) ** 2 / (2 * Math.PI)
  const [least, most] = (settings.varianceBounds ?? [0, Infinity]).map(
    (bound) => bound / scale / scale,
  )
  const mostVariance = Math.min(most, Number.MAX_VALUE)
  return {
    name,
    values,
    centre,
    scale,
    leastVariance: Math.min(Math.max(exactFloor, roundingFloor, least), mostVariance),
    mostVariance,
    step: step / scale,
    range: [sorted[0], sorted[sorted.length - 1]],
    margins: [marginOf(sorted, step), marginOf(sorted.toReversed(), step)],
    distinct,
    levels: column.levels,
  }
}
