import { medianOfSorted } from './lists'

/** A value is remote beyond a gap of this ratio: one that whole numbers cannot sit exactly on. */
const GAP = Math.sqrt(10)
/** Fewer remote rows than this share do no harm once they are clipped. */
const HARMLESS_SHARE = 0.05
const FEWEST_NEAR_ROWS = 10

/**
 * The rows that a wide gap parts from the other values, such as those with a code of −9999, if there
 * are enough of them to hide what the others do. Each distinct value counts once in placing the gap,
 * so a code may fill most of the rows.
 */
export function remoteRows(values: Float64Array): Int32Array {
  const distinct = values.toSorted().filter((value, i, sorted) => value !== sorted[i - 1])
  const centre = medianOfSorted(distinct)
  const distanceOf = (value: number) => Math.abs(value - centre)
  const distances = distinct.map(distanceOf).sort()
  const reach = distances.find(
    (distance, i) => 2 * (i + 1) > distances.length && distances[i + 1] > GAP * distance,
  )
  if (!reach) return new Int32Array()
  const rows = Int32Array.from(values.keys()).filter((row) => distanceOf(values[row]) > reach)
  const isHarmful = rows.length > Math.max(1, HARMLESS_SHARE * values.length)
  return isHarmful && values.length - rows.length >= FEWEST_NEAR_ROWS ? rows : new Int32Array()
}
