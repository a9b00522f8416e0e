import { distinctOf, type Summary, sortedValues } from './summary'

/** What surveys and instruments write for "no answer": −9, 98, −999, 888, 9999.9 and the like. */
const CODE = /^(-9|-?9+[6-9](\.9+)?|-?7{3,}|-?8{3,})$/
/** A code lies this many times the range of the other values away from them. */
const FAR = 3
/** Beside so many other values, a repeated code is told by less. */
const MANY_VALUES = 10

export const looksLikeCode = (value: number) => Math.abs(value) >= 9 && CODE.test(String(value))

/** How many of the first values are codes, given how far the next one lies from the rest. */
function countCodes(
  inward: Float64Array,
  isFar: (code: number, nearest: number) => boolean,
): number {
  let count = 0
  for (let i = 0; i + 2 < inward.length && looksLikeCode(inward[i]); i++) {
    if (isFar(inward[i], inward[i + 1])) count = i + 1
  }
  return count
}

/** The values of a column that stand for a missing cell: they look like codes, and lie far outside it. */
export function findCodes(values: Float64Array, summary: Summary): number[] {
  if (!looksLikeCode(summary.least) && !looksLikeCode(summary.most)) return []
  const sorted = sortedValues(values, summary)
  const distinct = distinctOf(sorted)
  const ordinary = distinct.filter((value) => !looksLikeCode(value))
  if (ordinary.length < 2) return []
  const isFar = (code: number, nearest: number) => {
    const opposite = code < nearest ? ordinary[ordinary.length - 1] : ordinary[0]
    const [gap, range] = [Math.abs(code - nearest), Math.abs(opposite - nearest)]
    if (gap > FAR * range) return true
    const isRepeated = sorted[sorted.indexOf(code) + 2] === code
    const isOnlyNegative = code <= -99 && nearest >= 0
    return distinct.length > MANY_VALUES && (isOnlyNegative || (isRepeated && gap > range))
  }
  return [distinct, distinct.toReversed()].flatMap((inward) => [
    ...inward.subarray(0, countCodes(inward, isFar)),
  ])
}
