import {
  assembleDataset,
  type Column,
  type DataInput,
  type Dataset,
  datasetOf,
  dropRedundant,
  InputError,
  type Source,
  takeRows,
  type Warning,
} from '@vs/core'
import { categoricalColumn, densify } from '@vs/core/columns'
import { sum } from '@vs/core/numeric'
import { countOf, formatNumber, listNames } from '@vs/core/text'
import { learnImputations, meanImputation, type Summarised } from './imputation'
import { impute } from './impute'
import { type EffectiveSample, effectiveSample } from './sample-size'
import { type ScreenOptions, screenCells } from './screen'
import { allRows, rowsWhere, summarise } from './summary'

/** The level that a blank cell of a text column becomes. */
export const MISSING_LEVEL = '(missing)'
const NOTABLE_DISCOUNT = 0.75

export interface PrepareOptions extends ScreenOptions {
  /** Whether constant predictors and copies of others are set aside. True by default. */
  readonly dropRedundant?: boolean
  /** The predictors to keep, of several that are copies of one another. */
  readonly prefer?: readonly string[]
  /** Whether sparse predictors stay sparse, and pass as they are. False by default. */
  readonly sparse?: boolean
}

export interface Prepared {
  /** The usable rows, with no missing cell. Its warnings say what was done. */
  readonly data: Dataset
  /** For each row of `data`, its index in `input`. */
  readonly rows: Int32Array
  readonly input: Dataset
  /** One for each of `data.predictors`. */
  readonly sources: readonly Source[]
  /** Computed when first read. It throws if undeclared weights could mean two very different things. */
  readonly sample: EffectiveSample
}

/** The rows with every cell that cannot be filled in; nothing if all have. */
function usableRows(data: Dataset) {
  const { responses, offset, trials, event, strata, weights, rowCount } = data
  const needed = [
    ...responses,
    offset,
    trials,
    event,
    strata,
    weights && { name: 'the weights', values: weights },
  ]
  const lacking = needed.filter((column) => column?.values.includes(Number.NaN)) as Column[]
  if (lacking.length === 0) return undefined
  const isComplete = new Float64Array(rowCount).fill(1)
  for (const { values } of lacking)
    for (const row of rowsWhere(values, Number.isNaN)) isComplete[row] = 0
  const rows = rowsWhere(isComplete, Boolean)
  const names = listNames(
    lacking.map(({ name }) => name),
    4,
  )
  if (rows.length === 0) {
    throw new InputError(`No row is complete: each lacks ${names}.`)
  }
  const message = `Left out ${rowCount - rows.length} of ${rowCount} rows, which lack ${names}.`
  return { rows, warnings: [{ code: 'rows-left-out', message }] }
}

/** Blank text is a level. So is a blank among numbers that are all the same, as in a column of ticks. */
function withMissingLevel({ column, summary }: Summarised): Column {
  const { name, values, levels } = column
  if (!levels && summary.least < summary.most) return column
  const labels = [...(levels ?? [String(summary.least)]), MISSING_LEVEL]
  const codes = values.map((code) => (Number.isNaN(code) ? labels.length - 1 : levels ? code : 0))
  return categoricalColumn(name, codes, labels)
}

function fillPredictors(all: readonly (Summarised & { codes: readonly number[] })[]) {
  const isEmpty = ({ column, summary }: Summarised) => summary.missing === column.values.length
  const kept = all
    .filter((each) => !isEmpty(each))
    .map((each) => (each.summary.missing > 0 ? { ...each, column: withMissingLevel(each) } : each))
  const numeric = kept.filter(({ column }) => !column.levels)
  const imputations = learnImputations(
    numeric.filter(({ summary }) => summary.missing > 0),
    numeric,
  )
  const sources = kept.map(({ column: { name, levels }, summary, codes }): Source => {
    if (levels) return { name, levels }
    const imputation = imputations.get(name) ?? meanImputation(summary)
    const source: Source = { name, range: [summary.least, summary.most], imputation }
    return codes.length > 0 ? { ...source, codes } : source
  })
  const warnings: Warning[] = []
  const empty = all.filter(isEmpty).map(({ column }) => column.name)
  if (empty.length > 0)
    warnings.push({ code: 'empty-column', message: `Set aside as empty: ${listNames(empty)}.` })
  const gappy = kept
    .filter(({ summary }) => summary.missing > 0)
    .sort((a, b) => b.summary.missing - a.summary.missing)
  if (gappy.length > 0) {
    const cells = countOf(sum(gappy.map(({ summary }) => summary.missing)), 'missing cell')
    const where = listNames(
      gappy.map(({ column, summary }) => `${column.name} (${summary.missing})`),
      4,
    )
    warnings.push({
      code: 'cells-filled',
      message: `Filled in ${cells}, and kept their rows: ${where}.`,
    })
  }
  const columns = kept.map(({ column }) => column)
  return {
    predictors: imputations.size > 0 ? impute(columns, sources) : columns,
    sources,
    warnings,
  }
}

/** Says so if weights or copies make the rows worth much less than they seem. */
export function sampleWarnings({ data, sample }: Pick<Prepared, 'data' | 'sample'>): Warning[] {
  const total = data.weights ? Math.max(data.rowCount, sum(data.weights)) : data.rowCount
  if (sample.size >= NOTABLE_DISCOUNT * total) return []
  const message = `Weights and repeated rows are not extra evidence: these ${formatNumber(total)} count as ${formatNumber(sample.size)} distinct rows in choosing the model.`
  return [{ code: 'effective-rows', message }]
}

/** The one place that deals with missing cells, codes, wild cells, constants, copies and weights. */
export function prepare(given: DataInput, options: PrepareOptions = {}): Prepared {
  const input = options.sparse ? datasetOf(given) : densify(datasetOf(given))
  // A row of no weight has no say in what is usual for a column.
  const weighted = input.weights
    ? rowsWhere(input.weights, (weight) => weight !== 0)
    : allRows(input.rowCount)
  if (weighted.length === 0) throw new InputError('Every row has a weight of 0.')
  const start = weighted.length === input.rowCount ? input : takeRows(input, weighted)
  const screened = screenCells(start, options, (row) => weighted[row] + 1)
  const columnsOf = (list: readonly Summarised[]) => list.map(({ column }) => column)
  const blanked = {
    ...start,
    responses: columnsOf(screened.responses),
    predictors: columnsOf(screened.predictors),
  }
  const usable = usableRows(blanked)
  const kept = usable ? takeRows(blanked, usable.rows) : blanked
  const filled = fillPredictors(
    kept.predictors.map((column, j) => {
      const { codes, summary } = screened.predictors[j]
      return { column, codes, summary: kept === blanked ? summary : summarise(column.values) }
    }),
  )
  const warnings = [
    ...input.warnings,
    ...screened.warnings,
    ...(usable?.warnings ?? []),
    ...filled.warnings,
  ]
  const complete = assembleDataset({ ...kept, predictors: filled.predictors, warnings })
  const data = options.dropRedundant === false ? complete : dropRedundant(complete, options.prefer)
  const staying = new Set(data.predictors)
  let sample: EffectiveSample | undefined
  return {
    data,
    rows: usable?.rows.map((row) => weighted[row]) ?? weighted,
    input,
    sources: filled.sources.filter((_, j) => staying.has(filled.predictors[j])),
    get sample() {
      sample ??= effectiveSample(data)
      return sample
    },
  }
}
