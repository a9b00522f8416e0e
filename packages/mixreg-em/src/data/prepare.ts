import {
  type Column,
  type ColumnPatterns,
  type DataInput,
  datasetOf,
  InputError,
  takeRows,
  type Warning,
} from '@vs/core'
import { byName, canonicalOrder, matchNames, unitsOf as rowsByUnit } from '@vs/core/columns'
import { extremesOf, range, sum } from '@vs/core/numeric'
import { countOf, formatNumber } from '@vs/core/text'
import { levels, type Prepared, prepare, sampleWarnings } from '@vs/design'
import { type FamilyInput, toFamily } from '@vs/families'
import { byClass, codedResponse } from './classes'
import { MOST_MODEL_COLUMNS } from './frame'
import { withFoundSubject } from './related'
import { describeResponse } from './responses'
import {
  evenRows,
  type NoiseRange,
  type Part,
  type Predictor,
  type Study,
  type Term,
  takeCells,
} from './study'
import { withSubjects } from './subjects'
import { unitsOf } from './units'

const LEAST_ROWS = 5
const FEW_ROWS = 20
const MOST_RESPONSES = 200
/** More far responses than this may be a small group. */
const MOST_WILD_RESPONSES = 15
const REFERENCE_ROWS = 2000
/** A predictor with more levels gets shrunken effects, at a cost that grows with the rows alone. */
const MANY_LEVELS = 12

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
  /** Predictors on which a row's chance of each group must depend, by a multinomial logit. */
  readonly membership?: ColumnPatterns
  readonly bounds?: Bounds
  /** The law of the responses. By default each gets the one that it calls for and the criterion prefers. */
  readonly family?: FamilyInput
}

/** A Study, and how it lies in the user's table. */
export interface Sample {
  readonly study: Study
  readonly prepared: Prepared
  /** For each row of the Study, its index in the input. */
  readonly rows: Int32Array
  /** The user's weights. The Study's are proportional to them, but for a few that are lightened. */
  readonly weights: Float64Array
  readonly warnings: readonly Warning[]
}

function checkSize({ data, sample }: Prepared, options: StudyOptions, kept: number): Warning[] {
  const text = options.intercept === false && data.predictors.find((column) => column.levels)
  const count = data.responses.length
  const faults = [
    (data.event || data.strata) &&
      'A mixture takes no event or strata: survival times are for the lasso.',
    data.rowCount < LEAST_ROWS &&
      `Too few rows: ${countOf(data.rowCount, 'usable row')}, and a fit needs at least ${LEAST_ROWS}.`,
    sample.size < LEAST_ROWS - 1e-9 &&
      `Too few rows: with their weights and repeats they count as ${formatNumber(sample.size)}, and a fit needs ${LEAST_ROWS}.`,
    count > MOST_RESPONSES &&
      `There are ${count} responses, and a mixture takes at most ${MOST_RESPONSES}.`,
    kept > MOST_MODEL_COLUMNS / 2 &&
      `At most ${MOST_MODEL_COLUMNS / 2} predictors can be forced into a mixture.`,
    text &&
      `Without an intercept, the baseline level of "${text.name}" would have mean 0. Keep the intercept, or leave that column out.`,
  ]
  const fault = faults.find(Boolean)
  if (fault) throw new InputError(fault)
  const rows = Math.round(sample.size)
  const message = `Only ${countOf(rows, 'row')}: too few to find groups or to select variables reliably.`
  return rows < FEW_ROWS ? [{ code: 'few-rows', message }] : []
}

function termsOf(
  column: Column,
  predictor: number,
  weights: Float64Array,
  isCentred: boolean,
): Term[] {
  if (!column.levels) return [{ predictor, ...unitsOf(column.values, weights, isCentred) }]
  const { codes, shares } = levels().learn([column], weights)
  return codes.map((code, j) => ({
    predictor,
    code,
    centre: shares[j],
    scale: Math.sqrt(shares[j] * (1 - shares[j])) || 1,
  }))
}

/** Rows at even steps. Each numeric column's extremes are put among them, for a spline must span those. */
function referenceOf(columns: readonly Column[], rowCount: number): readonly Column[] {
  if (rowCount <= REFERENCE_ROWS) return columns
  const rows = evenRows(rowCount, REFERENCE_ROWS)
  return columns.map((column) => {
    const few = takeCells(column, rows)
    if (column.levels) return few
    const [inner, outer] = [extremesOf(few.values), extremesOf(column.values)]
    for (const end of [0, 1]) few.values[few.values.indexOf(inner[end])] = outer[end]
    return few
  })
}

/** Cleans and standardises a table, with its rows and columns in an order of their own. */
export function sampleOf(
  input: DataInput,
  options: StudyOptions,
  parts: readonly Part[],
  noise: NoiseRange,
): Sample {
  const { intercept = true, bounds } = options
  const given = datasetOf(input)
  const forced = matchNames('force', options.force ?? [], given.predictorNames)
  const membership = matchNames('membership', options.membership ?? [], given.predictorNames)
  const family = options.family === undefined ? undefined : toFamily(options.family)
  const cleaned = prepare(given, {
    mostWildResponses: MOST_WILD_RESPONSES,
    prefer: [...forced, ...membership],
  })
  const prepared = parts.includes('subjects') ? withFoundSubject(cleaned) : cleaned
  const mayCode = family || given.trials || parts.includes('families')
  const coded = prepared.data.responses.map((column) =>
    mayCode ? codedResponse(prepared, column, family) : column,
  )
  const notices = checkSize(prepared, options, forced.length + membership.length)
  const subjects = prepared.data.subject && rowsByUnit(prepared.data)
  const order = subjects?.flat() ?? canonicalOrder(prepared.data)
  const inOrder = (values: Float64Array) => Float64Array.from(order, (row) => values[row])
  const data = takeRows({ ...prepared.data, responses: coded }, order)
  const { weights: effective, unitWeights } = prepared.sample
  const declared = data.weights ?? new Float64Array(data.rowCount).fill(1)
  const weights = effective ? inOrder(effective) : declared

  const columns = data.predictors.toSorted(byName)
  const deviations = new Map(
    prepared.sources.map(({ name, imputation }) => [name, imputation?.deviation]),
  )
  const terms: Term[] = []
  const predictors = columns.map((column, j): Predictor => {
    const isShrunken =
      parts.includes('shrinkage') &&
      (column.levels?.length ?? 0) > MANY_LEVELS &&
      !membership.includes(column.name)
    const own = isShrunken ? [] : termsOf(column, j, weights, intercept)
    const deviation = column.imputed?.length ? deviations.get(column.name) : 0
    return {
      columns: own.map((term) => terms.push(term)),
      imputedVariance: deviation ? (deviation / own[0].scale) ** 2 : 0,
    }
  })
  const indicesOf = (names: string[]) => {
    const wanted = new Set(names)
    return range(columns.length).filter((j) => wanted.has(columns[j].name))
  }
  const settings = { intercept, varianceBounds: bounds?.variance }
  const study: Study = {
    weights,
    unitWeights: unitWeights && inOrder(unitWeights),
    size: sum(weights),
    columns,
    reference: referenceOf(columns, data.rowCount),
    predictors,
    terms,
    responses: data.responses
      .toSorted(byName)
      .flatMap((column) => byClass(describeResponse(column, settings))),
    offset: data.offset?.values,
    trials: data.trials?.values,
    intercept,
    forced: indicesOf(forced),
    membership: indicesOf(membership),
    parts,
    noise,
    coefficientBound: bounds?.coefficient,
  }
  return {
    study: subjects
      ? withSubjects(
          study,
          subjects.map(({ length }) => length),
          data.weightKind === 'counts',
        )
      : study,
    prepared,
    rows: Int32Array.from(order, (row) => prepared.rows[row]),
    weights: declared,
    warnings: [...prepared.data.warnings, ...notices, ...sampleWarnings(prepared)],
  }
}
