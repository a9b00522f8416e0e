import { InputError, listNames, suggest } from '../errors'
import { type Column, checkColumn } from './column'
import type { Table } from './table'

/** Column names, in a list or separated by commas. A `*` stands for any text. */
export type ColumnPatterns = string | readonly string[]

/** Text without what typing varies: letter case, spacing and the composition of accents. */
const fold = (text: string) => text.normalize().replace(/\s+/g, ' ').trim().toLowerCase()

/** A look-up of names as people type them. An exact name wins over those that only fold to it. */
export function indexNames(names: readonly string[]): (typed: string) => string[] {
  const exact = new Set(names)
  let folded: Map<string, string[]> | undefined
  return (typed) => {
    if (exact.has(typed)) return [typed]
    if (exact.has(typed.trim())) return [typed.trim()]
    if (!folded) {
      folded = new Map()
      for (const name of names) folded.set(fold(name), [...(folded.get(fold(name)) ?? []), name])
    }
    return folded.get(fold(typed)) ?? []
  }
}

/** The name itself, or else the only one that differs from it in nothing but case and spacing. */
export function findName(name: string, names: readonly string[]): string | undefined {
  const found = names.includes(name) ? [name] : indexNames(names)(name)
  return found.length === 1 ? found[0] : undefined
}

/** The column that `findName` finds. Throws if that column could not be read. */
export function findColumn({ columns }: Table, name: string): Column | undefined {
  const names = columns.map((column) => column.name)
  const found = findName(name, names)
  return found === undefined ? undefined : checkColumn(columns[names.indexOf(found)])
}

function matchesWildcard(pattern: string, name: string): boolean {
  const [first, ...middle] = pattern.split('*')
  const last = middle.pop() ?? ''
  let end = first.length
  for (const piece of middle) {
    const start = name.indexOf(piece, end)
    if (start < 0) return false
    end = start + piece.length
  }
  return name.startsWith(first) && name.endsWith(last) && end <= name.length - last.length
}

export interface NameMatch {
  readonly pattern: string
  readonly names: readonly string[]
  readonly isWildcard: boolean
}

/** What each pattern matches. A comma separates patterns unless it is part of a name. */
export function searchNames(patterns: ColumnPatterns, names: readonly string[]): NameMatch[] {
  const lookUp = indexNames(names)
  const mostPieces = names.reduce((most, name) => Math.max(most, name.split(',').length), 1)
  const search = (pattern: string): NameMatch => {
    const found = lookUp(pattern)
    if (found.length > 0 || !pattern.includes('*')) {
      return { pattern, names: found, isWildcard: false }
    }
    const sameCase = names.filter((name) => matchesWildcard(pattern.trim(), name))
    const anyCase = () => names.filter((name) => matchesWildcard(fold(pattern), fold(name)))
    return { pattern, names: sameCase.length > 0 ? sameCase : anyCase(), isWildcard: true }
  }
  return [patterns].flat().flatMap((list) => {
    const pieces = list.split(',')
    const matches: NameMatch[] = []
    while (pieces.length > 0) {
      let count = Math.min(mostPieces, pieces.length)
      while (count > 1 && lookUp(pieces.slice(0, count).join()).length === 0) count--
      matches.push(search(pieces.splice(0, count).join()))
    }
    return matches.filter((match) => match.names.length > 0 || match.pattern.trim() !== '')
  })
}

const either = (names: readonly string[]) => listNames(names.map((name) => `"${name}"`))

/** The names that the patterns match. A pattern that matches none is an error naming `option`. */
export function matchNames(
  option: string,
  patterns: ColumnPatterns,
  names: readonly string[],
): string[] {
  const matches = searchNames(patterns, names)
  for (const { pattern, names: found, isWildcard } of matches) {
    if (found.length === 1 || (isWildcard && found.length > 0)) continue
    // A name may have gained a unit, "mass (kg)", or been told apart from a namesake.
    const near = [...found, ...names.filter((name) => fold(name).startsWith(`${fold(pattern)} (`))]
    const hint =
      near.length > 0
        ? `Did you mean ${near.length > 1 ? 'one of ' : ''}${either(near)}?`
        : suggest(pattern.trim(), names)
    throw new InputError(`${option}: no column matches "${pattern.trim()}". ${hint}`)
  }
  return [...new Set(matches.flatMap((match) => match.names))]
}
