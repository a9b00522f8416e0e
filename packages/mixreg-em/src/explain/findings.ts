import type { Warning } from '@vs/core'
import { range } from '@vs/core/numeric'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import type { Rows } from '../data/prepare'
import { marginalVariances } from '../em/covariance'
import type { Fit } from '../search/fit'
import { farRows } from '../search/outliers'

/** A group with less than this share of the rows, and fewer than `TINY_ROWS`, is tiny. */
const TINY_SHARE = 0.1
const TINY_ROWS = 20

/** The input rows, from 1, that lie far from every group; worst first. */
export const outliersOf = ({ study, rows }: Rows, fit: Fit) =>
  farRows(study, fit).map((row) => rows[row] + 1)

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
