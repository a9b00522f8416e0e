import { type DataInput, type Dataset, datasetOf, takeRows } from '@vs/core'
import { range } from '@vs/core/numeric'
import { type Prepared, prepare } from '@vs/design'
import { observationsOf } from '@vs/families'
import { type ByPredictor, spreadOver } from './by-predictor'
import type { PathOptions } from './options'
import { familyOf } from './pose'

/** Checks the responses in place, so that a message names the input's row and not the prepared one. */
function checkInPlace({ input, rows }: Prepared, options: PathOptions): void {
  const isKept = new Set(rows)
  const standIns = range(input.rowCount).map((row) => (isKept.has(row) ? row : rows[0]))
  const data = takeRows({ ...input, predictors: [], sparse: undefined }, standIns)
  const family = familyOf(data, options.family)
  for (const response of data.responses)
    if (!response.levels) observationsOf(data, response, family)
}

/** The options without the predictors that were set aside as empty. */
function withoutEmpty(options: PathOptions, input: Dataset, data: Dataset): PathOptions {
  const names = input.predictorNames
  const isKept = new Set(data.predictorNames)
  const isGone = (name: string) => !isKept.has(name) && names.includes(name)
  const kept = <Given extends ByPredictor | number | undefined>(
    option: string,
    given: Given,
    usual: number,
  ) =>
    typeof given === 'object'
      ? [...spreadOver(option, names, given, usual)].filter((_, j) => isKept.has(names[j]))
      : given
  return {
    ...options,
    groups: options.groups?.map((group) => group.filter((name) => !isGone(name))),
    penaltyFactors: kept('penaltyFactors', options.penaltyFactors, 1),
    lower: kept('lower', options.lower, -Infinity),
    upper: kept('upper', options.upper, Infinity),
  }
}

/**
 * A table without missing cells, and the options as they apply to it. Unless `isScreened`, codes
 * and wild cells stay, so that a complete table gets the stated objective on the cells as given.
 */
export function prepareForLasso(given: DataInput, options: PathOptions = {}, isScreened = false) {
  const input = datasetOf(given)
  // Counts and survival times have long tails by nature.
  const wildResponses = isScreened && familyOf(input, options.family).isQuadratic === true
  const screen = { codes: isScreened, wildCells: isScreened, wildResponses }
  const prepared = prepare(input, { ...screen, dropRedundant: false, sparse: true })
  const { data } = prepared
  if (data.rowCount < input.rowCount) checkInPlace(prepared, options)
  const isWhole = data.predictorNames.length === input.predictorNames.length
  return { prepared, options: isWhole ? options : withoutEmpty(options, input, data) }
}
