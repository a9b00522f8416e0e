import { checkNumber, InputError } from '@vs/core'
import { NORM } from './budget'

/** k ∈ Z^d by its non-zero entries, so that its size does not depend on d. */
export interface MultiIndex {
  /** supp k, increasing. Variables count from 1. */
  readonly variables: readonly number[]
  /** The entry for each of those variables. */
  readonly frequencies: readonly number[]
}

/** A MultiIndex, frequencies by variable as in `{ 3: 1, 7: -2 }`, or all of k as in `[0, 0, 1]`. */
export type IndexInput = MultiIndex | Readonly<Record<number, number>> | readonly number[]

/** θ_k or y_k. */
export interface Coefficient<Index = MultiIndex> {
  readonly index: Index
  readonly value: number
}

export type CoefficientsInput = readonly Coefficient<IndexInput>[]

/** Variables are numbered by doubles, which are whole up to a little beyond this. */
export const MOST_VARIABLES = 1e15

function entriesOf(input: IndexInput): [variable: number, frequency: number][] {
  if (Array.isArray(input)) return input.map((frequency, i) => [i + 1, frequency])
  if (!('variables' in input)) return Object.entries(input).map(([key, k]) => [Number(key), k])
  return Array.from({
    length: Math.max(input.variables.length, input.frequencies?.length ?? 0),
  }).map((_, i) => [input.variables[i], input.frequencies?.[i]])
}

/** The sorted form of an index. `name` is what an error calls it. */
export function toMultiIndex(input: IndexInput, d = MOST_VARIABLES, name = 'index'): MultiIndex {
  if (typeof input !== 'object' || input === null) {
    throw new InputError(`${name} must give frequencies by variable, such as { 3: 1, 7: -2 }.`)
  }
  const entries = entriesOf(input)
    .filter(([, frequency]) => frequency !== 0)
    .sort(([a], [b]) => a - b)
  entries.forEach(([variable, frequency], i) => {
    checkNumber(`A variable of ${name}`, variable, { integer: true, min: 1, max: d })
    checkNumber(`A frequency of ${name}`, frequency, { integer: true })
    if (variable === entries[i - 1]?.[0]) {
      throw new InputError(`${name} has variable ${variable} twice.`)
    }
  })
  return { variables: entries.map(([j]) => j), frequencies: entries.map(([, k]) => k) }
}

/** Checked coefficients with sorted indices. `name` is what an error calls the list. */
export function toCoefficients(input: CoefficientsInput, d?: number, name = 'signal') {
  if (!Array.isArray(input)) throw new InputError(`${name} must be a list of { index, value }.`)
  const seen = new Set<string>()
  return input.map((entry, i): Coefficient => {
    const index = toMultiIndex(entry?.index, d, `${name}[${i}].index`)
    const key = formatIndex(index)
    if (seen.has(key)) throw new InputError(`${name} lists the index ${key} twice.`)
    seen.add(key)
    return { index, value: checkNumber(`${name}[${i}].value`, entry.value) }
  })
}

/** `{3: 1, 7: -2}`: for people, and as a key. */
export function formatIndex({ variables, frequencies }: MultiIndex): string {
  return `{${variables.map((variable, i) => `${variable}: ${frequencies[i]}`).join(', ')}}`
}

/** Σ kᵢ⁴: the smallest budget whose ball holds these frequencies. */
export function costOf(frequencies: readonly number[]): number {
  return frequencies.reduce((sum, frequency) => sum + frequency ** NORM, 0)
}

/** J, increasing: the variables that these coefficients involve. */
export function relevantVariables(signal: readonly Coefficient[]): number[] {
  return [...new Set(signal.flatMap(({ index }) => index.variables))].sort((a, b) => a - b)
}

/** J, and the same function with those variables numbered 1, …, d*. */
export function onRelevantOnly(signal: readonly Coefficient[]) {
  const variables = relevantVariables(signal)
  const positions = new Map(variables.map((variable, i) => [variable, i + 1]))
  const renumber = ({ index, value }: Coefficient): Coefficient => ({
    index: { ...index, variables: index.variables.map((j) => positions.get(j) as number) },
    value,
  })
  return { variables, signal: signal.map(renumber) }
}

/** Whether a support lies inside a set of variables. It runs once for each coefficient read. */
export function isWithin(support: readonly number[], set: ReadonlySet<number>): boolean {
  for (let i = 0; i < support.length; i++) if (!set.has(support[i])) return false
  return true
}
