import {
  type Column,
  type Dataset,
  fromXY,
  InputError,
  type TableInput,
  takeRows,
  type Warning,
} from '@vs/core'
import { isConstant } from '@vs/core/columns'
import type { Workspace } from '@vs/kernels'
import { ElasticNet, type Penalty } from '../penalties/penalty'
import type { Design } from '../solver/design'
import { withMemory } from '../solver/memory'
import { WeightedMoments } from './moments'
import type { PathOptions } from './options'
import { Terms } from './terms'
import { formVariables, type Variables } from './variables'

export type LassoInput =
  Dataset | { readonly x: TableInput; readonly y: TableInput; readonly weights?: ArrayLike<number> }

export const datasetOf = (input: LassoInput) =>
  'predictors' in input ? input : fromXY(input.x, input.y, input.weights)

/** A table and the options, in the solver's terms. */
export interface Problem extends Variables {
  readonly data: Dataset
  readonly encoding: Terms
  readonly intercept: boolean
  /** Each divided by its scale. */
  readonly responses: readonly Float64Array[]
  readonly responseScales: readonly number[]
  readonly responseSpreads: readonly number[]
  readonly penalty: Penalty
  readonly warnings: readonly Warning[]
}

/** Rows without weight cannot make a column vary. */
function weightedRows(data: Dataset): Dataset {
  const { weights } = data
  if (!weights?.includes(0)) return data
  const rows = [...weights.keys()].filter((row) => weights[row] !== 0)
  if (rows.length === 0) throw new InputError('Every row has a weight of 0.')
  // A missing cell is named by its row in the input.
  withMemory((allocate) => {
    const moments = new WeightedMoments(data, allocate)
    for (const column of [...data.responses, ...data.predictors]) moments.measure(column)
  })
  return takeRows(data, rows)
}

function checkResponse(column: Column): void {
  if (column.levels) throw new InputError(`The response "${column.name}" is not numeric.`)
  if (isConstant(column)) throw new InputError(`The response "${column.name}" is constant.`)
}

export function pose(input: Dataset, options: PathOptions): Problem {
  const data = weightedRows(input)
  if (data.rowCount < 2) throw new InputError('The lasso needs at least 2 rows; there is 1.')
  data.responses.forEach(checkResponse)
  return poseRows(data, options)
}

/** Poses some rows of a table that has been checked. Here a response may well be constant. */
export function poseRows(data: Dataset, options: PathOptions): Problem {
  const { alpha = 1, intercept = true } = options
  const { moments, encoding } = withMemory((allocate) => {
    const moments = new WeightedMoments(data, allocate)
    return {
      moments: data.responses.map((column) => moments.measure(column)),
      encoding: new Terms(data.predictors, moments, options),
    }
  })
  const sizes = moments.map(
    ({ mean, deviation }) => Math.hypot(deviation, intercept ? 0 : mean) || 1,
  )
  const isScaled = sizes.length > 1 && options.standardizeResponses !== false
  const { variables, warnings } = formVariables(data, encoding, options)
  return {
    ...variables,
    data,
    encoding,
    intercept,
    responses: data.responses.map(({ values }, m) =>
      isScaled ? values.map((y) => y / sizes[m]) : values,
    ),
    responseSpreads: sizes,
    responseScales: sizes.map((size) => (isScaled ? size : 1)),
    // Over the size of a single response, the ridge term leaves the answer free of its units.
    penalty: new ElasticNet(alpha, (1 - alpha) / (sizes.length === 1 ? sizes[0] : 1)),
    warnings: [...data.warnings, ...warnings],
  }
}

/** The problem's design, which reads into a Workspace straight from the table. */
export function designOf(problem: Problem, space: Workspace): Design {
  const { data, encoding, columns, starts, factors, intercept } = problem
  return {
    rows: data.rowCount,
    columns: columns.length,
    starts,
    factors,
    intercept,
    read: (column, out, firstRow) => encoding.read(space, columns[column], out, firstRow),
  }
}
