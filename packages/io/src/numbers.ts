import { cellText } from './cells'
import type { DecimalMark } from './options'

/** What a number shows of its file's decimal mark. In 1.234 and 1,234 it may part thousands. */
export const Shows = {
  noMark: 0,
  point: 1,
  comma: 2,
  pointOrThousands: 3,
  commaOrThousands: 4,
} as const

const [SPACE, PLUS, COMMA, MINUS, POINT, ZERO, NINE] = [...' +,-.09'].map((c) => c.charCodeAt(0))

/** The powers of ten that a double holds exactly, so that dividing by one rounds correctly. */
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))

/** Text longer than this rarely has digits that a double holds exactly. */
const LONGEST_EXACT = 18

const DRESSED =
  /^(?<open>\()?(?<sign>[-+]?) ?(?<currency>[A-Z]{0,2}\p{Sc})? ?(?<innerSign>-?)(?<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?:[eE](?<exponent>[-+]?\d+))?(?<endSign>-?)(?<unit> ?[%‰\p{Sc}]| ?°[CF]?| \p{L}[\p{L}/²³]*|[kmµ]?g|[kcmµn]m|ml|ms)?(?<close>\))?$/u

const GROUPED =
  /^(?<whole>[1-9]\d{0,2}(?:,\d\d)*(?<gap>[.,' ])\d{3}(?:\k<gap>\d{3})*)(?<rest>[.,]\d+)?$/

const FULL_WIDTH = /[\uff01-\uff5e]/g

/** value × 10^places, without the rounding error of a product. */
function shiftMark(value: number, places: number): number {
  const [mantissa, exponent] = value.toExponential().split('e')
  return Number(`${mantissa}e${Number(exponent) + places}`)
}

/** Reads numbers as people write them. `shows` and `unit` describe the last one read. */
export class NumberParser {
  shows: number = Shows.noMark
  unit = ''

  /** Without a `mark`, 1.234 and 1,234 are both read as a little over 1. */
  constructor(readonly mark?: DecimalMark) {}

  /** The commonest form, such as -12.5 or 12,5, in one pass; NaN for any other. */
  parsePlain(text: string): number {
    let start = 0
    let end = text.length
    while (start < end && text.charCodeAt(start) <= SPACE) start++
    while (start < end && text.charCodeAt(end - 1) <= SPACE) end--
    if (start === end) return Number.NaN
    const first = text.charCodeAt(start)
    if (first === MINUS || first === PLUS) start++
    let digits = 0
    let markAt = -1
    for (let i = start; i < end; i++) {
      const code = text.charCodeAt(i)
      if (code >= ZERO && code <= NINE) digits = digits * 10 + (code - ZERO)
      else if (markAt < 0 && (code === POINT || code === COMMA)) {
        markAt = i
        if (code === POINT && end > LONGEST_EXACT) return this.parseByEngine(text, true)
      } else if (text[i] === 'e' || text[i] === 'E') return this.parseByEngine(text, markAt >= 0)
      else return Number.NaN
    }
    if (start === end || markAt === end - 1) return Number.NaN
    const decimals = markAt < 0 ? 0 : this.countDecimals(text, start, markAt, end)
    if (markAt < 0) this.shows = Shows.noMark
    if (decimals < 0) return Number.NaN
    if (digits > Number.MAX_SAFE_INTEGER || decimals >= POWERS_OF_TEN.length) {
      return Number(text.replace(',', '.'))
    }
    return (first === MINUS ? -digits : digits) / POWERS_OF_TEN[decimals]
  }

  /** Exponents and long fractions, which the engine rounds correctly. */
  private parseByEngine(text: string, hasPoint: boolean): number {
    this.shows = hasPoint ? Shows.point : Shows.noMark
    return hasPoint && this.mark === ',' ? Number.NaN : Number(text)
  }

  /** The digits after the mark; 0 if it parts thousands, and -1 if it can be neither. */
  private countDecimals(text: string, start: number, markAt: number, end: number): number {
    const decimals = end - markAt - 1
    const isPoint = text.charCodeAt(markAt) === POINT
    const mayPartThousands =
      decimals === 3 && markAt > start && markAt - start <= 3 && text.charCodeAt(start) !== ZERO
    if (mayPartThousands) this.shows = isPoint ? Shows.pointOrThousands : Shows.commaOrThousands
    else this.shows = isPoint ? Shows.point : Shows.comma
    if (this.mark === undefined || isPoint === (this.mark === '.')) return decimals
    return mayPartThousands ? 0 : -1
  }

  /** Any form, such as (1,234.50), −3, 12,5 % or $40; NaN if the text is no number. */
  parse(text: string): number {
    if (!/[\d０-９]/.test(text)) return Number.NaN
    const plainText = text
      .replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'))
      .replace(/[−–]/g, '-')
      .replaceAll('’', "'")
      // Accounting formats put the currency sign before the bracket.
      .replace(/^([A-Z]{0,2}\p{Sc}) ?\(/u, '($1')
    const parts = DRESSED.exec(plainText)?.groups
    if (!parts || !parts.open !== !parts.close) return Number.NaN
    const signs = [parts.open, parts.sign, parts.innerSign, parts.endSign].filter(Boolean)
    if (signs.length > 1) return Number.NaN
    this.unit = (parts.currency ?? '') + (parts.unit?.trim() ?? '')
    const size = this.parseDigits(parts.digits.replace(/\.$/, ''))
    const exponent = Number(parts.exponent ?? 0) - (this.unit === '%' ? 2 : 0)
    const value = exponent === 0 ? size : shiftMark(size, exponent)
    return signs.length > 0 && parts.sign !== '+' ? -value : value
  }

  private parseDigits(digits: string): number {
    const plain = this.parsePlain(digits)
    if (!Number.isNaN(plain)) return plain
    const { whole, gap, rest = '' } = GROUPED.exec(digits)?.groups ?? {}
    if (!whole || rest[0] === gap || (gap !== ',' && whole.includes(','))) return Number.NaN
    const mark = rest[0] ?? { '.': ',', ',': '.' }[gap]
    if (mark && this.mark && mark !== this.mark) return Number.NaN
    this.shows = mark === undefined ? Shows.noMark : mark === '.' ? Shows.point : Shows.comma
    return Number(whole.replaceAll(gap, '') + rest.replace(',', '.'))
  }
}

const anyParser = new NumberParser()

/** Whether a cell is a number in some notation. */
export const isNumber = (cell: unknown) =>
  typeof cell === 'number' ||
  (typeof cell === 'string' && !Number.isNaN(anyParser.parsePlain(cell))) ||
  !Number.isNaN(anyParser.parse(cellText(cell)))
