import { distance } from 'fastest-levenshtein'

/** Bad data or a bad option: the caller can put it right, and the message says how. */
export class InputError extends Error {
  override readonly name = 'InputError'
}

/** Goes by name, so that it holds for an error rebuilt from another thread's. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError'
}

/** Something the user should know about a result. Libraries return these and never print. */
export interface Warning {
  readonly code: string
  readonly message: string
}

/** Names for a message: the first few, then how many are left. */
export function listNames(names: readonly (string | number)[], most = 8): string {
  const shown = names.slice(0, most).join(', ')
  return names.length > most ? `${shown} and ${names.length - most} more` : shown
}

function sharedStart(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

/** The sentence that follows "there is no such name": a likely misspelling, or the known names. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return ''
  const wanted = name.toLowerCase()
  // People rarely get the start of a name wrong: "y1" is nearer to "y2" than to "x1".
  const nearest = known
    .map((each) => {
      const lowered = each.toLowerCase()
      return { each, edits: distance(wanted, lowered), start: sharedStart(wanted, lowered) }
    })
    .reduce((a, b) => ((b.edits - a.edits || a.start - b.start) < 0 ? b : a))
  const isSlip = nearest.edits <= Math.max(nearest.start > 0 ? 1 : 0, name.length / 3)
  return isSlip ? `Did you mean "${nearest.each}"?` : `The choices are ${listNames(known, 12)}.`
}
