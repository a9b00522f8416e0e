import type { Column } from '@vs/core'

/** The rows of one subject, or of one moment. */
export interface Units {
  /** Each row's unit. Units follow the order of the column's values; a blank cell is a unit of its own. */
  readonly of: Int32Array
  readonly sizes: Int32Array
}

export function unitsBy({ values }: Column): Units {
  const known = new Set(values.filter((value) => !Number.isNaN(value)).sort())
  const places = new Map([...known].map((value, place) => [value, place]))
  let count = places.size
  const of = Int32Array.from(values, (value) => places.get(value) ?? count++)
  const sizes = new Int32Array(count)
  for (const unit of of) sizes[unit]++
  return { of, sizes }
}

export function unitTotals({ of, sizes }: Units, values: Float64Array): Float64Array {
  const totals = new Float64Array(sizes.length)
  for (let row = 0; row < of.length; row++) totals[of[row]] += values[row]
  return totals
}

export function unitMeans(units: Units, values: Float64Array): Float64Array {
  const means = unitTotals(units, values)
  for (let unit = 0; unit < means.length; unit++) means[unit] /= units.sizes[unit]
  return means
}

/** One-way analysis of variance: the sums of squares and their degrees of freedom. */
export function analyseVariance(units: Units, values: Float64Array) {
  const means = unitMeans(units, values)
  const overall = values.reduce((total, value) => total + value) / values.length
  let [between, within] = [0, 0]
  for (let row = 0; row < values.length; row++) {
    between += (means[units.of[row]] - overall) ** 2
    within += (values[row] - means[units.of[row]]) ** 2
  }
  const [betweenDegrees, withinDegrees] = [means.length - 1, values.length - means.length]
  const withinVariance = within / withinDegrees || 0
  const excess = between / betweenDegrees - withinVariance
  return {
    between,
    within,
    betweenDegrees,
    withinDegrees,
    withinVariance,
    /** Of the units' true means. */
    betweenVariance: Math.max(0, (excess * means.length) / values.length) || 0,
    centredMeans: means.map((mean) => mean - overall),
  }
}
