import { inner, range, sum } from '@vs/core/numeric'
import { MOST_MODEL_COLUMNS } from '../data/frame'
import { columnsOf } from '../data/variables'
import type { Posterior, Structure } from '../em/component'
import type { Run } from '../em/loop'
import { onUnits } from '../em/subjects'
import { union } from '../numbers'
import { regressorCounts, type Search } from './size'

/** A group is narrow when its standard deviation is this many times below the groups' mean. */
const NARROW = 3
const SPARE_ROWS = 3
/** A group is small below this many times the fewest rows. */
const SMALL_GROUP = 2.5
/** Fewer rows are outliers, however little a group of their own would cost: 8, or 25 of 10,000, or a fifth of a tiny table. */
export const fewestRows = (rows: number) => Math.max(Math.min(8, rows / 5), Math.sqrt(rows) / 4)
/** One subject is not a group, however many rows it has. */
const FEWEST_SUBJECTS = 1.5

/** The fewest rows for a group. One group cannot chase rows, nor noise if all the predictors would fit. */
function leastRows(search: Search, structure: Structure): number {
  const { terms, size } = search.study
  const counts = regressorCounts(search, structure)
  const [own, common] = [
    Math.max(...counts.map((each) => each.own)),
    Math.max(...counts.map((each) => each.common)),
  ]
  if (structure.groups === 1)
    return own <= terms.length + 1 && terms.length + SPARE_ROWS < size
      ? own + SPARE_ROWS
      : 2 * own + 2
  const tail = 2 * own * structure.groups + 2 * common + 2 > size ? Infinity : 0
  return tail + Math.max((structure.isPooled ? 1.5 : 2) * own + 2, fewestRows(size))
}

/** Whether equal groups would have enough rows for this model. */
export function canSupport(search: Search, structure: Structure): boolean {
  const { study } = search
  return (
    structure.groups * leastRows(search, structure) <=
      Math.min(study.size, study.weights.length) + 1e-9 &&
    (study.terms.length < MOST_MODEL_COLUMNS ||
      columnsOf(study, union(structure.support)).length < MOST_MODEL_COLUMNS)
  )
}

/** Each group's variance of each response, if the ComponentModel has such a thing. */
function variancesOf(
  { frame, models }: Search,
  structure: Structure,
  { components }: Run,
): number[][] {
  return components.map((component) =>
    frame.scoped(() => {
      const residualOf = models[structure.model].residuals(frame, component, frame.weights, 'none')
      return structure.support
        .map((_, m) => frame.scoped(() => residualOf(m)))
        .map(({ hasVariance, precision }) => (hasVariance ? 1 / precision : 1))
    }),
  )
}

/** A small, narrow group is a spike if some set of so many rows would be as narrow by chance. */
function isSpike(
  search: Search,
  structure: Structure,
  run: Run,
  group: number,
  size: number,
): boolean {
  const total = sum(run.sizes)
  const variances = variancesOf(search, structure, run)
  const logRatios = variances[group].map(
    (own, m) => Math.log(sum(variances.map((each, k) => run.sizes[k] * each[m])) / total / own) / 2,
  )
  if (Math.max(...logRatios) < Math.log(NARROW)) return false
  const spare = regressorCounts(search, structure).map(({ own, common }) => size - own - common - 1)
  return (
    inner(
      spare,
      logRatios.map((ratio) => Math.max(ratio, 0)),
    ) <
    size * (1 + Math.log(total / size))
  )
}

/** The groups that only exploit the unbounded likelihood. */
export function spuriousGroups(
  search: Search,
  structure: Structure,
  run: Run,
  { memberships }: Posterior,
): number[] {
  const { unitWeights } = search.study
  const least = leastRows(search, structure)
  const widest = Math.max(
    ...regressorCounts(search, structure).map(({ own, common }) => own + common),
  )
  const units = onUnits(
    search.frame,
    (each) => each.posteriorOf({ memberships, sizes: run.sizes }).sizes,
  )
  return range(structure.groups).filter((k) => {
    if (structure.groups > 1 && units[k] < FEWEST_SUBJECTS) return true
    // Kish's size of a group: a few heavy rows are still a few rows.
    const size = Math.min(
      run.sizes[k],
      unitWeights ? run.sizes[k] ** 2 / inner(unitWeights, memberships.column(k)) : Infinity,
    )
    if (size < least - 1e-9) return true
    const isSmall =
      structure.groups > 1 &&
      !structure.isPooled &&
      size < SMALL_GROUP * Math.max(least, 2 * widest + 2)
    return isSmall && isSpike(search, structure, run, k, size)
  })
}
