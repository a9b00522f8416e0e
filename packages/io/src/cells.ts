/** Stands for a spreadsheet's formula that has no value. */
export const UNCALCULATED = '#UNCALCULATED'

/** Missing in any column. */
const MISSING = /^(NA|N\/A|n\/a|N\.A\.|n\.a\.|<NA>|NaN|nan|NaT|NULL|null|\\N|\.|\?|#N\/A)$/

/** Missing among numbers. Among words, "None" and "-" are answers like any other. */
const MISSING_NUMBER =
  /^(n[./]?a\.?|[-+]?nan|null|nil|none|missing|[-–—]+|\.+|#(div\/0!|value!|num!|ref!|null!|name\?|nv))$/i

const NEEDS_CLEANING = /[^ -~]|^ | $| {2}/

/** A cell as text, with single spaces between words, none around them, and accents composed. */
export function cellText(cell: unknown): string {
  if (typeof cell === 'string') {
    if (!NEEDS_CLEANING.test(cell)) return cell
    return cell
      .normalize()
      .replace(/[\s\p{Cc}\u200b]+/gu, ' ')
      .trim()
  }
  if (cell === null || cell === undefined) return ''
  if (cell instanceof Date) return cell.toJSON()?.replace('T00:00:00.000Z', '') ?? ''
  if (typeof cell !== 'object') return String(cell)
  return JSON.stringify(cell, (_, value) => (typeof value === 'bigint' ? String(value) : value))
}

export const isBlank = (cell: unknown) =>
  typeof cell === 'string' ? !/[^\s\0]/.test(cell) : cell === null || cell === undefined

export const isMissingLabel = (text: string, spellings?: readonly string[]) =>
  text === '' || (spellings ? spellings.includes(text) : MISSING.test(text))

export const isMissingNumber = (text: string) => isMissingLabel(text) || MISSING_NUMBER.test(text)

const LONGEST_QUOTE = 40

/** Text in quotes for a message, cut short if it is long. */
export const quote = (text: string) =>
  `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`

export const quoteRow = (row: readonly unknown[]) =>
  quote(row.map(cellText).filter(Boolean).join(', '))

/** A cell to point at in a message. */
export interface Example {
  readonly text: string
  readonly row: number
}

export const pointAt = ({ text, row }: Example) => `${quote(text)} in row ${row + 1}`
