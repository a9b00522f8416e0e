// The libraries' messages name the command's flags. The page has labels instead.
import type { ReadOptions } from '@vs/io'
import type { Extras } from './job'

interface Field {
  readonly label: string
  readonly hint: string
}

export const READ_FIELDS = {
  sheet: { label: 'Sheet', hint: 'name or number' },
  encoding: { label: 'Encoding', hint: 'such as windows-1252' },
  delimiter: { label: 'Delimiter', hint: 'such as ; or tab' },
  decimal: { label: 'Decimal mark', hint: 'point or comma' },
  header: { label: 'Header line', hint: '0 if there is none' },
  missing: { label: 'Missing cells', hint: 'such as -999' },
  categorical: { label: 'Text columns', hint: 'read as labels' },
} satisfies Record<keyof ReadOptions, Field>

export const EXTRA_FIELDS = {
  family: { label: 'Family', hint: 'such as poisson' },
  weights: { label: 'Weights', hint: 'a column' },
  weightKind: { label: 'Kind of weights', hint: 'counts or sampling' },
  subject: { label: 'Subject', hint: 'whose row it is' },
  time: { label: 'Time', hint: 'when it was seen' },
  offset: { label: 'Offset', hint: 'such as a log exposure' },
  trials: { label: 'Trials', hint: 'out of how many' },
  event: { label: 'Event', hint: 'ends a survival time' },
  strata: { label: 'Strata', hint: 'a column' },
} satisfies Record<keyof Extras, Field>

export const LABELS = {
  response: 'Responses',
  predictors: 'Use only these',
  ignore: 'Leave these out',
  clusters: 'Groups',
  alpha: 'Risk of a false pick',
  seed: 'Seed',
}

const LABEL_OF_OPTION = new Map([
  ...Object.entries(LABELS),
  ...Object.entries({ ...READ_FIELDS, ...EXTRA_FIELDS }).map(
    ([name, { label }]) => [name, label] as const,
  ),
])

/** A flag, or an option's name where it opens a complaint about its value. */
const OPTION = /(?<![\w"-])--([a-z]+(?:-[a-z]+)*)|^(\w+)(?=:| must | cannot )/g
/** How Chromium, Firefox and Safari each say that a script of the page did not arrive. */
const NOT_LOADED = /dynamically imported module|Importing a module script failed/

export const UNREACHABLE =
  'A part of this page could not be loaded. Check your connection, and try again.'

const camelCase = (flag: string) => flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase())

/** A message of the libraries, with each flag replaced by the label of its field. */
export function inPageWords(message: string): string {
  if (NOT_LOADED.test(message)) return UNREACHABLE
  return message.replace(OPTION, (found, flag, option) => {
    const label = LABEL_OF_OPTION.get(flag ? camelCase(flag) : option)
    if (label) return `“${label}”`
    return flag ? `the vs command’s ${found}` : found
  })
}

/** Whether a message sends the reader to one of these fields. */
export const pointsTo = (fields: Record<string, Field>, message = '') =>
  Object.values(fields).some(({ label }) => message.includes(`“${label}”`))
