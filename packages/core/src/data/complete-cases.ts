import { InputError, listNames, type Warning } from '../errors'
import { countOf } from '../text/format'
import { assembleDataset, type Dataset, takeRows } from './dataset'

/** A column that alone costs this share of the rows is named in the warning. */
const COSTLY_SHARE = 0.1

export interface CompleteCases {
  readonly data: Dataset
  /** For each row of `data`, its index in the input. */
  readonly rows: Int32Array
}

/** Leaves out empty predictors, then the rows with a missing cell or no weight, and says so. */
export function completeCases(input: Dataset): CompleteCases {
  const warnings: Warning[] = [...input.warnings]
  const incomplete = new Uint8Array(input.rowCount)
  const costs: { name: string; missing: number }[] = []
  const markMissing = ({ name, values }: { name: string; values: Float64Array }) => {
    if (!values.includes(Number.NaN)) return
    let missing = 0
    for (let row = 0; row < values.length; row++) {
      if (!Number.isNaN(values[row])) continue
      incomplete[row] = 1
      missing++
    }
    if (missing > 0) costs.push({ name, missing })
  }

  const empty = new Set(input.predictors.filter(({ values }) => values.every(Number.isNaN)))
  if (empty.size > 0) {
    const names = listNames([...empty].map(({ name }) => name))
    warnings.push({ code: 'empty-column', message: `Set aside as empty: ${names}.` })
  }
  const predictors = input.predictors.filter((column) => !empty.has(column))
  for (const column of [...input.responses, ...predictors]) markMissing(column)
  if (input.weights) markMissing({ name: 'the weights', values: input.weights })

  const kept: number[] = []
  let lost = 0
  for (let row = 0; row < input.rowCount; row++) {
    if (incomplete[row]) lost++
    else if (input.weights?.[row] !== 0) kept.push(row)
  }
  const costly = costs
    .filter(({ missing }) => missing >= COSTLY_SHARE * input.rowCount)
    .sort((a, b) => b.missing - a.missing)
    .map(({ name, missing }) => `${name} (${countOf(missing, 'row')})`)
  const blame = costly.length > 0 ? ` Most often missing: ${listNames(costly, 4)}.` : ''
  if (kept.length === 0) throw new InputError(`No row is complete and has a weight.${blame}`)
  if (lost > 0) {
    warnings.push({
      code: 'rows-left-out',
      message: `Left out ${lost} of ${input.rowCount} rows for missing cells.${blame}`,
    })
  }
  const data =
    empty.size > 0 ? assembleDataset({ ...input, predictors, warnings }) : { ...input, warnings }
  const rows = Int32Array.from(kept)
  return { data: rows.length === input.rowCount ? data : takeRows(data, rows), rows }
}
