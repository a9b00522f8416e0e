import { formatCount, formatNumber } from '@vs/core/text'

export const FONT_SIZE = 12

/** Plots are laid out with no browser to measure text, so widths are estimates, in ems. */
const NARROW = /[\s.,:;'|!()[\]fijlrtI-]/
const WIDE = /[mwMW%@…\u2e80-\u{10ffff}]/u
const CAPITAL = /\p{Lu}/u

function emsOf(character: string): number {
  if (NARROW.test(character)) return 0.32
  if (WIDE.test(character)) return 1
  return CAPITAL.test(character) ? 0.72 : 0.58
}

export function textWidth(text: string): number {
  let ems = 0
  for (const character of text) ems += emsOf(character)
  return Math.ceil(ems * FONT_SIZE)
}

export const widest = (texts: readonly string[]) =>
  texts.reduce((most, text) => Math.max(most, textWidth(text)), 0)

/** On one line, and without the control characters that XML forbids. */
export const printable = (text: string) => text.replace(/[\p{Cc}\ufffe\uffff]+/gu, ' ')

/** Text cut to a width in pixels. The middle goes, since long names often differ at the end. */
export function fitText(text: string, width: number): string {
  const line = printable(text)
  if (textWidth(line) <= width) return line
  const characters = [...line]
  const cut = (kept: number) =>
    `${characters.slice(0, kept).join('')}…${characters.slice(-kept).join('')}`
  let kept = 1
  while (textWidth(cut(kept + 1)) <= width) kept++
  return cut(kept)
}

/** A number with a true minus sign, and commas from five digits on, so that a year has none. */
export const formatValue = (value: number, digits?: number) =>
  formatNumber(value, digits)
    .replace(/\d{5,}(?<=^-?\d+)/, (whole) => formatCount(Number(whole)))
    .replace(/^-/, '−')
