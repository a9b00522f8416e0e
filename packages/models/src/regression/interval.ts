import type { Family, Shape } from '@vs/core'
import { clamp } from '@vs/core/numeric'
import { normalQuantile } from '@vs/core/tails'
import { quantileOf } from '@vs/families'
import type { Law } from './model'

/** A quantile, from values that stand at even steps of probability. */
export function interpolate(sorted: readonly number[], p: number): number {
  const place = clamp(p * (sorted.length + 1) - 1, 0, sorted.length - 1)
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]]
  return below + (place % 1) * (above - below)
}

function errorAt({ errors, family }: Law, shape: Shape, p: number): number | undefined {
  if (errors) return interpolate(errors, p)
  return family.name === 'gaussian' ? -normalQuantile(p) * Math.sqrt(shape[0]) : undefined
}

/** Each row's predictive quantile at probability p, if the response's law has one. */
export function quantiles(
  law: Law,
  family: Family,
  rows: { eta: Float64Array; means: readonly number[]; trials?: Float64Array },
  p: number,
): number[] | undefined {
  const { eta, means, trials } = rows
  const error = errorAt(law, law.shape, p)
  const [least] = law.bounds ?? [-Infinity]
  if (error !== undefined)
    return Number.isNaN(error) ? undefined : means.map((mean) => Math.max(least, mean + error))
  if (!family.cdf || (law.family.name === 'binomial' && !trials)) return undefined
  return means.map((near, row) => {
    const cdf = (y: number) => family.cdf?.(y, eta[row], law.shape, trials?.[row]) ?? 0
    return Number.isFinite(near)
      ? quantileOf(cdf, p, { near, isDiscrete: family.isDiscrete })
      : Number.NaN
  })
}
