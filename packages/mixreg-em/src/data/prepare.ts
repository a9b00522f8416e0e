import {
  type Column,
  type ColumnPatterns,
  completeCases,
  type Dataset,
  dropRedundant,
  InputError,
  type Warning,
} from '@vs/core'
import { byName, matchNames, weighEvidence } from '@vs/core/columns'
import { range, sum } from '@vs/core/numeric'
import { countOf, formatNumber } from '@vs/core/text'
import { zeros } from '../numbers'
import { describeResponse, inCanonicalOrder } from './responses'
import { type Study, subsample, type Term, termValue, type Variable } from './study'
import { findWildCells, type WildCell } from './wild-cells'

const LEAST_ROWS = 5
const FEW_ROWS = 20
const NOTABLE_DISCOUNT = 0.75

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

/** A Study, and how it lies in the user's table. */
export interface Rows {
  readonly study: Study
  /** The Dataset as it was given. */
  readonly input: Dataset
  /** For each row of the Study, its index in the input. */
  readonly rows: Int32Array
  /** The user's weights, to which the Study's are proportional. */
  readonly weights: Float64Array
  readonly warnings: readonly Warning[]
}

export interface Prepared {
  /** What a model is chosen on: no row with a wild predictor, and no row of outsize weight. */
  readonly study: Study
  /** Every complete row, in the same units. */
  readonly all: Rows
  /** By row of `all`. */
  readonly wild: ReadonlyMap<number, WildCell>
}

function scaledTerm(term: Pick<Term, 'values' | 'code'>, weights: Float64Array, centred: boolean) {
  let [total, mean, largest, squares] = [0, 0, 0, 0]
  for (let row = 0; row < weights.length; row++) {
    const value = termValue(term, row)
    total += weights[row]
    mean += weights[row] * value
    if (weights[row] > 0) largest = Math.max(largest, Math.abs(value))
  }
  const centre = centred ? mean / total : 0
  // Relative to the largest value, so that extreme units neither overflow nor vanish when squared.
  for (let row = 0; row < weights.length; row++) {
    squares += weights[row] * ((termValue(term, row) - centre) / largest) ** 2
  }
  return { ...term, centre, scale: largest * Math.sqrt(squares / total) || 1 }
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

function sizeWarnings(given: Float64Array, size: number): Warning[] {
  if (size < LEAST_ROWS - 1e-9) {
    throw new InputError(
      `Too few rows: with their weights and repeats they count as ${formatNumber(size)}, and a fit needs ${LEAST_ROWS}.`,
    )
  }
  const total = sum(given)
  const few = `Only ${countOf(Math.round(size), 'row')}: too few to find groups or to select variables reliably.`
  const discounted = `Weights and repeated rows are not extra evidence: these ${formatNumber(total)} count as ${formatNumber(size)} distinct rows in choosing the model.`
  return [
    ...(Math.round(size) < FEW_ROWS ? [{ code: 'few-rows', message: few }] : []),
    ...(size < NOTABLE_DISCOUNT * total ? [{ code: 'effective-rows', message: discounted }] : []),
  ]
}

function checkUsable({ rowCount }: Dataset): void {
  if (rowCount >= LEAST_ROWS) return
  throw new InputError(
    `Too few rows: ${countOf(rowCount, 'complete row')}, and a fit needs at least ${LEAST_ROWS}.`,
  )
}

function checkThroughOrigin({ predictors }: Dataset): void {
  const text = predictors.find(({ levels }) => levels)
  if (!text) return
  throw new InputError(
    `Without an intercept, the baseline level of "${text.name}" would have mean 0. Keep the intercept, or leave that column out.`,
  )
}

/** Cleans and standardises a Dataset, in an order that does not depend on its columns' order. */
export function prepare(input: Dataset, mostGroups: number, options: StudyOptions): Prepared {
  const { intercept = true, bounds } = options
  const forced = matchNames('force', options.force ?? [], input.predictorNames)
  const membership = matchNames('membership', options.membership ?? [], input.predictorNames)
  const { data: complete, rows } = completeCases(input)
  checkUsable(complete)
  const given = complete.weights ?? new Float64Array(rows.length).fill(1)
  const settings = { intercept, mostGroups, varianceBounds: bounds?.variance }
  const responses = inCanonicalOrder(
    complete.responses.map((column) => describeResponse(column, settings)),
  )
  const data = dropRedundant(complete, [...forced, ...membership])
  if (!intercept) checkThroughOrigin(data)
  const wild = findWildCells(data.predictors)
  const tame = given.map((weight, row) => (wild.has(row) ? 0 : weight))
  const { terms, variables } = encode(data.predictors.toSorted(byName), tame, intercept)
  const indicesOf = (names: string[]) => {
    const wanted = new Set(names)
    return range(variables.length).filter((index) => wanted.has(variables[index].name))
  }
  const evidence = weighEvidence(data)
  const studyOf = (weights: Float64Array): Study => ({
    weights,
    bulks: evidence?.bulks,
    size: sum(weights),
    terms,
    variables,
    responses,
    intercept,
    forced: indicesOf(forced),
    membership: indicesOf(membership),
    mostGroups,
    coefficientBound: bounds?.coefficient,
  })
  const study = studyOf(evidence?.weights ?? given)
  const factor = study.size / sum(given)
  const whole = evidence?.isCapped ? studyOf(given.map((weight) => weight * factor)) : study
  const warnings = [...data.warnings, ...sizeWarnings(given, study.size)]
  return {
    study:
      wild.size > 0
        ? subsample(
            study,
            range(rows.length).filter((row) => !wild.has(row)),
          )
        : study,
    all: { study: whole, input, rows, weights: given, warnings },
    wild,
  }
}
