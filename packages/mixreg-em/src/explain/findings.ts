import { countOf, formatNumber, listNames, type Warning } from '@vs/core'
import { chiSquareQuantile } from '@vs/core/tails'
import { frameOf } from '../data/frame'
import type { Prepared } from '../data/prepare'
import { EXACT_VARIANCE } from '../data/responses'
import { marginalVariances } from '../em/covariance'
import { writeDistances } from '../em/density'
import { range } from '../numbers'
import type { Fit } from '../search/fit'
import { type Difference, differencesOf } from './differences'
import type { Information } from './information'
import { rivalsOf } from './rivals'

/** The chance that a table with Gaussian noise has any row flagged. */
const FALSE_OUTLIER = 0.01
/** A group with less than this share of the rows, and fewer than `TINY_ROWS`, is tiny. */
const TINY_SHARE = 0.1
const TINY_ROWS = 20

/** The input rows, from 1, that Gaussian noise of any group's scale would not give; worst first. */
export function outliersOf({ study, rows }: Prepared, fit: Fit): number[] {
  const frame = frameOf(study)
  const responses = range(study.responses.length)
  const nearest = new Float64Array(rows.length).fill(Infinity)
  for (const component of fit.components) {
    writeDistances(frame, component, responses)
    for (let row = 0; row < rows.length; row++)
      nearest[row] = Math.min(nearest[row], frame.distances[row])
  }
  const limit = chiSquareQuantile(FALSE_OUTLIER / rows.length, responses.length)
  return range(rows.length)
    .filter((row) => nearest[row] > limit)
    .sort((a, b) => nearest[b] - nearest[a])
    .map((row) => rows[row] + 1)
}

function respects(differences: readonly Difference[]): string {
  const [level, spread] = [
    differences.some((each) => each.level),
    differences.some((each) => each.spread),
  ]
  const words = [...(level ? ['level'] : []), ...(spread ? ['spread'] : [])]
  return words.length > 0 ? `differ only in ${words.join(' and ')}` : 'are hard to tell apart'
}

/** Reasons to doubt that the groups follow different regressions. */
export function doubtsOf({ study }: Prepared, fit: Fit, information?: Information): Warning[] {
  if (fit.structure.groups === 1) return []
  const rivals = rivalsOf(frameOf(study), fit)
  if (rivals.curve) {
    const message =
      'The groups may be just pieces of one curve: one curved regression fits at least as well.'
    return [{ code: 'one-curve', message }]
  }
  const differences = information ? differencesOf(fit, information) : []
  const alike = differences.filter(({ slopes }) => !slopes)
  const doubts: Warning[] = []
  if (alike.length > 0 && alike.length === differences.length) {
    const message = `The groups share their slopes and ${respects(alike)}. One regression with skewed or uneven noise would look the same.`
    doubts.push({ code: 'same-slopes', message })
  } else if (alike.length > 0) {
    const pairs = alike.map(
      (each) => `${each.groups.map((k) => k + 1).join(' and ')} ${respects([each])}`,
    )
    doubts.push({ code: 'some-same-slopes', message: `Groups ${pairs.join('; ')}.` })
  }
  if (rivals.spread) {
    const message =
      'The groups may differ only in spread: one regression whose spread changes with the predictors fits at least as well.'
    doubts.push({ code: 'uneven-spread', message })
  }
  return doubts
}

/** What the user should know about the groups' sizes and variances, and about stray rows. */
export function noticesOf({ study }: Prepared, fit: Fit, outliers: readonly number[]) {
  const notices: Warning[] = []
  const notice = (code: string, message: string) => notices.push({ code, message })
  const tiny = range(fit.sizes.length).filter(
    (k) => fit.spurious.includes(k) || fit.sizes[k] < Math.min(TINY_SHARE * study.size, TINY_ROWS),
  )
  if (tiny.length > 0) {
    const listed = tiny.map((k) => `group ${k + 1} (${formatNumber(fit.sizes[k], 2)} rows)`)
    notice('tiny-group', `Too small or too narrow to trust: ${listNames(listed)}.`)
  }
  const atFloor = (isExact: boolean) =>
    fit.components.flatMap((component, k) => {
      const variances = marginalVariances(component)
      return study.responses
        .filter(
          ({ leastVariance }, m) =>
            variances[m] <= leastVariance && isExact === leastVariance <= EXACT_VARIANCE,
        )
        .map(({ name }) => `${name} in group ${k + 1}`)
    })
  const [exact, rounded] = [atFloor(true), atFloor(false)]
  if (exact.length > 0) {
    notice(
      'variance-floor',
      `The fit is exact, so the variance is at its floor, for ${listNames(exact)}.`,
    )
  }
  if (rounded.length > 0) {
    notice(
      'variance-floor',
      `The variance is at the floor set by rounding or by the bounds for ${listNames(rounded)}.`,
    )
  }
  if (outliers.length > 0) {
    notice(
      'outliers',
      `${countOf(outliers.length, 'row lies', 'rows lie')} far from every group: row ${listNames(outliers)}.`,
    )
  }
  return notices
}
