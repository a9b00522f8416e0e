import { type Column, type Family, InputError, isInputError } from '@vs/core'
import type { Prepared } from '@vs/design'
import { binomial, observationsOf } from '@vs/families'
import type { Response } from './study'

/** With more, a text column is more likely a name or a note than a class. */
const MOST_CLASSES = 30

export const classEquation = (name: string, level: string) => `${name}=${level}`

function hasTwoValues({ values }: Column): boolean {
  const other = values.find((value) => value !== values[0])
  return other !== undefined && values.every((value) => value === values[0] || value === other)
}

/** A response coded as its Family needs it, and checked. */
export function codedResponse({ data, rows }: Prepared, column: Column, family?: Family): Column {
  const law = family ?? (data.trials || hasTwoValues(column) ? binomial() : undefined)
  if (!law) return column
  try {
    const { y, levels } = observationsOf(data, column, law)
    return { ...column, values: y, levels }
  } catch (error) {
    if (!isInputError(error)) throw error
    // The Family counts the rows that were kept.
    throw new InputError(
      error.message.replace(/(?<= in row )\d+/, (row) => String(rows[Number(row) - 1] + 1)),
    )
  }
}

/** A response of three classes or more becomes one response for each. */
export function byClass(response: Response): Response[] {
  const { name, levels = [] } = response
  if (levels.length > MOST_CLASSES)
    throw new InputError(
      `Response "${name}" has ${levels.length} classes, and a mixture takes at most ${MOST_CLASSES}.`,
    )
  return levels.length > 2
    ? levels.map((level, code) => ({
        ...response,
        name: classEquation(name, level),
        classOf: { name, code },
      }))
    : [response]
}
