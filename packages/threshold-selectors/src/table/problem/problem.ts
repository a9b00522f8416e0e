import {
  type Column,
  type DataInput,
  type Dataset,
  datasetOf,
  type Family,
  InputError,
  type Warning,
} from '@vs/core'
import { byName, isConstant } from '@vs/core/columns'
import { countOf, listNames } from '@vs/core/text'
import { type Prepared, prepare } from '@vs/design'
import type { CodedTable } from '../screen/screen'
import { type CodedColumn, codeColumns, FEWEST_ROWS_OF_LEVEL, MOST_LEVELS } from './cells'
import { familiesOf, type Response, responsesOf } from './responses'
import { evidenceRows } from './rows'

const MOST_ROWS = 2_000_000
const MOST_CELLS = 200_000_000
const NOTABLE_POOL = 0.1

/** A Dataset made ready for the search. */
export interface Problem {
  readonly prepared: Prepared
  /** The rows that count as evidence, the responses that vary, and the usable predictors. */
  readonly data: Dataset
  /** One for each of the data's responses. */
  readonly families: readonly Family[]
  readonly isFamilyGiven: boolean
  /** In order of name, so that their order in the input cannot matter. */
  readonly predictors: readonly Column[]
  /** The text columns with many of their rows in pooled levels, usable or not. */
  readonly pooled: readonly Column[]
  readonly table: CodedTable
  readonly responses: readonly Response[]
  readonly warnings: readonly Warning[]
}

function checkSize({ rowCount, predictorNames }: Dataset): void {
  if (rowCount <= MOST_ROWS && rowCount * predictorNames.length <= MOST_CELLS) return
  throw new InputError(
    `blocks takes at most ${countOf(MOST_ROWS, 'row')} and ${countOf(MOST_CELLS, 'cell')}. Use a sample of the rows, or the lasso.`,
  )
}

function varyingResponses({ responses }: Dataset, warnings: Warning[]): Column[] {
  const constant = responses.filter(isConstant)
  const names = listNames(constant.map(({ name }) => `"${name}"`))
  if (constant.length === responses.length) {
    throw new InputError(`The response ${names} is constant: there is nothing to explain.`)
  }
  if (constant.length > 0) {
    warnings.push({ code: 'constant-response', message: `Set aside as constant: ${names}.` })
  }
  return responses.filter((column) => !constant.includes(column)).sort(byName)
}

const varies = ({ counts, cells }: CodedColumn) => !counts.includes(cells.length)

const isMuchPooled = ({ pool, counts, cells }: CodedColumn) =>
  pool !== undefined && counts[pool] > NOTABLE_POOL * cells.length

function usablePredictors({ predictors, rowCount }: Dataset, warnings: Warning[]) {
  const sorted = predictors.toSorted(byName)
  const all = codeColumns(sorted, rowCount).map((coded, j) => ({ column: sorted[j], coded }))
  const namesOf = (list: typeof all) => listNames(list.map(({ column }) => column.name))
  const usable = all.filter(({ coded }) => varies(coded))
  const unusable = namesOf(all.filter(({ coded }) => !varies(coded)))
  const why = `constant, or text with no level of ${FEWEST_ROWS_OF_LEVEL} rows`
  if (usable.length === 0) {
    const detail = unusable ? ` Each is empty, ${why}: ${unusable}.` : ''
    throw new InputError(`There is no usable predictor.${detail}`)
  }
  if (unusable)
    warnings.push({ code: 'constant-column', message: `Set aside as ${why}: ${unusable}.` })
  const names = namesOf(usable.filter(({ coded }) => isMuchPooled(coded)))
  if (names) {
    const message = `Many rows of ${names} are in levels that the search pooled, as having under ${FEWEST_ROWS_OF_LEVEL} rows or being past the ${MOST_LEVELS} commonest. It may miss their effects; the lasso method keeps every level.`
    warnings.push({ code: 'levels-pooled', message })
  }
  return {
    usable,
    pooled: all.filter(({ coded }) => isMuchPooled(coded)).map(({ column }) => column),
  }
}

export function toProblem(given: DataInput, family?: Family): Problem {
  const input = datasetOf(given)
  checkSize(input)
  // Copies of a column stay, to be named as its stand-ins.
  const prepared = prepare(input, { dropRedundant: false })
  const warnings: Warning[] = [...prepared.data.warnings]
  const rows = evidenceRows(prepared, warnings)
  const varying = varyingResponses(rows, warnings)
  const answered = { ...rows, responses: varying, responseNames: varying.map(({ name }) => name) }
  const families = familiesOf(answered, family)
  const responses = responsesOf(answered, families, warnings)
  const { usable, pooled } = usablePredictors(rows, warnings)
  const predictors = usable.map(({ column }) => column)
  const columns = usable.map(({ coded }) => coded)
  return {
    prepared,
    data: { ...answered, predictors, predictorNames: predictors.map(({ name }) => name) },
    families,
    isFamilyGiven: family !== undefined,
    predictors,
    pooled,
    table: { rowCount: rows.rowCount, responseCount: responses.length, columns },
    responses,
    warnings,
  }
}
