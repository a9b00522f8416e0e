import type { Column } from '@vs/core'

/** What surveys and instruments write for "no answer": 98, 99, −999, 9999.9 and the like. */
const CODE = /^-?9+[789](\.9+)?$/
/** A code lies this many times the range of the other values away from them. */
const FAR = 3

const isCode = (value: number) => CODE.test(String(value))

function rangeOf(values: Float64Array): [least: number, most: number] {
  let least = Infinity
  let most = -Infinity
  for (let row = 0; row < values.length; row++) {
    if (values[row] < least) least = values[row]
    if (values[row] > most) most = values[row]
  }
  return [least, most]
}

/** The extremes of a column that look like codes for a missing value. */
export function likelyCodes({ values, levels, isDate }: Column): number[] {
  const extremes = levels || isDate ? [] : rangeOf(values).filter(isCode)
  if (extremes.length === 0) return []
  const isNearCode = (value: number) =>
    extremes.some((code) => Math.abs(value - code) <= 2) && isCode(value)
  const [least, most] = rangeOf(values.filter((value) => !isNearCode(value)))
  const reach = FAR * (most - least)
  return reach > 0 ? extremes.filter((code) => code < least - reach || code > most + reach) : []
}
