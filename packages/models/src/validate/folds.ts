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
import { forResampling, prepare } from '@vs/design'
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
  const warnings = [...prepared.data.warnings]
  let assigned: Int32Array
  if (typeof folds === 'number') {
    checkNumber('folds', folds, { integer: true, min: 2, max: MOST_FOLDS })
    const units = forResampling(data)
    const kept = units.subject
      ? `rows with the same ${units.subject.name}`
      : units.time && `runs of neighbours in ${units.time.name}`
    if (kept) warnings.push({ code: 'related-rows', message: `The folds keep ${kept} together.` })
    assigned = splitUnits(units, folds, createRandom(seed, 'validation'))
  } else assigned = givenFolds(folds, data.rowCount)
  const used = [...new Set(prepared.rows.map((row) => assigned[row]).sort())]
  if (used.length < 2) throw new InputError('Cross-validation needs rows in at least 2 folds.')
  return { input: { data, folds: assigned, isScored }, used, warnings }
}
