import { type Column, type Dataset, type Family, InputError, takeRows } from '@vs/core'
import { isConstant } from '@vs/core/columns'
import { extremesOf } from '@vs/core/numeric'
import { formatNumber } from '@vs/core/text'
import { familyFor, gaussian, observationsOf, toFamily } from '@vs/families'
import type { PathOptions } from './options'
import { type Problem, poseRows } from './problem'

/** Numbers get squared error, unless their rows have trials or events. */
export function familyOf(data: Dataset, given: PathOptions['family']): Family {
  const [response, ...others] = data.responses
  const isPlain = !(data.trials || data.event || data.strata || response.levels)
  const family = given ? toFamily(given) : isPlain ? gaussian() : familyFor(data, response)
  if (family.isQuadratic || others.length === 0) return family
  throw new InputError(
    `The ${family.spec.name} family takes one response; there are ${data.responses.length}.`,
  )
}

function checkFilled(column?: Column): void {
  const row = column?.values.findIndex(Number.isNaN) ?? -1
  if (row >= 0) throw new InputError(`Column "${column?.name}" has no value in row ${row + 1}.`)
}

/** Rows without weight cannot make a column vary. */
function weightedRows(data: Dataset): Dataset {
  const { weights } = data
  if (!weights?.includes(0)) return data
  const rows = [...weights.keys()].filter((row) => weights[row] !== 0)
  if (rows.length === 0) throw new InputError('Every row has a weight of 0.')
  // A missing cell is named by its row in the input.
  data.predictors.forEach(checkFilled)
  return takeRows(data, rows)
}

/** The logarithms of real exposures never lie so far apart. */
const WIDEST_OFFSETS = 100

function checkOffset({ offset }: Dataset, family: Family): void {
  if (!offset || !family.isDiscrete) return
  const [least, most] = extremesOf(offset.values)
  if (most - least <= WIDEST_OFFSETS) return
  throw new InputError(
    `The offset "${offset.name}" runs from ${formatNumber(least)} to ${formatNumber(most)}, but it is added on the scale of logarithms. Give the logarithm of an exposure.`,
  )
}

/** Checks a table, and poses it. */
export function pose(input: Dataset, options: PathOptions): Problem {
  const { responses, offset, trials, event, strata } = input
  for (const column of [...responses, offset, trials, event, strata]) checkFilled(column)
  if (input.rowCount < 2) throw new InputError('The lasso needs at least 2 rows; there is 1.')
  const family = familyOf(input, options.family)
  for (const column of responses) {
    if (family.isQuadratic && column.levels)
      throw new InputError(`The response "${column.name}" is not numeric.`)
    observationsOf(input, column, family)
  }
  const data = weightedRows(input)
  checkOffset(data, family)
  const constant =
    (family.isQuadratic || !(offset || trials || event)) && data.responses.find(isConstant)
  if (constant) throw new InputError(`The response "${constant.name}" is constant.`)
  return poseRows(data, options, family)
}
