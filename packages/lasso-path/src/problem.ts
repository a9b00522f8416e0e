import {
  type Column,
  type Dataset,
  fromXY,
  InputError,
  isConstant,
  type TableInput,
  takeRows,
  type Warning,
} from '@vs/core'
import { rescale, type Vector, type Workspace } from '@vs/kernels'
import { type Design, rowsOf } from './design'
import { encode, type Recipe, type Term } from './encoding'
import { type Allocate, allocateFresh } from './memory'
import { Gauge } from './moments'
import type { PathOptions } from './options'
import { ElasticNet, type Penalty } from './penalty'
import { formVariables, type Variable } from './variables'

/** Responses whose deviations differ by more than this are named: the largest drowns the others. */
const UNEVEN_RESPONSES = 10

export type LassoInput =
  Dataset | { readonly x: TableInput; readonly y: TableInput; readonly weights?: ArrayLike<number> }

export const datasetOf = (input: LassoInput) =>
  'predictors' in input ? input : fromXY(input.x, input.y, input.weights)

/** A table and the options, in the solver's terms. */
export interface Problem {
  readonly data: Dataset
  readonly terms: readonly Term[]
  readonly variables: readonly Variable[]
  /** One for each column of the design. */
  readonly recipes: readonly Recipe[]
  readonly starts: Int32Array
  readonly factors: Float64Array
  readonly intercept: boolean
  /** Each divided by its scale. */
  readonly responses: readonly Float64Array[]
  readonly responseScales: readonly number[]
  readonly responseSpreads: readonly number[]
  readonly penalty: Penalty
  readonly allocate: Allocate
  readonly warnings: readonly Warning[]
}

/** Rows without weight cannot make a column vary. */
function weightedRows(data: Dataset): Dataset {
  const { weights } = data
  if (!weights?.includes(0)) return data
  const rows = [...weights.keys()].filter((row) => weights[row] !== 0)
  if (rows.length === 0) throw new InputError('Every row has a weight of 0.')
  // A missing cell is named by its row in the input.
  const gauge = new Gauge(data, allocateFresh)
  for (const column of [...data.responses, ...data.predictors]) gauge.measure(column)
  return takeRows(data, rows)
}

function checkResponse(column: Column): void {
  if (column.levels) throw new InputError(`The response "${column.name}" is not numeric.`)
  if (isConstant(column)) throw new InputError(`The response "${column.name}" is constant.`)
}

function warnIfUneven({ responseNames }: Dataset, deviations: number[]): Warning[] {
  const sorted = deviations.toSorted((a, b) => a - b)
  const [least, most] = [sorted[0], sorted[sorted.length - 1]]
  if (most <= UNEVEN_RESPONSES * least) return []
  const [small, large] = [least, most].map((each) => responseNames[deviations.indexOf(each)])
  const message = `"${large}" varies over ${UNEVEN_RESPONSES} times as much as "${small}", so it decides the path. Standardise the responses to weigh them alike.`
  return [{ code: 'uneven-responses', message }]
}

export function pose(input: Dataset, options: PathOptions, allocate = allocateFresh): Problem {
  const data = weightedRows(input)
  if (data.rowCount < 2) throw new InputError('The lasso needs at least 2 rows; there is 1.')
  data.responses.forEach(checkResponse)
  return poseRows(data, options, allocate)
}

/** Poses some rows of a table that has been checked. Here a response may well be constant. */
export function poseRows(data: Dataset, options: PathOptions, allocate = allocateFresh): Problem {
  const { alpha = 1, intercept = true } = options
  const gauge = new Gauge(data, allocate)
  const moments = data.responses.map((column) => gauge.measure(column))
  const sizes = moments.map(
    ({ mean, deviation }) => Math.hypot(deviation, intercept ? 0 : mean) || 1,
  )
  const isScaled = sizes.length > 1 && options.standardizeResponses === true
  const encoding = encode(data.predictors, gauge, options)
  const { variables, warnings } = formVariables(data, encoding, options)
  const starts = new Int32Array(variables.length + 1)
  const factors = new Float64Array(variables.length)
  const recipes: Recipe[] = []
  variables.forEach((variable, g) => {
    for (const recipe of variable.recipes) recipes.push(recipe)
    starts[g + 1] = recipes.length
    factors[g] = variable.factor
  })
  return {
    data,
    terms: encoding.terms,
    variables,
    allocate,
    recipes,
    starts,
    factors,
    intercept,
    responses: data.responses.map(({ values }, m) =>
      isScaled ? values.map((y) => y / sizes[m]) : values,
    ),
    responseSpreads: sizes,
    responseScales: sizes.map((size) => (isScaled ? size : 1)),
    // Over the size of a single response, the ridge term leaves the answer free of its units.
    penalty: new ElasticNet(alpha, (1 - alpha) / (sizes.length === 1 ? sizes[0] : 1)),
    warnings: [...data.warnings, ...warnings, ...(isScaled ? [] : warnIfUneven(data, sizes))],
  }
}

/** A Workspace, and the problem's design reading into it straight from the table. */
export function openDesign(
  problem: Problem,
  capacity: number,
): { space: Workspace; design: Design } {
  const { data, recipes, starts, factors, intercept } = problem
  const space = problem.allocate(capacity)
  function read(column: number, out: Vector, firstRow: number): void {
    const { values, code, centre, scale } = recipes[column]
    if (code < 0) out.set(rowsOf(values, firstRow, out.length))
    else for (let i = 0; i < out.length; i++) out[i] = values[firstRow + i] === code ? 1 : 0
    rescale(space, out, centre, 1 / scale)
  }
  const design = { rows: data.rowCount, columns: recipes.length, starts, factors, intercept, read }
  return { space, design }
}
