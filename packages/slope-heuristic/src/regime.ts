import type { ModelRow } from './models'
import { type FittedLine, lineThrough } from './robust-line'

export type Halves = readonly [earlier: FittedLine, later: FittedLine]

/** Whether the shapes span `times` the distance from the simplest model to the chosen one. */
export function reachesPast(sorted: readonly ModelRow[], chosen: ModelRow, times = 2): boolean {
  const simplest = sorted[0].pen
  return sorted[sorted.length - 1].pen - simplest >= times * (chosen.pen - simplest)
}

/** Needs three models at least. The halves share the middle one. */
export function fitHalves(tail: readonly ModelRow[]): Halves {
  const middle = tail.length >> 1
  return [lineThrough(tail.slice(0, middle + 1)), lineThrough(tail.slice(middle))]
}

/** Whether both halves rise, at slopes that differ by a factor of `most` or less. */
export function isStraight([{ slope: earlier }, { slope: later }]: Halves, most: number): boolean {
  return later > 0 && earlier <= most * later && later <= most * earlier
}
