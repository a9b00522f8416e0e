import type { Study } from '../data/study'
import { columnsOf, diffuseOf } from '../data/variables'
import { union, zeros } from '../numbers'
import type { Structure } from './component'
import { type Equation, equationOf } from './normal-equations'
import type { Square } from './square'

export interface ResponseEquation extends Equation {
  readonly response: number
  readonly responsePosition: number
}

/** Responses whose sufficient statistics in a group are one weighted Gram matrix. */
export interface Block {
  /** The ones and the terms that any equation uses. The responses follow them in the Gram matrix. */
  readonly columns: readonly number[]
  readonly equations: readonly ResponseEquation[]
  /** Whether every response has the same variables. */
  readonly isAlike: boolean
}

function blockOf(
  study: Study,
  { support, shared }: Structure,
  responses: readonly number[],
): Block {
  const variables = union(responses.map((m) => support[m]))
  const columns = columnsOf(study, variables, true)
  const equations = responses.map((response, index) => {
    const equation = equationOf(study, support[response], shared)
    const positions = equation.columns.map((column) => columns.indexOf(column))
    return { ...equation, positions, response, responsePosition: columns.length + index }
  })
  return {
    columns,
    equations,
    isAlike: responses.every((m) => support[m].length === variables.length),
  }
}

/** EM asks for the same Blocks at each of its steps. */
let last: { structure: Structure; known: Map<string, Block[]> } | undefined

/** One Block for the responses or, if they may be fitted apart and that takes fewer products, one for each. */
export function blocksOf(
  study: Study,
  structure: Structure,
  responses: readonly number[],
  mayPart: boolean,
): Block[] {
  if (last?.structure !== structure) last = { structure, known: new Map() }
  const { known } = last
  const key = `${responses[0]}/${responses.length}/${mayPart}`
  let blocks = known.get(key)
  if (!blocks) {
    const { support } = structure
    const apart = responses.reduce((total, m) => total + (support[m].length + 3) ** 2, 0)
    const together = (union(responses.map((m) => support[m])).length + responses.length + 2) ** 2
    const isParted = mayPart && apart < together && !support[0].includes(diffuseOf(study))
    blocks = (isParted ? responses.map((m) => [m]) : [responses]).map((each) =>
      blockOf(study, structure, each),
    )
    known.set(key, blocks)
  }
  return blocks
}

/** X′Wy */
export function crossMoments({ entries, size }: Square, equation: ResponseEquation): number[] {
  return equation.positions.map((position) => entries[equation.responsePosition * size + position])
}

/** The weighted product of one column of the Block with an equation's residuals. */
export function residualMoment(
  { entries, size }: Square,
  position: number,
  equation: ResponseEquation,
  coefficients: readonly number[],
): number {
  let value = entries[position * size + equation.responsePosition]
  for (let j = 0; j < coefficients.length; j++)
    value -= coefficients[j] * entries[position * size + equation.positions[j]]
  return value
}

/** The weighted sum of squares of an equation's residuals. */
export function residualSquares(
  gram: Square,
  equation: ResponseEquation,
  coefficients: readonly number[],
): number {
  let value = residualMoment(gram, equation.responsePosition, equation, coefficients)
  for (let j = 0; j < coefficients.length; j++) {
    value -= coefficients[j] * residualMoment(gram, equation.positions[j], equation, coefficients)
  }
  return value
}

/** The weighted sums of products of the equations' residuals. */
export function scatterOf(
  gram: Square,
  equations: readonly ResponseEquation[],
  coefficients: readonly (readonly number[])[],
): number[][] {
  const scatter = equations.map(() => zeros(equations.length))
  const moments = zeros(gram.size)
  for (let m = 0; m < equations.length; m++) {
    for (let i = 0; i <= equations[m].responsePosition; i++)
      moments[i] = residualMoment(gram, i, equations[m], coefficients[m])
    for (let l = 0; l <= m; l++) {
      const { positions, responsePosition } = equations[l]
      let value = moments[responsePosition]
      for (let j = 0; j < positions.length; j++) value -= coefficients[l][j] * moments[positions[j]]
      scatter[m][l] = value
      scatter[l][m] = value
    }
  }
  return scatter
}
