import { Form } from '@vs/kernels'
import { cellText } from './cells'
import type { DecimalMark } from './options'

const PLAIN = /^\s*([-+]?)(?=[.,]?\d)(\d*)(?:([.,])(\d+))?([eE][-+]?\d+)?\s*$/

/** Quick to fail on words and on codes such as P17. */
const MAY_BE_NUMBER = /^[^A-Za-z\d０-９]*(?:[A-Z]{1,2}\p{Sc}\D*?)?[\d０-９]/u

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

/** Reads numbers as people write them. `form` and `unit` describe the last one read. */
export class NumberParser {
  form: number = Form.noMark
  unit = ''

  /** Without a `mark`, 1.234 and 1,234 are both read as a little over 1. */
  constructor(readonly mark?: DecimalMark) {}

  /** The commonest forms, such as -12.5, 12,5 and 1e-3; NaN for any other. */
  parsePlain(text: string): number {
    const match = PLAIN.exec(text)
    if (!match) return Number.NaN
    const [, sign, whole, mark, decimals = '', exponent = ''] = match
    const mayPartThousands = decimals.length === 3 && !exponent && /^[1-9]\d{0,2}$/.test(whole)
    if (!mark) this.form = Form.noMark
    else if (mark === '.') this.form = mayPartThousands ? Form.pointOrThousands : Form.point
    else this.form = mayPartThousands ? Form.commaOrThousands : Form.comma
    if (!mark || mark === (this.mark ?? mark))
      return Number(`${sign}${whole}.${decimals}${exponent}`)
    return mayPartThousands ? Number(sign + whole + decimals) : Number.NaN
  }

  /** Any form, such as (1,234.50), −3, 12,5 % or $40; NaN if the text is no number. */
  parse(text: string): number {
    if (!MAY_BE_NUMBER.test(text)) return Number.NaN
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
    this.form = mark === undefined ? Form.noMark : mark === '.' ? Form.point : Form.comma
    return Number(whole.replaceAll(gap, '') + rest.replace(',', '.'))
  }
}

const anyParser = new NumberParser()

/** Whether a cell is a number in some notation. */
export const isNumber = (cell: unknown) =>
  typeof cell === 'number' ||
  (typeof cell === 'string' && !Number.isNaN(anyParser.parsePlain(cell))) ||
  !Number.isNaN(anyParser.parse(cellText(cell)))
