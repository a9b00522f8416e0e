import { listNames, type Warning } from '../errors'
import { createRandom } from '../run/random'
import type { Column } from './column'
import { assembleDataset, type Dataset } from './dataset'

/** Standardised columns that differ by less than this in every row are the same variable. */
const SAME = 1e-7

/** The random direction repeats after so many rows. */
const PERIOD = 1009

export const isConstant = ({ values }: Column) => values.every((value) => value === values[0])

function digitsFrom(text: string, start: number): number {
  let end = start
  while (text[end] >= '0' && text[end] <= '9') end++
  return end - start
}

/**
 * Orders columns by name, x2 before x10: the tie-break that the order in a file cannot change.
 * `Intl.Collator` would make answers depend on the runtime's tables, which also take 7 ms to load.
 */
export function byName(a: { name: string }, b: { name: string }): number {
  const [left, right] = [a.name.toLowerCase(), b.name.toLowerCase()]
  if (left === right) return Number(a.name > b.name) - Number(a.name < b.name)
  let at = 0
  while (left[at] === right[at]) at++
  const from = at > 0 && digitsFrom(left, at - 1) > 0 ? at - 1 : at
  const [leftDigits, rightDigits] = [digitsFrom(left, from), digitsFrom(right, from)]
  return (leftDigits && rightDigits && leftDigits - rightDigits) || (left < right ? -1 : 1)
}

/** A column free of its units, offset and level names: (values − first value) / range. */
interface Shape {
  readonly column: Column
  readonly values: Float64Array
  readonly range: number
  /** Its size along a fixed random direction, which duplicates share. */
  readonly key: number
}

function codesByFirstAppearance(codes: Float64Array): Float64Array {
  const renamed = new Map<number, number>()
  for (const code of codes) if (!renamed.has(code)) renamed.set(code, renamed.size)
  return codes.map((code) => renamed.get(code) ?? 0)
}

function shapeOf(column: Column, direction: Float64Array): Shape {
  const values = column.levels ? codesByFirstAppearance(column.values) : column.values
  const origin = values[0]
  let range = 0
  let projection = 0
  for (let start = 0; start < values.length; start += PERIOD) {
    const count = Math.min(PERIOD, values.length - start)
    for (let i = 0; i < count; i++) {
      const step = values[start + i] - origin
      if (Math.abs(step) > range) range = Math.abs(step)
      projection += step * direction[i]
    }
  }
  return { column, values, range, key: Math.abs(projection / range) }
}

function sameShape(a: Shape, b: Shape): boolean {
  const hasContrasts = ({ column }: Shape) => (column.levels?.length ?? 0) > 2
  const equalWithSign = (sign: number) =>
    a.values.every(
      (value, row) =>
        Math.abs(
          (value - a.values[0]) / a.range - (sign * (b.values[row] - b.values[0])) / b.range,
        ) < SAME,
    )
  return hasContrasts(a) === hasContrasts(b) && (equalWithSign(1) || equalWithSign(-1))
}

/** Sets of columns that are one variable up to units and offset, each sorted by name. */
export function findDuplicates(columns: readonly Column[]): Column[][] {
  const rowCount = columns[0]?.values.length ?? 0
  const random = createRandom(0, 'duplicates')
  const direction = new Float64Array(Math.min(rowCount, PERIOD)).map(
    () => (random.uniform() - 0.5) / rowCount,
  )
  const shapes = columns.map((column) => shapeOf(column, direction)).sort((a, b) => a.key - b.key)
  const sets: Shape[][] = []
  for (const shape of shapes) {
    let index = sets.length - 1
    const isNear = () => index >= 0 && shape.key - sets[index][0].key < SAME
    while (isNear() && !sameShape(shape, sets[index][0])) index--
    if (isNear()) sets[index].push(shape)
    else sets.push([shape])
  }
  return sets
    .filter((set) => set.length > 1)
    .map((set) => set.map(({ column }) => column).sort(byName))
    .sort(([a], [b]) => byName(a, b))
}

/**
 * Sets aside the constant predictors of a complete Dataset, and all but one of each set of
 * duplicates: one of `preferred` if there is any, otherwise the first by name.
 */
export function dropRedundant(data: Dataset, preferred: readonly string[] = []): Dataset {
  const warnings: Warning[] = [...data.warnings]
  const dropped = new Set(data.predictors.filter(isConstant))
  if (dropped.size > 0) {
    const names = listNames([...dropped].sort(byName).map(({ name }) => name))
    warnings.push({ code: 'constant-column', message: `Set aside as constant: ${names}.` })
  }
  const pairs = findDuplicates(data.predictors.filter((column) => !dropped.has(column))).flatMap(
    (set) => {
      const kept = set.find(({ name }) => preferred.includes(name)) ?? set[0]
      const copies = set.filter((column) => column !== kept)
      for (const copy of copies) dropped.add(copy)
      return copies.map(({ name }) => `${name} (same as ${kept.name})`)
    },
  )
  if (pairs.length > 0) {
    warnings.push({
      code: 'duplicate-column',
      message: `Set aside as copies: ${listNames(pairs)}.`,
    })
  }
  const predictors = data.predictors.filter((column) => !dropped.has(column))
  return assembleDataset({ ...data, predictors, warnings })
}
