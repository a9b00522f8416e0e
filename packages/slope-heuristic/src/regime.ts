import { type ModelRow, thin } from './models'
import { type FittedLine, lineThrough } from './robust-line'

/** More models than this add time, and little to a judgement of straightness. */
const MOST_IN_TAIL = 200

export type Halves = readonly [earlier: FittedLine, later: FittedLine]

/** Whether the shapes span `times` the distance from the simplest model to the chosen one. */
export function reachesPast(sorted: readonly ModelRow[], chosen: ModelRow, times = 2): boolean {
  const simplest = sorted[0].pen
  return sorted[sorted.length - 1].pen - simplest >= times * (chosen.pen - simplest)
}

/** Needs three models at least. The halves share the middle one. */
export function fitHalves(sorted: readonly ModelRow[]): Halves {
  const tail = thin(sorted, MOST_IN_TAIL)
  const middle = tail.length >> 1
  return [lineThrough(tail.slice(0, middle + 1)), lineThrough(tail.slice(middle))]
}

/** Whether both halves rise, at slopes that differ by a factor of `most` or less. */
export function isStraight([{ slope: earlier }, { slope: later }]: Halves, most: number): boolean {
  return later > 0 && earlier <= most * later && later <= most * earlier
}
