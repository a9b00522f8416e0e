import type { Dataset } from '@vs/core'
import { inner, sum } from '@vs/core/numeric'
import { fitAutoregression, innovations } from './autoregression'
import { analyseVariance, type Units, unitMeans, unitsBy } from './units'

/** Rows of a unit are taken to differ by at least this share of the variance of the units' innovations. */
const LEAST_WITHIN = 0.02
/** With fewer degrees of freedom within the units, their variance there is not worth estimating. */
const FEWEST_WITHIN = 10

/**
 * L: a linear map after which the rows' errors are uncorrelated, so that least squares on mapped
 * columns, the constant among them, is generalised least squares. Errors of variance 1 keep it.
 */
export interface Whitening {
  readonly role: 'subject' | 'time'
  readonly units: Units
  /** Of a subject's residuals, or of neighbours in time. */
  readonly correlation: number
  /** Overwrites v with Lv. */
  apply(values: Float64Array): void
  /** Overwrites v with L′v. */
  applyTransposed(values: Float64Array): void
}

export const lagCorrelation = (centred: Float64Array) =>
  inner(centred.subarray(1), centred) / inner(centred, centred) || 0

/** At variance 1, and without those that are constant. */
function standardised(residuals: readonly Float64Array[]): Float64Array[] {
  return residuals.flatMap((values) => {
    const mean = sum(values) / values.length
    const centred = values.map((value) => value - mean)
    const deviation = Math.sqrt(inner(centred, centred) / values.length)
    return deviation > 0 ? [centred.map((value) => value / deviation)] : []
  })
}

/**
 * Learns how the residuals are related: through a random intercept for each subject or, without
 * subjects, through an autoregression of the moments' means. The responses share one law.
 */
export function learnWhitening(
  { subject, time }: Pick<Dataset, 'subject' | 'time'>,
  residuals: readonly Float64Array[],
): Whitening | undefined {
  const column = subject ?? time
  const errors = column ? standardised(residuals) : []
  if (!column || errors.length === 0) return undefined
  const units = unitsBy(column)
  const { of, sizes } = units
  const tables = errors.map((values) => analyseVariance(units, values))
  const average = (figure: (table: (typeof tables)[number]) => number) =>
    sum(tables.map(figure)) / tables.length
  const between = average((table) => table.betweenVariance)
  const measured = average((table) => table.withinVariance)

  const series = tables.map((table) => table.centredMeans)
  const model = subject || sizes.length < 3 ? undefined : fitAutoregression(series)
  const innovation = model ? (model.at(-1)?.deviation ?? 1) ** 2 : between
  const isMeasured = tables[0].withinDegrees >= FEWEST_WITHIN
  const within = Math.max(measured, (isMeasured ? LEAST_WITHIN : 1) * innovation) || 1

  const timesSize = (each: Float64Array, power: number) =>
    each.map((value, unit) => (sizes[unit] === 1 ? value : value * sizes[unit] ** power))

  function share(means: Float64Array, transposed: boolean): Float64Array {
    if (!model) return means.map((mean, unit) => mean / Math.sqrt(sizes[unit] * between + within))
    if (!transposed) return timesSize(innovations(model, means), -0.5)
    return timesSize(innovations(model, timesSize(means, 0.5), true), -1)
  }

  /** Rows keep their deviations from their unit's mean, and share the mean's innovation. */
  function map(values: Float64Array, transposed: boolean): void {
    const means = unitMeans(units, values)
    const shared = share(means, transposed)
    const scale = 1 / Math.sqrt(within)
    for (let row = 0; row < of.length; row++) {
      values[row] = scale * (values[row] - means[of[row]]) + shared[of[row]]
    }
  }

  return {
    role: subject ? 'subject' : 'time',
    units,
    correlation: model
      ? average((table) => lagCorrelation(table.centredMeans))
      : between / (between + measured) || 0,
    apply: (values) => map(values, false),
    applyTransposed: (values) => map(values, true),
  }
}
