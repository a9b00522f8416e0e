import type { Dataset } from '@vs/core'
import { findRelatedRows } from '../related/find'
import { prepare } from './prepare'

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
