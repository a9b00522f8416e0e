import { type Dataset, takeRows } from '@vs/core'
import { sum } from '@vs/core/numeric'
import { findRelatedRows } from '../related/find'
import { findCopies } from './copies'
import { prepare } from './prepare'

/** Counts are written out up to about so many cells. Beyond, a row stands for several. */
const MOST_CELLS = 2e6

/**
 * A table of counts as the rows that it stands for, to be dealt one by one: a cell held out whole
 * is unlike all those that are left. A row that could not recur by chance stays in one piece.
 */
export function spreadCounts(data: Dataset): Dataset {
  const { weights, weightKind, rowCount } = data
  if (!weights || weightKind !== 'counts') return data
  const { subject, time } = forResampling(data)
  const copies = subject || time ? undefined : findCopies(data)
  if (!copies) return data
  const counts = weights.map((weight, row) => (copies[row] < 0 && weight > 1 ? weight : 0))
  const unit = Math.max(1, (sum(counts) * (data.predictorNames.length + 1)) / MOST_CELLS)
  const pieces = counts.map((count) => Math.max(1, Math.floor(count / unit)))
  if (sum(pieces) === rowCount) return data
  const rows = [...pieces.keys()].flatMap((row) => new Array<number>(pieces[row]).fill(row))
  const shares = Float64Array.from(rows, (row) => weights[row] / pieces[row])
  // The pieces of a row share its identifier, which would now pass for a subject.
  const { identifiers: _, ...spread } = takeRows(data, rows)
  return { ...spread, weights: shares }
}

/**
 * The Dataset to deal into folds or subsamples. If an identifier or a date goes with the response,
 * it becomes the subject or the time, so that related rows fall on one side.
 */
export function forResampling(data: Dataset): Dataset {
  if (!data.identifiers) return data
  const { sparse: _, ...dense } = data
  const responses = prepare({ ...dense, predictors: [], warnings: [] }).data
  const related = findRelatedRows(
    responses,
    responses.responses.map(({ values }) => values),
  )
  if (!related) return data
  const column = data.identifiers.find(({ name }) => name === related.column.name)
  return { ...data, [related.role]: column }
}
