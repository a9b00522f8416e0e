import { countOf, formatNumber, listNames, range, type Warning } from '@vs/core'
import { chiSquareQuantile } from '@vs/core/tails'
import { frameOf } from '../data/frame'
import type { Rows } from '../data/prepare'
import type { Study } from '../data/study'
import { marginalVariances } from '../em/covariance'
import { writeDistances } from '../em/density'
import type { Fit } from '../search/fit'

/** The chance that a table with Gaussian noise has any row flagged. */
const FALSE_OUTLIER = 0.01
/** A group with less than this share of the rows, and fewer than `TINY_ROWS`, is tiny. */
const TINY_SHARE = 0.1
const TINY_ROWS = 20

/** Each row's squared distance from the group that it fits best. */
export function distancesToNearest(study: Study, fit: Fit): Float64Array {
  const frame = frameOf(study)
  const responses = range(study.responses.length)
  const nearest = new Float64Array(study.weights.length).fill(Infinity)
  for (const component of fit.components) {
    writeDistances(frame, component, responses)
    for (let row = 0; row < nearest.length; row++)
      nearest[row] = Math.min(nearest[row], frame.distances[row])
  }
  return nearest
}

export const outlierLimit = ({ weights, responses }: Study) =>
  chiSquareQuantile(FALSE_OUTLIER / weights.length, responses.length)

/** The input rows, from 1, that Gaussian noise of any group's scale would not give; worst first. */
export function outliersOf({ study, rows }: Rows, fit: Fit): number[] {
  const [nearest, limit] = [distancesToNearest(study, fit), outlierLimit(study)]
  return range(rows.length)
    .filter((row) => nearest[row] > limit)
    .sort((a, b) => nearest[b] - nearest[a])
    .map((row) => rows[row] + 1)
}

/** What the user should know about the groups' sizes and variances, and about stray rows. */
export function noticesOf({ study }: Rows, fit: Fit, outliers: readonly number[]) {
  const notices: Warning[] = []
  const notice = (code: string, message: string) => notices.push({ code, message })
  const tiny = range(fit.sizes.length).filter(
    (k) => fit.spurious.includes(k) || fit.sizes[k] < Math.min(TINY_SHARE * study.size, TINY_ROWS),
  )
  if (tiny.length > 0) {
    const listed = tiny.map((k) => `group ${k + 1} (${formatNumber(fit.sizes[k], 2)} rows)`)
    notice('tiny-group', `Too small or too narrow to trust: ${listNames(listed)}.`)
  }
  const floored = fit.components.flatMap((component, k) => {
    const variances = marginalVariances(component)
    return study.responses
      .filter(({ leastVariance }, m) => variances[m] <= leastVariance)
      .map(({ name }) => `${name} in group ${k + 1}`)
  })
  if (floored.length > 0) {
    const reason = 'the fit is as exact as rounding, or the bounds, allow'
    notice('variance-floor', `The variance is at its floor for ${listNames(floored)}: ${reason}.`)
  }
  if (outliers.length > 0) {
    notice(
      'outliers',
      `${countOf(outliers.length, 'row lies', 'rows lie')} far from every group: row ${listNames(outliers)}.`,
    )
  }
  return notices
}
