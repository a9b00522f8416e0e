import type { Column } from '@vs/core'
import { extremesOf } from '@vs/core/numeric'

/** What surveys and instruments write for "no answer": 98, 99, −999, 9999.9 and the like. */
const CODE = /^-?9+[789](\.9+)?$/
/** A code lies this many times the range of the other values away from them. */
const FAR = 3

const isCode = (value: number) => CODE.test(String(value))

/** The extremes of a column that look like codes for a missing value. */
export function likelyCodes({ values, levels, isDate }: Column): number[] {
  const extremes = levels || isDate ? [] : extremesOf(values).filter(isCode)
  if (extremes.length === 0) return []
  const isNearCode = (value: number) =>
    extremes.some((code) => Math.abs(value - code) <= 2) && isCode(value)
  const [least, most] = extremesOf(values.filter((value) => !isNearCode(value)))
  const reach = FAR * (most - least)
  return reach > 0 ? extremes.filter((code) => code < least - reach || code > most + reach) : []
}
