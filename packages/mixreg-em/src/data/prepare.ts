import {
  byName,
  type Column,
  type ColumnPatterns,
  completeCases,
  countOf,
  type Dataset,
  dropRedundant,
  formatNumber,
  InputError,
  listNames,
  matchNames,
  type Warning,
} from '@vs/core'
import { range, sum, zeros } from '../numbers'
import { findStrayRepeats } from './repeats'
import { describeResponse, inCanonicalOrder } from './responses'
import { type Study, type Term, termValue, type Variable } from './study'

const LEAST_ROWS = 5
const FEW_ROWS = 20

/** The bounded parameter set of Theorem 4.1, in the user's units. */
export interface Bounds {
  /** A_β: no slope exceeds this in size. */
  readonly coefficient?: number
  /** [a_Σ, A_Σ] */
  readonly variance?: readonly [number, number]
}

export interface StudyOptions {
  /** Whether each regression has an intercept; true by default. The paper's model has none. */
  readonly intercept?: boolean
  /** Predictors that every response keeps. */
  readonly force?: ColumnPatterns
  /** Predictors on which a row's chance of each group depends, by a multinomial logit. */
  readonly membership?: ColumnPatterns
  readonly bounds?: Bounds
}

export interface Prepared {
  readonly study: Study
  /** The Dataset as it was given. */
  readonly input: Dataset
  /** For each row of the Study, its index in the input. */
  readonly rows: Int32Array
  /** The user's weights, which differ from the Study's on stray repeats. */
  readonly weights: Float64Array
  readonly warnings: readonly Warning[]
}

function scaledTerm(term: Pick<Term, 'values' | 'code'>, weights: Float64Array, centred: boolean) {
  let [total, mean, largest, squares] = [0, 0, 0, 0]
  for (let row = 0; row < weights.length; row++) {
    const value = termValue(term, row)
    total += weights[row]
    mean += weights[row] * value
    largest = Math.max(largest, Math.abs(value))
  }
  const centre = centred ? mean / total : 0
  // Relative to the largest value, so that extreme units neither overflow nor vanish when squared.
  for (let row = 0; row < weights.length; row++) {
    squares += weights[row] * ((termValue(term, row) - centre) / largest) ** 2
  }
  return { ...term, centre, scale: largest * Math.sqrt(squares / total) }
}

/** Level codes from the commonest, which is the baseline; ties go to the first to appear. */
function codesByFrequency({ values, levels = [] }: Column): number[] {
  const counts = zeros(levels.length)
  for (const code of values) counts[code]++
  return [...new Set(values)].sort((a, b) => counts[b] - counts[a])
}

function encode(predictors: readonly Column[], weights: Float64Array, centred: boolean) {
  const terms: Term[] = []
  const variables = predictors.map((column): Variable => {
    const { name, values, levels } = column
    const add = (code?: number) => terms.push(scaledTerm({ values, code }, weights, centred))
    if (!levels) return { name, columns: [add()] }
    const codes = codesByFrequency(column)
    const columns = codes.slice(1).map((code) => add(code))
    return { name, levels: codes.map((code) => levels[code]), columns }
  })
  return { terms, variables }
}

function discountRepeats(data: Dataset, rows: Int32Array, given: Float64Array) {
  const { sets, typical } = findStrayRepeats(data.predictors, data.responses)
  if (sets.length === 0) return { weights: given, warnings: [] }
  const weights = given.slice()
  for (const set of sets) for (const row of set) weights[row] *= typical / set.length
  const listed = listNames(sets.map((set) => `row ${rows[set[0]] + 1} (${set.length} times)`))
  const message = `Repeated far more often than the others, and counted like any one row: ${listed}.`
  return { weights, warnings: [{ code: 'repeated-rows', message }] }
}

function checkSize(rowCount: number, size: number): Warning[] {
  if (rowCount < LEAST_ROWS) {
    throw new InputError(
      `Too few rows: ${countOf(rowCount, 'complete row')}, and a fit needs at least ${LEAST_ROWS}.`,
    )
  }
  if (size < LEAST_ROWS) {
    throw new InputError(
      `The weights add up to ${formatNumber(size)}. Each counts copies of its row, so scale them to add up to the number of observations.`,
    )
  }
  const message = `Only ${countOf(rowCount, 'row')}: too few to find groups or to select variables reliably.`
  return rowCount < FEW_ROWS ? [{ code: 'few-rows', message }] : []
}

/** Cleans and standardises a Dataset, in an order that does not depend on its columns' order. */
export function prepare(input: Dataset, mostGroups: number, options: StudyOptions): Prepared {
  const { intercept = true, bounds } = options
  const forced = matchNames('force', options.force ?? [], input.predictorNames)
  const membership = matchNames('membership', options.membership ?? [], input.predictorNames)
  const { data: complete, rows } = completeCases(input)
  const given = complete.weights ?? new Float64Array(rows.length).fill(1)
  const sizeWarnings = checkSize(rows.length, sum(given))
  const settings = { intercept, mostGroups, varianceBounds: bounds?.variance }
  const responses = complete.responses.map((column) => describeResponse(column, settings))
  const data = dropRedundant(complete, [...forced, ...membership])
  const { weights, warnings } = discountRepeats(data, rows, given)
  const { terms, variables } = encode(data.predictors.toSorted(byName), weights, intercept)
  const indicesOf = (names: string[]) => {
    const wanted = new Set(names)
    return range(variables.length).filter((index) => wanted.has(variables[index].name))
  }
  const study = {
    weights,
    size: sum(weights),
    terms,
    variables,
    responses: inCanonicalOrder(responses),
    intercept,
    forced: indicesOf(forced),
    membership: indicesOf(membership),
    mostGroups,
    coefficientBound: bounds?.coefficient,
  }
  return {
    study,
    input,
    rows,
    weights: given,
    warnings: [...data.warnings, ...sizeWarnings, ...warnings],
  }
}
