import {
  type Cell,
  checkNumber,
  createRandom,
  type Dataset,
  InputError,
  splitUnits,
  type Warning,
} from '@vs/core'
import { toColumn } from '@vs/core/columns'
import { findRelatedRows, prepare } from '@vs/design'
import type { FoldInput } from './fold'

const MOST_FOLDS = 1000

function givenFolds(cells: ArrayLike<Cell>, rowCount: number): Int32Array {
  if (cells.length !== rowCount)
    throw new InputError(`folds has ${cells.length} entries for ${rowCount} rows.`)
  const { values } = toColumn('folds', cells)
  const blank = values.findIndex(Number.isNaN)
  if (blank >= 0) throw new InputError(`Row ${blank + 1} has no fold.`)
  const places = new Map([...new Set(values.toSorted())].map((value, place) => [value, place]))
  if (places.size > MOST_FOLDS)
    throw new InputError(`There are ${places.size} folds; the limit is ${MOST_FOLDS}.`)
  return Int32Array.from(values, (value) => places.get(value) as number)
}

/** Deals the rows into folds that keep related rows together, unless the folds are given. */
export function planFolds(
  data: Dataset,
  folds: number | ArrayLike<Cell>,
  seed: number,
): { input: FoldInput; used: number[]; warnings: readonly Warning[] } {
  const prepared = prepare(data, { dropRedundant: false, sparse: true })
  const isScored = new Uint8Array(data.rowCount)
  for (const row of prepared.rows) isScored[row] = 1
  let { warnings } = prepared.data
  let assigned: Int32Array
  if (typeof folds === 'number') {
    checkNumber('folds', folds, { integer: true, min: 2, max: MOST_FOLDS })
    const related = findRelatedRows(
      prepared.data,
      prepared.data.responses.map(({ values }) => values),
    )
    const column = data.identifiers?.find(({ name }) => name === related?.column.name)
    warnings = related?.data.warnings ?? warnings
    assigned = splitUnits(
      related ? { ...data, [related.role]: column } : data,
      folds,
      createRandom(seed, 'validation'),
    )
  } else assigned = givenFolds(folds, data.rowCount)
  const used = [...new Set(prepared.rows.map((row) => assigned[row]).sort())]
  if (used.length < 2) throw new InputError('Cross-validation needs rows in at least 2 folds.')
  return { input: { data, folds: assigned, isScored }, used, warnings }
}
