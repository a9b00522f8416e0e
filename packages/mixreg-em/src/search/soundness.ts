import { inner, range, sum } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import { ONES, type Study } from '../data/study'
import type { Structure } from '../em/component'
import { marginalVariances } from '../em/covariance'
import type { Run } from '../em/loop'
import { regressorCounts } from './structure'

/** A group is narrow when its standard deviation is this many times below the groups' mean. */
const NARROW = 3
const SPARE_ROWS = 3
/** A group is small below this many times the fewest rows. */
export const SMALL_GROUP = 2.5

/** The fewest rows that support regressions of this many terms and their variances. */
export const leastGroupSize = (counts: readonly number[]) => 2 * Math.max(...counts) + 2

/** The same for a whole model. One group cannot chase rows, nor noise if all the predictors would fit. */
export function leastRows(study: Study, structure: Structure): number {
  const counts = regressorCounts(study, structure)
  const isSafe = structure.groups === 1 && study.terms.length + SPARE_ROWS < study.size
  return isSafe ? Math.max(...counts) + SPARE_ROWS : leastGroupSize(counts)
}

/** Kish's size of a group: a few heavy rows are still a few rows. */
function distinctSize({ study, memberships }: Frame, run: Run, group: number): number {
  const size = run.sizes[group]
  return study.bulks
    ? Math.min(size, size ** 2 / inner(study.bulks, memberships.column(group)))
    : size
}

/** A small, narrow group is a spike if some set of so many rows would be as narrow by chance. */
function isSpike(
  { components, sizes }: Run,
  group: number,
  size: number,
  counts: readonly number[],
): boolean {
  const total = sum(sizes)
  if (size >= SMALL_GROUP * leastGroupSize(counts)) return false
  const variances = components.map(marginalVariances)
  const logRatios = counts.map((_, m) => {
    const pooled = sum(variances.map((own, k) => sizes[k] * own[m])) / total
    return Math.log(pooled / variances[group][m]) / 2
  })
  if (Math.max(...logRatios) < Math.log(NARROW)) return false
  const spare = counts.map((count) => size - count - 1)
  return (
    inner(
      spare,
      logRatios.map((ratio) => Math.max(ratio, 0)),
    ) <
    size * (1 + Math.log(total / size))
  )
}

/** Whether a group sits on one or two values of a response that has only a few. */
function followsValues(frame: Frame, group: number): boolean {
  return frame.study.responses.some(({ step, isRating }, m) => {
    if (!isRating) return false
    const columns = [ONES, frame.responseColumn(m)]
    const [size, total, , squares] = frame.columns.products(
      frame.memberships.column(group),
      columns,
    )
    return squares / size - (total / size) ** 2 < step ** 2 / 3
  })
}

/** The groups that only exploit the unbounded likelihood. The Frame must hold the run's E-step. */
export function spuriousGroups(frame: Frame, structure: Structure, run: Run): number[] {
  const counts = regressorCounts(frame.study, structure)
  const least = leastRows(frame.study, structure)
  return range(structure.groups).filter((k) => {
    const size = distinctSize(frame, run, k)
    if (size < least - 1e-9) return true
    return structure.groups > 1 && (isSpike(run, k, size, counts) || followsValues(frame, k))
  })
}
