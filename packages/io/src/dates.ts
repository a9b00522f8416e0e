import { MILLISECONDS_PER_DAY } from '@vs/core/columns'

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const MONTH = `(?<month>(?:${MONTHS.join('|')})[a-z]*)\\.?`
const YEAR = '(?<year>\\d{4}|\\d\\d)'
const TIME =
  '(?:(?:T|,? )(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d(?:\\.\\d+)?))? ?(?<half>[ap]m)? ?(?:Z|UTC|(?<zoneHours>[-+]\\d\\d):?(?<zoneMinutes>\\d\\d)?)?)?'

const LAYOUTS = [
  '(?<year>\\d{4})([-/.])(?<month>\\d\\d?)\\2(?<day>\\d\\d?)',
  `(?<day>\\d\\d?)([-/.])(?<month>\\d\\d?)\\2${YEAR}`,
  `(?<month>\\d\\d?)([-/])(?<day>\\d\\d?)\\2${YEAR}`,
  `(?<day>\\d\\d?)\\.?[- ]?${MONTH}[- ]?${YEAR}`,
  `${MONTH} (?<day>\\d\\d?),? ${YEAR}`,
].map((layout) => new RegExp(`^${layout}${TIME}$`, 'i'))

/** As in POSIX, a two-digit year from here up is in the 1900s. */
const CENTURY_PIVOT = 69

/** Days since 1970-01-01; NaN if the month, from 1, has no such day. */
function daysAt(year: number, month: number, day: number, seconds: number): number {
  const midnight = Date.UTC(year, month - 1, day)
  const exists =
    month >= 1 && month <= 12 && day >= 1 && (day <= 28 || midnight < Date.UTC(year, month))
  return exists ? (midnight + 1000 * seconds) / MILLISECONDS_PER_DAY : Number.NaN
}

function secondsIntoDay(parts: Record<string, string>): number {
  const { hour = 0, minute = 0, second = 0, half, zoneHours = '0', zoneMinutes = 0 } = parts
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)
  const offset = 60 * Number(zoneHours) + (zoneHours[0] === '-' ? -1 : 1) * Number(zoneMinutes)
  return 60 * (60 * hours + Number(minute) - offset) + Number(second)
}

/** What programs write, and so what long files hold: its digits stand at known places. */
const ISO = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?:\.\d+)?Z?)?$/

const pairAt = (text: string, at: number) =>
  10 * (text.charCodeAt(at) - 0x30) + text.charCodeAt(at + 1) - 0x30

function parseIso(text: string): number {
  const minutes = text.length > 10 ? 60 * pairAt(text, 11) + pairAt(text, 14) : 0
  const second = text.length > 10 ? Number.parseFloat(text.slice(17)) : 0
  const year = 100 * pairAt(text, 0) + pairAt(text, 2)
  return daysAt(year, pairAt(text, 5), pairAt(text, 8), 60 * minutes + second)
}

/** Days since 1970-01-01, the same in every time zone; NaN if the text is no such date. */
export function parseDate(text: string, layout: RegExp): number {
  if (layout === LAYOUTS[0] && ISO.test(text)) return parseIso(text)
  const parts = layout.exec(text)?.groups
  if (!parts) return Number.NaN
  const century = parts.year.length > 2 ? 0 : Number(parts.year) < CENTURY_PIVOT ? 2000 : 1900
  const month = Number(parts.month) || MONTHS.indexOf(parts.month.slice(0, 3).toLowerCase()) + 1
  return daysAt(century + Number(parts.year), month, Number(parts.day), secondsIntoDay(parts))
}

/** The layouts in which a text is a date: 01/02/2024 has two. */
export const layoutsOf = (text: string) =>
  LAYOUTS.filter((layout) => !Number.isNaN(parseDate(text, layout)))
