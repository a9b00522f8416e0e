import { medianOfSorted } from './lists'

/** A value is remote beyond a gap of this ratio: one that whole numbers cannot sit exactly on. */
const GAP = Math.sqrt(10)
/** So many codes may be remote even where they outnumber the real values, as on a scale of 1 to 3. */
const MOST_CODES = 5
const FEWEST_NEAR_ROWS = 10

/** The rows beyond the first wide gap, counted from `centre`, with enough distinct values inside it. */
function beyondGap(
  values: Float64Array,
  distinct: Float64Array,
  centre: number,
  isEnough: (inside: number) => boolean,
): Int32Array | undefined {
  const distanceOf = (value: number) => Math.abs(value - centre)
  const distances = distinct.map(distanceOf).sort()
  const reach = distances.find(
    (distance, i) => distance > 0 && distances[i + 1] > GAP * distance && isEnough(i + 1),
  )
  if (reach === undefined) return undefined
  const rows = Int32Array.from(values.keys()).filter((row) => distanceOf(values[row]) > reach)
  return values.length - rows.length >= FEWEST_NEAR_ROWS ? rows : undefined
}

/** The rows that a wide gap parts from the other values, such as those with a code of −9999. */
export function remoteRows(values: Float64Array): Int32Array {
  const sorted = values.toSorted()
  const distinct = sorted.filter((value, i) => value !== sorted[i - 1])
  const { length } = distinct
  // Among the distinct values a code counts once, even if it fills most of the rows.
  const ofValues = beyondGap(
    values,
    distinct,
    medianOfSorted(distinct),
    (near) => 2 * near > length,
  )
  if (ofValues || length > 2 * MOST_CODES) return ofValues ?? new Int32Array()
  const isEnough = (near: number) => near > 1 && length - near <= MOST_CODES
  const ofRows = beyondGap(values, distinct, medianOfSorted(sorted), isEnough)
  return ofRows && 2 * ofRows.length < values.length ? ofRows : new Int32Array()
}
