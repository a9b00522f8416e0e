import type { Warning } from '@vs/core'
import { range, sum } from '@vs/core/numeric'
import { chiSquareQuantile } from '@vs/core/tails'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import type { Sample } from '../data/prepare'
import type { Study } from '../data/study'
import { zeros } from '../numbers'
import type { Fit } from '../search/fit'
import type { Search } from '../search/size'

/** A group with less than this share of the rows, and fewer than `TINY_ROWS`, is tiny. */
const TINY_SHARE = 0.1
const TINY_ROWS = 20
/** The chance that a table with Gaussian noise has any row flagged. */
const FALSE_OUTLIER = 0.01
/** Levels tell the groups apart if they leave this share of the errors of a guess without them. */
const ERRORS_LEFT = 0.4

/** The input rows, from 1, that Gaussian noise of any group's scale would not give; worst first. */
export function outliersOf(
  { frame, study, models }: Search,
  { rows }: Sample,
  { structure, components }: Fit,
): number[] {
  const { distances } = models[structure.model]
  if (!distances) return []
  const nearest = new Float64Array(rows.length).fill(Infinity)
  for (const component of components) {
    frame.scoped(() => {
      for (const [row, distance] of distances(frame, component).entries())
        nearest[row] = Math.min(nearest[row], distance)
    })
  }
  const limit = chiSquareQuantile(FALSE_OUTLIER / rows.length, study.responses.length)
  return range(rows.length)
    .filter((row) => nearest[row] > limit)
    .sort((a, b) => nearest[b] - nearest[a])
    .map((row) => rows[row] + 1)
}

function flooredVariances(
  { frame, study, models }: Search,
  { structure, components }: Fit,
): string[] {
  return components.flatMap((component, k) =>
    frame.scoped(() => {
      const residualOf = models[structure.model].residuals(frame, component, frame.ones, 'none')
      const isFloored = (m: number) => {
        const { hasVariance, precision } = frame.scoped(() => residualOf(m))
        return hasVariance && precision * study.responses[m].leastVariance > 1 - 1e-9
      }
      return study.responses.flatMap(({ name }, m) =>
        isFloored(m) ? `${name} in group ${k + 1}` : [],
      )
    }),
  )
}

/** What the user should know about the groups' sizes and variances, and about stray rows. */
export function noticesOf(search: Search, fit: Fit, outliers: readonly number[]): Warning[] {
  const tiny = fit.sizes.flatMap((size, k) =>
    fit.spurious.includes(k) || size < Math.min(TINY_SHARE * search.study.size, TINY_ROWS)
      ? `group ${k + 1} (${formatNumber(size, 2)} rows)`
      : [],
  )
  const floored = flooredVariances(search, fit)
  const notice = (code: string, { length }: readonly unknown[], message: string) =>
    length > 0 ? [{ code, message }] : []
  return [
    ...notice('tiny-group', tiny, `Too small or too narrow to trust: ${listNames(tiny)}.`),
    ...notice(
      'variance-floor',
      floored,
      `The variance is at its floor for ${listNames(floored)}: the fit is as exact as rounding, or the bounds, allow.`,
    ),
    ...notice(
      'outliers',
      outliers,
      `${countOf(outliers.length, 'row lies', 'rows lie')} far from every group: row ${listNames(outliers)}.`,
    ),
  ]
}

/** A categorical predictor whose levels are the groups: they are then not hidden. */
export function observedGroups({ columns }: Study, groups: number, labels: Int32Array): Warning[] {
  const errorsOf = (counts: number[]) => sum(counts) - Math.max(...counts)
  const overall = zeros(groups)
  for (const k of labels) overall[k]++
  const found = columns.find(({ levels, values }) => {
    if (!levels || levels.length > 3 * groups) return false
    const counts = levels.map(() => zeros(groups))
    for (const [row, k] of labels.entries()) counts[values[row]][k]++
    return sum(counts.map(errorsOf)) < ERRORS_LEFT * errorsOf(overall)
  })
  return found
    ? [
        {
          code: 'observed-groups',
          message: `The groups largely follow the levels of ${found.name}.`,
        },
      ]
    : []
}
