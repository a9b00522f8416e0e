import { extent } from 'd3-array'
import { formatValue } from './text'

const DIGITS = 3
const MOST_DECIMALS = 5
/** Numbers that differ in size by more than this factor do not share their decimals. */
const MOST_SPREAD = 100

/** Numbers of like size all get the decimals that the smallest needs, so that they line up. */
export function formatterOf(numbers: readonly number[]): (value: number) => string {
  const [least = 0, most = 0] = extent(numbers, (value) => Math.abs(value) || undefined)
  const decimals = Math.max(1, DIGITS - 1 - Math.floor(Math.log10(least)))
  const isAlike = decimals <= MOST_DECIMALS && most <= MOST_SPREAD * least
  // Zeros after a number that came rounded would claim digits that it lacks.
  const isRounded = (value: number) =>
    Number.isInteger(value) || value === Number(value.toPrecision(DIGITS + 1))
  if (!isAlike || numbers.every(isRounded)) return (value) => formatValue(value, DIGITS + 1)
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals }
  const { format } = new Intl.NumberFormat('en', {
    ...digits,
    useGrouping: 'min2',
    signDisplay: 'negative',
  })
  return (value) => format(value).replace('-', '−')
}
