import {
  type Column,
  createRandom,
  type Dataset,
  type Family,
  type Observations,
  splitUnits,
  takeRows,
} from '@vs/core'
import { clamp, extremesOf, inner, range, sum } from '@vs/core/numeric'
import { observationsOf } from '@vs/families'
import type { Problem } from '../problem/problem'
import type { Brief } from './ensemble'

/** A longer table is sampled for the model, down to about this many numbers, but no fewer rows. */
const MOST_CELLS = 4_000_000
const FEWEST_SAMPLED = 20_000
const USUAL_TERMS = 100
/** In ranges of the middle 98% of a response. */
const ABSURD = 1000
const LOGARITHMIC = ['poisson', 'negative-binomial']

/** A response and its law. Rows that are held out have no weight. */
export interface Target {
  readonly family: Family
  readonly observations: Observations
  readonly offset?: Float64Array
  /** For plain counts, 0 and the largest: a logarithmic link is not to be trusted beyond it. */
  readonly bounds?: readonly [number, number]
}

export function sampled(data: Dataset, { hasRemainder }: Brief): Dataset {
  const terms = USUAL_TERMS + (hasRemainder ? data.predictors.length : 0)
  const parts = Math.floor(data.rowCount / Math.max(FEWEST_SAMPLED, MOST_CELLS / terms))
  if (parts < 2) return data
  const partOf = splitUnits(
    { ...data, subject: undefined, time: undefined },
    parts,
    createRandom(0, 'sample'),
  )
  return takeRows(
    data,
    range(data.rowCount).filter((row) => partOf[row] === 0),
  )
}

/** Pulls in the values that are so absurdly far out that their squares would hide all the others. */
export function tamed(column: Column): Column {
  const sorted = column.values.toSorted()
  const skipped = Math.ceil(0.01 * sorted.length)
  const [low, high] = [sorted[skipped], sorted[sorted.length - 1 - skipped]]
  const reach = ABSURD * (high - low)
  if (column.levels || !(reach > 0)) return column
  return {
    ...column,
    values: column.values.map((value) => clamp(value, low - reach, high + reach)),
  }
}

/** Sampling weights add up to Kish's effective size. */
export function targetsOf(data: Dataset, { families }: Problem): Target[] {
  const factor = data.weights ? sum(data.weights) / inner(data.weights, data.weights) : 1
  const weights = data.weights?.map((weight) => factor * weight)
  return data.responses.map((column, m) => ({
    family: families[m],
    observations: { ...observationsOf(data, column, families[m]), weights },
    offset: data.offset?.values,
    bounds:
      LOGARITHMIC.includes(families[m].spec.name) && !data.offset
        ? [0, extremesOf(column.values)[1]]
        : undefined,
  }))
}
