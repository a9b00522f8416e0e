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

function minutesIntoDay(parts: Record<string, string>): number {
  const { hour = 0, minute = 0, second = 0, half, zoneHours = '0', zoneMinutes = 0 } = parts
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)
  const offset = 60 * Number(zoneHours) + (zoneHours[0] === '-' ? -1 : 1) * Number(zoneMinutes)
  return 60 * hours + Number(minute) + Number(second) / 60 - offset
}

/** Days since 1970-01-01, the same in every time zone; NaN if the text is no such date. */
export function parseDate(text: string, layout: RegExp): number {
  const parts = layout.exec(text)?.groups
  if (!parts) return Number.NaN
  const century = parts.year.length > 2 ? 0 : Number(parts.year) < CENTURY_PIVOT ? 2000 : 1900
  const month =
    (Number(parts.month) || MONTHS.indexOf(parts.month.slice(0, 3).toLowerCase()) + 1) - 1
  const midnight = new Date(Date.UTC(century + Number(parts.year), month, Number(parts.day)))
  if (midnight.getUTCMonth() !== month) return Number.NaN
  return midnight.getTime() / MILLISECONDS_PER_DAY + minutesIntoDay(parts) / (24 * 60)
}

/** The layouts in which a text is a date: 01/02/2024 has two. */
export const layoutsOf = (text: string) =>
  LAYOUTS.filter((layout) => !Number.isNaN(parseDate(text, layout)))
