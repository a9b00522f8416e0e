import {
  byName,
  type Column,
  completeCases,
  countOf,
  createRandom,
  type Dataset,
  InputError,
  listNames,
  takeRows,
  type Warning,
} from '@vs/core'
import { type CodedColumn, codeColumn, FEWEST_ROWS_OF_LEVEL } from './cells'
import { type Response, responsesOf } from './responses'
import type { CodedTable } from './screen'

const FEWEST_ROWS = 10
const MOST_ROWS = 2_000_000

/** A Dataset made ready for the search. */
export interface Problem {
  /** The usable ones, in order of name, so that their order in the input cannot matter. */
  readonly predictors: readonly Column[]
  readonly table: CodedTable
  readonly responses: readonly Response[]
  readonly warnings: readonly Warning[]
}

function refuseWeights({ weights }: Dataset): void {
  const row = weights?.findIndex((weight) => weight > 0 && weight !== 1) ?? -1
  if (row < 0) return
  throw new InputError(
    `blocks needs independent rows, and takes no weights but 0 and 1; row ${row + 1} has ${weights?.[row]}.`,
  )
}

/** The first of each set of rows that agree in every column. */
function distinctRows(columns: readonly Column[], rows: Int32Array): Int32Array {
  const random = createRandom(0, 'rows')
  const hashes = new Int32Array(columns[0].values.length)
  for (const { values } of columns) {
    const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length)
    const salt = random.integer(2 ** 31) | 1
    for (const row of rows) {
      const bits = values[row] ? words[2 * row] ^ words[2 * row + 1] : 0
      hashes[row] = Math.imul(hashes[row] ^ bits ^ (bits >>> 16), salt) + 1
    }
  }
  const agree = (a: number, b: number) =>
    columns.every(({ values }) => values[a] === values[b] || Object.is(values[a], values[b]))
  const firsts = new Map<number, number>()
  return rows.filter((row) => {
    const first = firsts.get(hashes[row])
    if (first === undefined) firsts.set(hashes[row], row)
    return first === undefined || !agree(first, row)
  })
}

/**
 * A copied row would count as fresh evidence for every column at once. Rows that agree can be told
 * from chance if a response is continuous, which is to say different in most of the other rows.
 */
function withoutRepeats(data: Dataset, rows: Int32Array, warnings: Warning[]): Int32Array {
  const distinct = distinctRows([...data.responses, ...data.predictors], rows)
  if (distinct.length === rows.length) return rows
  const isContinuous = ({ values }: Column) =>
    new Set(Array.from(distinct, (row) => values[row])).size >
    Math.max(FEWEST_ROWS, distinct.length / 2)
  if (![...data.responses, ...data.predictors].some(isContinuous)) return rows
  const repeats = countOf(rows.length - distinct.length, 'row')
  warnings.push({
    code: 'repeated-rows',
    message: `Left out ${repeats} that repeat an earlier row exactly.`,
  })
  return distinct
}

function usableRows(input: Dataset, warnings: Warning[]): Dataset {
  refuseWeights(input)
  const answered = completeCases({ ...input, predictors: [] })
  warnings.push(...answered.data.warnings)
  const rows = withoutRepeats(input, answered.rows, warnings)
  if (rows.length < FEWEST_ROWS) {
    throw new InputError(
      `Too few rows: blocks needs ${FEWEST_ROWS} with a response, and there are ${rows.length}.`,
    )
  }
  return rows.length === input.rowCount ? input : takeRows(input, rows)
}

const varies = ({ counts, cells }: CodedColumn) => !counts.includes(cells.length)

export function toProblem(input: Dataset): Problem {
  if (input.rowCount > MOST_ROWS) {
    throw new InputError(`blocks takes at most ${countOf(MOST_ROWS, 'row')}. Use a sample of them.`)
  }
  const warnings: Warning[] = []
  const data = usableRows(input, warnings)
  const responses = responsesOf(data.responses.toSorted(byName), warnings)
  const all = data.predictors
    .toSorted(byName)
    .map((column) => ({ column, coded: codeColumn(column) }))
  const usable = all.filter(({ coded }) => varies(coded))
  const unusable = all.filter(({ coded }) => !varies(coded)).map(({ column }) => column.name)
  const why = `constant, empty, or text with no level of ${FEWEST_ROWS_OF_LEVEL} rows`
  if (usable.length === 0) {
    const detail = unusable.length > 0 ? ` Each is ${why}: ${listNames(unusable)}.` : ''
    throw new InputError(`There is no usable predictor.${detail}`)
  }
  if (unusable.length > 0) {
    warnings.push({
      code: 'constant-column',
      message: `Set aside as ${why}: ${listNames(unusable)}.`,
    })
  }
  return {
    predictors: usable.map(({ column }) => column),
    table: { rowCount: data.rowCount, columns: usable.map(({ coded }) => coded) },
    responses,
    warnings,
  }
}
