import { formatNumber } from '@vs/core/text'

/** What a terminal acts on: control codes, line separators and marks that reorder text. */
const CONTROLS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu

const escapeCode = (character: string) =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Text with its control characters spelt out, all but line feeds. JSON stays the same JSON. */
export function harmless(text: string): string {
  return text.replace(CONTROLS, (found) => (found === '\n' ? found : escapeCode(found)))
}

/** A user's name or cell, on one line whatever it holds. */
export function oneLine(text: string): string {
  return harmless(text).replaceAll('\n', '\\n')
}

export type TextCell = string | number | null | undefined

export interface TableLayout {
  /** A letter for each column, `l` or `r`. By default, columns that hold numbers go right. */
  readonly align?: string
  /** The most rows to show. A last line counts the rest. */
  readonly most?: number
}

function formatCell(cell: TextCell): string {
  if (typeof cell !== 'number') return oneLine(cell ?? '')
  return Number.isSafeInteger(cell) ? String(cell) : formatNumber(cell)
}

/** Aligned columns under a header, indented by two spaces. */
export function textTable(
  header: readonly string[],
  rows: readonly (readonly TextCell[])[],
  { align, most = Infinity }: TableLayout = {},
): string {
  const shown = rows.slice(0, most)
  const columns = header.map((title, j) => {
    const cells = [title, ...shown.map((row) => row[j])].map(formatCell)
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0)
    const right = align ? align[j] === 'r' : shown.some((row) => typeof row[j] === 'number')
    return cells.map((cell) => (right ? cell.padStart(width) : cell.padEnd(width)))
  })
  const lines = columns[0].map((_, i) => `  ${columns.map((cells) => cells[i]).join('  ')}`)
  if (rows.length > most) lines.push(`  … and ${rows.length - most} more`)
  return lines.map((line) => line.trimEnd()).join('\n')
}

/** The parts that are not empty, with a blank line between them. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}
