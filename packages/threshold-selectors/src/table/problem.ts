import {
  type Column,
  completeCases,
  type Dataset,
  InputError,
  takeRows,
  type Warning,
} from '@vs/core'
import { byName } from '@vs/core/columns'
import { countOf, listNames } from '@vs/core/text'
import {
  type CodedColumn,
  codeColumn,
  commonLevels,
  FEWEST_ROWS_OF_LEVEL,
  MOST_LEVELS,
} from './cells'
import { withoutRepeats } from './repeats'
import { type Response, responsesOf } from './responses'
import type { CodedTable } from './screen'

const FEWEST_ROWS = 10
const MOST_ROWS = 2_000_000
const NOTABLE_POOL = 0.1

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

function usableRows(input: Dataset, warnings: Warning[]): Dataset {
  refuseWeights(input)
  const answered = completeCases({ ...input, predictors: [] })
  warnings.push(...answered.data.warnings)
  const rows = withoutRepeats(input, answered.rows)
  if (rows.length < answered.rows.length) {
    const repeats = countOf(answered.rows.length - rows.length, 'row')
    warnings.push({
      code: 'repeated-rows',
      message: `Left out as exact copies of earlier rows: ${repeats}.`,
    })
  }
  if (rows.length < FEWEST_ROWS) {
    throw new InputError(
      `Too few rows: blocks needs ${FEWEST_ROWS} with a response, and there are ${rows.length}.`,
    )
  }
  return rows.length === input.rowCount ? input : takeRows(input, rows)
}

const varies = ({ counts, cells }: CodedColumn) => !counts.includes(cells.length)

/** Names the columns that have many of their rows in pooled levels. */
function poolWarnings(usable: readonly { column: Column; coded: CodedColumn }[]): Warning[] {
  const names = usable
    .filter(
      ({ column, coded: { categorical, counts, cells } }) =>
        categorical && counts[commonLevels(column).length] > NOTABLE_POOL * cells.length,
    )
    .map(({ column }) => column.name)
  const message = `Many rows of ${listNames(names)} are in levels that were pooled, as having under ${FEWEST_ROWS_OF_LEVEL} rows or being past the ${MOST_LEVELS} commonest. Their effects are missed, or credited to columns that go with them; the lasso method keeps every level.`
  return names.length > 0 ? [{ code: 'levels-pooled', message }] : []
}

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
    table: {
      rowCount: data.rowCount,
      responseCount: responses.length,
      columns: usable.map(({ coded }) => coded),
    },
    responses,
    warnings: [...warnings, ...poolWarnings(usable)],
  }
}
