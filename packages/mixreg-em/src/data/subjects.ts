import { type Column, InputError } from '@vs/core'

import { range, sum } from '@vs/core/numeric'
import { type Study, subsample, takeCells } from './study'

/** The subjects of a Study, whose rows lie together. A group holds a subject whole. */
export interface Subjects {
  /** Subject i has the rows from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Int32Array
  /** Each row's weight within its subject; absent if all are 1. A row's weight is this times its subject's. */
  readonly relativeWeights?: Float64Array
  /** For each subject, the total of those. */
  readonly sizes: Float64Array
  /** A row for each subject, on which the gate and the memberships are fitted. It has no responses. */
  readonly study: Study
}

export function totalsBySubject(
  { starts }: Pick<Subjects, 'starts'>,
  values: Float64Array,
  weights?: Float64Array,
): Float64Array {
  const totals = new Float64Array(starts.length - 1)
  for (let i = 0; i < totals.length; i++) {
    let total = 0
    for (let row = starts[i]; row < starts[i + 1]; row++)
      total += weights ? weights[row] * values[row] : values[row]
    totals[i] = total
  }
  return totals
}

export function startsOf(counts: readonly number[]): Int32Array {
  const starts = new Int32Array(counts.length + 1)
  for (const [i, count] of counts.entries()) starts[i + 1] = starts[i] + count
  return starts
}

/** A column's value for each subject. One that varies within subjects says nothing of their group, and is made constant. */
function perSubject(column: Column, starts: Int32Array, isForced: boolean): Column {
  const { name, values, levels } = column
  const firsts = starts.subarray(0, -1)
  const isFixed = firsts.every((first, i) =>
    values.subarray(first, starts[i + 1]).every((value) => value === values[first]),
  )
  if (!isFixed && isForced)
    throw new InputError(
      `membership: "${name}" varies within subjects, and a subject has one group.`,
    )
  return { name, levels, values: Float64Array.from(firsts, (first) => values[isFixed ? first : 0]) }
}

/** Adds the subjects to a Study whose rows are in their order. Weights that are counts repeat rows, and not subjects. */
export function withSubjects(study: Study, counts: readonly number[], areCounts: boolean): Study {
  const starts = startsOf(counts)
  const weights = totalsBySubject({ starts }, study.weights).map((total, i) =>
    areCounts ? 1 : total / counts[i],
  )
  const relative = study.weights.slice()
  for (const [i, weight] of weights.entries()) {
    for (let row = starts[i]; row < starts[i + 1]; row++) relative[row] /= weight
  }
  const columns = study.columns.map((column, j) =>
    perSubject(column, starts, study.membership.includes(j)),
  )
  const subjects = {
    starts,
    ...(relative.some((weight) => weight !== 1) && { relativeWeights: relative }),
    sizes: totalsBySubject({ starts }, relative),
    study: {
      ...study,
      weights,
      size: sum(weights),
      columns,
      responses: [],
      unitWeights: undefined,
      offset: undefined,
      trials: undefined,
    },
  }
  return { ...study, subjects }
}

/** The Study of the independent units: the subjects, or else the rows. */
export const unitStudy = (study: Study) => study.subjects?.study ?? study

/** Some of the units, in the same units of measure. */
export function takeUnits(whole: Study, taken: readonly number[]): Study {
  if (!whole.subjects) return subsample(whole, taken)
  const { starts, relativeWeights, sizes, study } = whole.subjects
  const rows = taken.flatMap((i) =>
    range(starts[i + 1] - starts[i]).map((place) => starts[i] + place),
  )
  const weights = Float64Array.from(taken, (i) => study.weights[i])
  const subjects: Subjects = {
    starts: startsOf(taken.map((i) => starts[i + 1] - starts[i])),
    ...(relativeWeights && {
      relativeWeights: Float64Array.from(rows, (row) => relativeWeights[row]),
    }),
    sizes: Float64Array.from(taken, (i) => sizes[i]),
    study: {
      ...study,
      weights,
      size: sum(weights),
      columns: study.columns.map((column) => takeCells(column, taken)),
    },
  }
  return { ...subsample(whole, rows), subjects }
}
