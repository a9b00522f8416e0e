import { checkChoice, checkNumber, InputError, type Limits } from '@vs/core'

/** Reads a flag's text, for commander. It throws an InputError that names the flag. */
export type Parser<Value> = (text: string) => Value

export function numberParser(flag: string, limits?: Limits): Parser<number> {
  return (text) => {
    const isNumber = text.trim() !== '' && !Number.isNaN(Number(text))
    return checkNumber(flag, isNumber ? Number(text) : text, limits)
  }
}

/** Numbers between commas. */
export function numbersParser(flag: string, limits?: Limits): Parser<number[]> {
  return (text) => text.split(',').map(numberParser(flag, limits))
}

/** `3` or `1..5`, as the first and the last of some counts. */
export function rangeParser(flag: string, limits: Limits = { min: 1 }): Parser<[number, number]> {
  return (text) => {
    const ends = text.split('..').map(numberParser(flag, { ...limits, integer: true }))
    const [first, last = first] = ends
    if (ends.length <= 2 && first <= last) return [first, last]
    throw new InputError(
      `${flag} must be a count such as 3 or a rising range such as 1..5; got "${text}".`,
    )
  }
}

export function choiceParser<Choice extends string>(
  flag: string,
  choices: readonly Choice[],
): Parser<Choice> {
  return (text) => checkChoice(flag, text, choices)
}

/** Gathers the values of a flag that may be repeated. */
export function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text]
}

export type Settings = Readonly<Record<string, unknown>>

/** Gathers repeated `name=value` pairs. A value is JSON if it can be, and text if not. */
export function settingsParser(flag: string) {
  return (text: string, earlier: Settings = {}): Settings => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? []
    if (name === undefined) throw new InputError(`${flag} must be name=value; got "${text}".`)
    return { ...earlier, [name]: jsonOrText(value) }
  }
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}
