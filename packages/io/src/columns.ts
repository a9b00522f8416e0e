import type { Column } from '@vs/core'
import { searchNames } from '@vs/core/columns'
import { cellText, isMissingNumber } from './cells'
import { layoutsOf } from './dates'
import { isNumber } from './numbers'
import type { ReadOptions } from './options'
import { DateReader } from './readers/date'
import { leavesMarkOpen, provenMark, settleMark } from './readers/decimal-mark'
import { NumberReader, numberRules } from './readers/number'
import type { Reader } from './readers/reader'
import { TextReader } from './readers/text'
import type { Row, Scan, Source } from './source'

/** The lists have a gap for each column that was not asked for. */
export interface Reading extends Scan {
  readonly readers: readonly (Reader | undefined)[]
  readonly columns: readonly (Column | undefined)[]
  /** Whether no cell proved the decimal mark that some needed. */
  readonly guessedMark: boolean
}

export const isDefined = <Item>(item: Item | undefined): item is Item => item !== undefined

/** The first word in a column of the sample, if that column has no number. */
function sampleWord(sample: readonly Row[], j: number): string | undefined {
  if (sample.some((row) => isNumber(row[j]))) return undefined
  return sample.map((row) => cellText(row[j])).find((text) => !isMissingNumber(text))
}

/** A reader of dates if there is a layout to try, and otherwise of text. */
function wordReader(
  { name, values }: Pick<Column, 'name' | 'values'>,
  layouts: readonly RegExp[],
  { missing }: ReadOptions,
): Reader {
  if (layouts.length > 0) return new DateReader(name, values, layouts, missing)
  return new TextReader(name, values, false, missing)
}

function firstReaders(
  source: Source,
  names: readonly (string | undefined)[],
  rowLimit: number,
  options: ReadOptions,
) {
  const categorical = searchNames(options.categorical ?? [], names.filter(isDefined))
  const verbatim = new Set(
    categorical.flatMap((match) => match.names).concat(source.labelColumns ?? []),
  )
  const rules = numberRules(options)
  return names.map((name, j): Reader | undefined => {
    if (name === undefined) return undefined
    const values = new Float64Array(rowLimit)
    if (verbatim.has(name)) return new TextReader(name, values, true, options.missing)
    const word = sampleWord(source.sample, j)
    if (word === undefined || options.missing?.includes(word))
      return new NumberReader(name, values, rules)
    return wordReader({ name, values }, layoutsOf(word), options)
  })
}

/** The decimal mark that the file's columns prove. Those left out are asked too, if need be. */
async function findFileMark(
  source: Source,
  readers: readonly (Reader | undefined)[],
  rowLimit: number,
  options: ReadOptions,
) {
  const numeric = readers.filter((reader) => reader instanceof NumberReader)
  const isOpen = numeric.some(leavesMarkOpen)
  if (!isOpen || provenMark(numeric) || readers.every(Boolean)) {
    return { isOpen, mark: provenMark(numeric) }
  }
  const [nowhere, rules] = [new Float64Array(0), numberRules(options)]
  const others = readers.map((reader) =>
    reader ? undefined : new NumberReader('', nowhere, rules),
  )
  await source.scan(others, rowLimit)
  return { isOpen, mark: provenMark([...numeric, ...others.filter(isDefined)]) }
}

/** Reads the named columns in one pass, and again only those that were read in the wrong way. */
export async function readColumns(
  source: Source,
  names: readonly (string | undefined)[],
  rowLimit: number,
  options: ReadOptions,
): Promise<Reading> {
  let readers = firstReaders(source, names, rowLimit, options)
  const scan = await source.scan(readers, rowLimit)
  const { isOpen, mark: fileMark } = await findFileMark(source, readers, rowLimit, options)
  const markFaults = new Map<Reader, string | undefined>()

  const successor = (reader?: Reader): Reader | undefined => {
    if (reader instanceof DateReader && !reader.isRight) {
      return wordReader(reader, reader.fitting, options)
    }
    if (!(reader instanceof NumberReader)) return undefined
    if (reader.mayBeText)
      return wordReader(reader, layoutsOf(reader.firstWord?.text ?? ''), options)
    if (reader.rules.parser.mark) return undefined
    const { readAgainWith: decimal, fault } = settleMark(reader, fileMark, source.delimiter)
    markFaults.set(reader, fault)
    return (
      decimal && new NumberReader(reader.name, reader.values, numberRules({ ...options, decimal }))
    )
  }
  for (let next = readers.map(successor); next.some(Boolean); next = readers.map(successor)) {
    await source.scan(next, rowLimit)
    readers = readers.map((reader, j) => next[j] ?? reader)
  }

  const columns = readers.map((reader) => {
    if (!reader) return undefined
    const { values } = reader
    const column = reader.finish(scan.rowCount < rowLimit ? values.slice(0, scan.rowCount) : values)
    const fault = markFaults.get(reader)
    return fault ? { fault, ...column } : column
  })
  return { ...scan, readers, columns, guessedMark: isOpen && !fileMark }
}
