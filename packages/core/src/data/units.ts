import { compareCells, orderOf } from '../numeric/order'
import type { Random } from '../run/random'
import type { Column } from './column'
import type { Dataset } from './dataset'
import { byName } from './redundant'

/**
 * The rows sorted by their contents. A random choice made along this order is the same however the
 * file's rows and columns are arranged.
 */
export function canonicalOrder(data: Dataset): number[] {
  const [first, ...others] = data.responses.toSorted(byName)
  let rest: Float64Array[] | undefined
  const order = orderOf(first.values, (a, b) => {
    rest ??= [...others, ...data.predictors.toSorted(byName)]
      .map(({ values }) => values)
      .concat(sparsePrints(data), data.weights ?? [])
    for (const values of rest) {
      if (values[a] === values[b]) continue
      const sign = compareCells(values[a], values[b])
      if (sign !== 0) return sign
    }
    return 0
  })
  return Array.from(order)
}

/** A number for each row that stands for its pattern of sparse entries. */
function sparsePrints({ sparse, rowCount }: Dataset): Float64Array[] {
  if (!sparse) return []
  const values = new Float64Array(rowCount)
  sparse.names.forEach((name, j) => {
    let hash = 0
    for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x2c1b3c6d)
    for (let entry = sparse.starts[j]; entry < sparse.starts[j + 1]; entry++)
      values[sparse.rows[entry]] += hash
  })
  return [values]
}

const unitsByData = new WeakMap<Dataset, number[][]>()

/** The independent units, each a list of rows: subjects if there are any, and otherwise single rows. */
export function unitsOf(data: Dataset): readonly (readonly number[])[] {
  const units = unitsByData.get(data) ?? listUnits(data)
  unitsByData.set(data, units)
  return units
}

function listUnits(data: Dataset): number[][] {
  const order = canonicalOrder(data)
  const { subject } = data
  if (!subject) return order.map((row) => [row])
  const units = new Map<number | string, number[]>()
  for (const row of order) {
    const key = Number.isNaN(subject.values[row]) ? `row ${row}` : subject.values[row]
    if (!units.get(key)?.push(row)) units.set(key, [row])
  }
  return [...units.values()]
}

/** Runs of neighbours in time. Rows of one moment stay together. */
function splitInTime({ rowCount }: Dataset, time: Column, parts: number): Int32Array {
  const order = orderOf(time.values)
  const partOf = new Int32Array(rowCount)
  order.forEach((row, rank) => {
    const isTied = rank > 0 && time.values[row] === time.values[order[rank - 1]]
    partOf[row] = isTied ? partOf[order[rank - 1]] : Math.floor((rank * parts) / rowCount)
  })
  return partOf
}

/** What each part should have its share of: the classes, the two values of a flag, or the events. */
function strataOf({ responses, event }: Dataset): Float64Array | undefined {
  const { values, levels } = event ?? responses[0]
  if (levels) return values
  const seen = new Set<number>()
  return values.every((value) => Number.isNaN(value) || seen.add(value).size <= 2)
    ? values
    : undefined
}

/**
 * Deals the rows into `parts` folds or halves, and returns each row's part. A subject's rows stay
 * together; without subjects, a time gives runs of neighbours. Classes are spread evenly.
 */
export function splitUnits(data: Dataset, parts: number, random: Random): Int32Array {
  if (data.time && !data.subject) return splitInTime(data, data.time, parts)
  const units = random.shuffle(unitsOf(data))
  const strata = strataOf(data)
  if (strata) units.sort((a, b) => compareCells(strata[a[0]], strata[b[0]]))
  const partOf = new Int32Array(data.rowCount)
  units.forEach((rows, place) => {
    for (const row of rows) partOf[row] = place % parts
  })
  return partOf
}
