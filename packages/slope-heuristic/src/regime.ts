import type { ModelRow } from './models'
import { LineFitter } from './robust-line'

/** The most complex model must have this many times the shape of the chosen one. */
const REACH = 2

/** The slopes of the two halves of the larger models. */
export interface Tail {
  readonly earlier: number
  readonly later: number
}

/** Whether the collection goes on far enough past a model for the bias to have died out. */
export function reachesPast(sorted: readonly ModelRow[], chosen: ModelRow): boolean {
  const simplest = sorted[0].pen
  return sorted[sorted.length - 1].pen - simplest >= REACH * (chosen.pen - simplest)
}

/** Needs three models at least. The halves share the middle one. */
export function measureTail(tail: readonly ModelRow[]): Tail {
  const fitter = new LineFitter(tail)
  const middle = tail.length >> 1
  return { earlier: fitter.fit(0, middle + 1).slope, later: fitter.fit(middle).slope }
}

/** Whether both halves rise, at slopes that differ by a factor of `most` or less. */
export function isStraight({ earlier, later }: Tail, most: number): boolean {
  return later > 0 && earlier <= most * later && later <= most * earlier
}
