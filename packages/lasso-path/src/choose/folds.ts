import { type Dataset, InputError, type Random, splitUnits } from '@vs/core'
import { range } from '@vs/core/numeric'
import { countOf } from '@vs/core/text'
import type { Problem } from '../path/problem'

/** A class must have a row to hold out and two to learn from, or one for each fold. */
const FEWEST_ROWS = 3

/** The sets of rows of which every fit needs some: each class, the events, or the counts above 0. */
function neededRows({ likelihood, data }: Problem): { name: string; rows: number[] }[] {
  if (!likelihood) return []
  const { family, observations } = likelihood
  const { y, levels, event, trials, name } = observations
  const where = (label: string, test: (row: number) => boolean) => ({
    name: label,
    rows: range(data.rowCount).filter(test),
  })
  if (event) return [where(`The event in "${data.event?.name}"`, (row) => event[row] === 1)]
  if (family.isCategorical && !trials)
    return (levels ?? ['0', '1']).map((level, code) =>
      where(`The class "${level}" of "${name}"`, (row) => y[row] === code),
    )
  if (!family.isDiscrete) return []
  const failures = trials ? [where(`A failure in "${name}"`, (row) => y[row] < trials[row])] : []
  return [where(`A count above 0 in "${name}"`, (row) => y[row] > 0), ...failures]
}

const unitName = ({ subject, time }: Dataset) => (subject ? 'subjects' : time ? 'times' : 'rows')

/**
 * The rows that each fold holds out. If the number of folds was asked for, data too small for it is
 * refused. Otherwise there are fewer folds, and a class that lies in one fold is never held out.
 */
export function dealFolds(
  problem: Problem,
  count: number,
  isAsked: boolean,
  random: Random,
): number[][] {
  const { data } = problem
  const foldOf = splitUnits(data, count, random)
  const filled = new Set(foldOf).size
  if (filled < (isAsked && !data.time ? count : 2))
    throw new InputError(`${count} folds need as many ${unitName(data)}; there are ${filled}.`)
  for (const { name, rows } of neededRows(problem)) {
    const isInOneFold = rows.every((row) => foldOf[row] === foldOf[rows[0]])
    if (isAsked && (isInOneFold || rows.length < Math.min(count, FEWEST_ROWS))) {
      const where = rows.length > 1 && isInOneFold ? ', all in one fold' : ''
      throw new InputError(
        `${name} has only ${countOf(rows.length, 'row')}${where}: too few for ${count} folds.`,
      )
    }
    if (isInOneFold) for (const row of rows) foldOf[row] = -1
  }
  const folds = range(count).map((): number[] => [])
  for (const [row, fold] of foldOf.entries()) folds[fold]?.push(row)
  const held = folds.filter(({ length }) => length > 0)
  if (held.length < 2)
    throw new InputError(`${countOf(data.rowCount, 'row')} are too few to cross-validate.`)
  return held
}
