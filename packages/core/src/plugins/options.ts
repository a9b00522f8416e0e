import { InputError, suggest } from '../errors'

/** Limits on a number: `min` and `max` are included, `above` and `below` are not. */
export interface Limits {
  readonly integer?: boolean
  readonly min?: number
  readonly max?: number
  readonly above?: number
  readonly below?: number
}

/** Returns the value if it is a finite number within the limits, or throws naming the option. */
export function checkNumber(name: string, value: unknown, limits: Limits = {}): number {
  const { integer, min, max, above, below } = limits
  const rules: [limit: number | undefined, words: string, holds: (x: number) => boolean][] = [
    [min, 'at least', (x) => x >= (min ?? x)],
    [above, 'above', (x) => x > (above ?? -Infinity)],
    [max, 'at most', (x) => x <= (max ?? x)],
    [below, 'below', (x) => x < (below ?? Infinity)],
  ]
  const isKind = integer ? Number.isInteger : Number.isFinite
  if (typeof value === 'number' && isKind(value) && rules.every(([, , holds]) => holds(value))) {
    return value
  }
  const range = rules
    .filter(([limit]) => limit !== undefined)
    .map(([limit, words]) => `${words} ${limit}`)
    .join(' and ')
  const kind = integer ? 'a whole number' : 'a number'
  const given = typeof value === 'string' ? `"${value}"` : String(value)
  throw new InputError(`${name} must be ${kind}${range && `, ${range}`}; got ${given}.`)
}

/** Returns the value if it is one of the choices, or throws naming the option. */
export function checkChoice<Choice extends string>(
  name: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((each) => each === value)
  if (choice !== undefined) return choice
  throw new InputError(`${name} cannot be "${value}". ${suggest(String(value), choices)}`)
}

/** Refuses an option that `owner` does not have: a misspelt one would otherwise be ignored. */
export function checkOptionNames(owner: string, options: object, known: readonly string[]): void {
  for (const name of Object.keys(options)) {
    if (known.includes(name)) continue
    throw new InputError(`${owner} has no option "${name}". ${suggest(name, known)}`.trim())
  }
}
