import type { Cholesky } from '@vs/core/numeric'
import type { Combination, Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { columnsOf, ONES, type Study, termAt } from '../data/study'
import { union } from '../numbers'
import type { Structure } from './component'
import { choleskyOf, type Square } from './square'

/** A group lacks a level when it has about this little weight on it, and gets no coefficient. */
const LACKING = 1e-3

/** One response's regression, and where its columns are in its Block's Gram matrix. */
export interface Equation {
  readonly response: number
  readonly columns: readonly number[]
  readonly positions: readonly number[]
  readonly responsePosition: number
  readonly leastPivots: readonly number[]
}

/** Responses whose sufficient statistics are one weighted Gram matrix. */
export interface Block {
  /** The ones, the terms that any equation uses, then the responses. */
  readonly columns: readonly number[]
  readonly equations: readonly Equation[]
}

export const leastPivotOf = (study: Study, column: number) =>
  column !== ONES && termAt(study, column).code !== undefined ? LACKING : 0

export function blockOf(frame: Frame, { support }: Structure, responses: readonly number[]): Block {
  const { study } = frame
  const variables =
    responses.length > 1 ? union(responses.map((m) => support[m])) : support[responses[0]]
  const design = columnsOf(study, variables, true)
  const equations = responses.map((response, index) => {
    const columns = columnsOf(study, support[response])
    return {
      response,
      columns,
      positions: columns.map((column) => design.indexOf(column)),
      responsePosition: design.length + index,
      leastPivots: columns.map((column) => leastPivotOf(study, column)),
    }
  })
  return { columns: [...design, ...responses.map((m) => frame.responseColumn(m))], equations }
}

/** One Block for all the responses, or one for each, whichever takes fewer products. */
export function cheapestBlocks(frame: Frame, structure: Structure, responses: readonly number[]) {
  const { support } = structure
  const apart = responses.reduce((total, m) => total + (support[m].length + 3) ** 2, 0)
  const cost = (variables: number) => (variables + responses.length + 2) ** 2
  const isShared = cost(0) < apart && cost(union(responses.map((m) => support[m])).length) < apart
  return isShared
    ? [blockOf(frame, structure, responses)]
    : responses.map((m) => blockOf(frame, structure, [m]))
}

/** Its first entry is the total weight. Valid until the Frame's next product. */
export function gramOf(frame: Frame, { columns }: Block, weights: Vector): Square {
  return { entries: frame.columns.products(weights, columns), size: columns.length }
}

export function decompose(gram: Square, { positions, leastPivots }: Equation): Cholesky {
  return choleskyOf(gram, positions, leastPivots)
}

/** A regression's coefficients on other columns; zero on those that it lacks. */
export function carriedOver(columns: readonly number[], from: Combination): number[] {
  return columns.map((column) => from.coefficients[from.columns.indexOf(column)] ?? 0)
}

/** X′Wy */
export function crossMoments({ entries, size }: Square, equation: Equation): number[] {
  return equation.positions.map((position) => entries[equation.responsePosition * size + position])
}

/** The weighted products of every column of the Block with one equation's residuals. */
export function residualMoments(gram: Square, equation: Equation, coefficients: readonly number[]) {
  const { entries, size } = gram
  const moments: number[] = []
  for (let i = 0; i < size; i++) {
    let value = entries[i * size + equation.responsePosition]
    for (let j = 0; j < coefficients.length; j++) {
      value -= coefficients[j] * entries[i * size + equation.positions[j]]
    }
    moments.push(value)
  }
  return moments
}

/** S, the weighted mean products of the equations' residuals. */
export function scatterOf(
  gram: Square,
  equations: readonly Equation[],
  regressions: readonly Combination[],
): number[][] {
  return equations.map((left, m) => {
    const moments = residualMoments(gram, left, regressions[m].coefficients)
    return equations.map(({ positions, responsePosition }, l) => {
      const { coefficients } = regressions[l]
      let value = moments[responsePosition]
      for (let j = 0; j < positions.length; j++) value -= coefficients[j] * moments[positions[j]]
      return value / gram.entries[0]
    })
  })
}
