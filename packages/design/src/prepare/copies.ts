import type { Column, Dataset } from '@vs/core'
import { allRows, rowsWhere } from './summary'

const ODD_MULTIPLIER = 0x2c1b3c6d
/** A column is continuous if at least so many of its values, and most of them, occur once. */
const FEWEST_SINGLES = 10
/** A row is too particular to recur if the table expects fewer twins of it than this. */
const EXPECTED_TWINS = 1e-3
/** With more than this share of rows replicating another's predictors, the table is coarse. */
const MOST_REPLICATES = 0.05

function mixInto(hashes: Int32Array, values: Float64Array, rows: Int32Array): void {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length)
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i]
    const bits = values[row] ? words[2 * row] ^ words[2 * row + 1] : 0
    const mixed = Math.imul(hashes[i] ^ bits, ODD_MULTIPLIER) + 1
    hashes[i] = mixed ^ (mixed >>> 15)
  }
}

const agree = (columns: readonly Column[], a: number, b: number) =>
  columns.every(({ values }) => values[a] === values[b] || Object.is(values[a], values[b]))

/** For each of `rows`, the first of them that agrees with it in every column. */
export function firstEqualRows(columns: readonly Column[], rows: Int32Array): Int32Array {
  const hashes = new Int32Array(rows.length)
  for (const { values } of columns) mixInto(hashes, values, rows)
  const slots = new Int32Array(2 * rows.length + 1).fill(-1)
  const firsts = new Int32Array(rows.length)
  for (let i = 0; i < rows.length; i++) {
    let slot = (hashes[i] >>> 1) % slots.length
    for (let held = slots[slot]; held >= 0; held = slots[slot]) {
      if (hashes[held] === hashes[i] && agree(columns, rows[held], rows[i])) break
      slot = (slot + 1) % slots.length
    }
    if (slots[slot] < 0) slots[slot] = i
    firsts[i] = rows[slots[slot]]
  }
  return firsts
}

/** The rows that agree with some other in every one of the columns. */
function repeatedRows(columns: readonly Column[], rowCount: number): Int32Array {
  const firsts = firstEqualRows(columns, allRows(rowCount))
  const isRepeated = new Uint8Array(rowCount)
  for (let row = 0; row < rowCount; row++)
    if (firsts[row] !== row) isRepeated[row] = isRepeated[firsts[row]] = 1
  return rowsWhere(isRepeated, Boolean)
}

function distinctRows(columns: readonly Column[], rows: Int32Array): Int32Array {
  const firsts = firstEqualRows(columns, rows)
  return rows.filter((row, i) => firsts[i] === row)
}

/** Whole numbers that leave few out of their middle half, as counts do, recur by chance. */
function fillsGrid(counts: ReadonlyMap<number, number>): boolean {
  const sorted = Float64Array.from(counts.keys()).sort()
  const quarter = sorted.length >> 2
  return (
    sorted.every(Number.isInteger) &&
    sorted[sorted.length - 1 - quarter] - sorted[quarter] < sorted.length
  )
}

/**
 * Those of the `asked` rows that could not recur by chance: each has a continuous column's value to
 * itself, or so many uncommon cells that a twin is not to be expected. Where the design replicates
 * its predictors, only a response can show that.
 */
function particularRows(data: Dataset, distinct: Int32Array, asked: Int32Array): Uint8Array {
  const isParticular = new Uint8Array(data.rowCount)
  const twins = new Float64Array(data.rowCount).fill(distinct.length)
  const isCoarse = () =>
    data.sparse !== undefined ||
    distinctRows(data.predictors, distinct).length < (1 - MOST_REPLICATES) * distinct.length
  let coarse: boolean | undefined
  let open = asked
  for (const column of [...data.responses, ...data.predictors]) {
    const { values, levels } = column
    if (open.length === 0) break
    const counts = new Map<number, number>()
    for (const row of distinct) counts.set(values[row], (counts.get(values[row]) ?? 0) + 1)
    let singles = 0
    for (const count of counts.values()) singles += Number(count === 1)
    const isResponse = data.responses.includes(column)
    const isContinuous =
      !levels &&
      !(isResponse && fillsGrid(counts)) &&
      singles >= Math.max(FEWEST_SINGLES, counts.size / 2)
    open = open.filter((row) => {
      const count = counts.get(values[row]) ?? 1
      twins[row] *= count / distinct.length
      const isOwnValue = isContinuous && count === 1
      if (isOwnValue && isResponse) isParticular[row] = 1
      else if (isOwnValue || twins[row] < EXPECTED_TWINS) {
        coarse ??= isCoarse()
        isParticular[row] = Number(!coarse)
      }
      return !isParticular[row]
    })
  }
  return isParticular
}

/**
 * For each row, the first row of which it is a copy, perhaps itself; or −1 if it could have recurred
 * by chance, so that its repeats are evidence. Returns nothing for distinct rows without weights.
 */
export function findCopies(data: Dataset): Int32Array | undefined {
  const { rowCount, responses, predictors, weights, sparse } = data
  const others = [data.subject, data.time, data.offset, data.trials, data.event, data.strata]
  const columns = [...responses, ...predictors, ...others.filter((each) => each !== undefined)]
  const suspects = sparse ? new Int32Array() : repeatedRows(responses, rowCount)
  const originals = firstEqualRows(columns, suspects)
  if (!weights && originals.every((first, i) => first === suspects[i])) return undefined
  const firsts = allRows(rowCount)
  for (let i = 0; i < suspects.length; i++) firsts[suspects[i]] = originals[i]
  const distinct = firsts.filter((first, row) => first === row)
  const isAsked = new Uint8Array(rowCount)
  for (let row = 0; row < rowCount; row++)
    if (weights || firsts[row] !== row) isAsked[firsts[row]] = 1
  const isParticular = particularRows(
    data,
    distinct,
    distinct.filter((row) => isAsked[row]),
  )
  return firsts.map((first) => (isParticular[first] || !isAsked[first] ? first : -1))
}
