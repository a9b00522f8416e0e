import { closest, distance } from 'fastest-levenshtein'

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

/** The sentence that follows "there is no such name": a likely misspelling, or the known names. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return ''
  const lowered = known.map((each) => each.toLowerCase())
  const nearest = closest(name.toLowerCase(), lowered)
  return distance(name.toLowerCase(), nearest) <= Math.max(1, name.length / 3)
    ? `Did you mean "${known[lowered.indexOf(nearest)]}"?`
    : `The choices are ${listNames(known, 12)}.`
}
