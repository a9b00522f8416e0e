import { sum } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { ONES } from '../data/variables'
import { type Backfit, backfit } from './backfit'
import { type Block, blocksOf, crossMoments, residualSquares } from './block'
import type { Component, Regression, Structure } from './component'
import { addRidge, gramOf, NormalEquations } from './normal-equations'
import { firstRidge, nextRidge, ridgeComplexity } from './shrinkage'
import type { Square } from './square'

/** A sum of squares below this share of the total has lost its digits, and is summed afresh. */
const CANCELLED = 1e-9

/** By group, response and column. */
export type Coefficients = number[][][]

/** Weighted least squares for some responses, in all the groups at once. */
export interface LeastSquares {
  readonly responses: readonly number[]
  /** What a group regresses: a response, or a working response. */
  target(group: number, response: number): Vector
  /** For each group. */
  readonly weights: readonly Vector[]
  /** The factor on those weights, which matters where groups share coefficients. 1 by default. */
  precision?(group: number, response: number): number
  /** For each group, as in a WorkingResidual. */
  readonly absorbed?: readonly (Float64Array | undefined)[]
  /** A fixed ridge on every slope, which the caller charges for. */
  readonly prior?: number
  /** Where the ridge and the levels' effects start from. It may be empty. */
  readonly previous: readonly Component[]
  /** For responses that cannot be fitted apart: improves on their separate solutions. */
  couple?(
    block: Block,
    grams: readonly Square[],
    systems: readonly NormalEquations[],
    separate: Coefficients,
  ): Coefficients
  /** If a group's noise is correlated: b′Σ⁻¹b for one coefficient of each response, and 1/Σ_mm. */
  readonly noises?: {
    energy(group: number, coefficients: readonly number[]): number
    marginalPrecision(group: number, response: number): number
  }
}

export interface Regressions {
  /** By group, then for each of the responses. */
  readonly regressions: Regression[][]
  /** Likewise, the weighted sum of squared residuals, with the priors' part. */
  readonly squares: number[][]
  /** What integrating out the shrunken coefficients takes from ℓ. */
  penalty: number
}

/**
 * The penalty of the diffuse effect at this ridge, its degrees of freedom in one equation, and a
 * better ridge. That is tuned to each response alone, for Σ⁻¹ would tune it to the smallest directions.
 */
function assessRidge(
  frame: Frame,
  problem: LeastSquares,
  system: NormalEquations,
  coefficients: Coefficients,
  ridge: number,
) {
  const { firstRidged, columns, isShared } = system.equation
  const { occam, freedom } = ridgeComplexity(system, ridge)
  const { responses, noises } = problem
  let [joint, apart] = [0, 0]
  for (const [k, own] of coefficients.entries()) {
    const precisions = responses.map(
      (m) => noises?.marginalPrecision(k, m) ?? problem.precision?.(k, m) ?? 1,
    )
    for (let j = firstRidged; j < columns.length; j++) {
      const row = own.map((each) => each[each.length - columns.length + j])
      const share = isShared[j] ? 1 / coefficients.length : 1
      const diagonal = sum(row.map((b, i) => b * b * precisions[i]))
      apart += share * diagonal
      joint += share * (noises?.energy(k, row) ?? diagonal)
    }
  }
  return {
    penalty: responses.length * occam + (ridge * joint) / 2,
    freedom: freedom / coefficients.length,
    ridge: nextRidge(frame.study.size, responses.length * freedom, apart),
  }
}

/** Each group's Gram matrix of a Block's terms and targets, net of any level effects. */
function gramsOf(
  frame: Frame,
  problem: LeastSquares,
  { columns, equations }: Block,
  levels: readonly (Backfit | undefined)[],
) {
  const targets = problem.weights.map((_, k) =>
    equations.map(({ response }, i) => {
      const target = problem.target(k, response)
      const effects = levels[i]?.effects[k]
      return effects
        ? frame.combine({ columns: [], coefficients: [], effects }, frame.vector(), target)
        : target
    }),
  )
  const terms = frame.terms(columns)
  const grams = problem.weights.map((own, k) =>
    gramOf(frame, own, terms.concat(targets[k]), problem.absorbed?.[k]),
  )
  for (const { entries, size } of problem.prior ? grams : []) {
    for (const [j, column] of columns.entries())
      if (column !== ONES) entries[j * (size + 1)] += problem.prior ?? 0
  }
  return { targets, grams }
}

function solveApart(
  { precision }: LeastSquares,
  { equations, isAlike }: Block,
  grams: readonly Square[],
) {
  const systems: NormalEquations[] = []
  const separate: Coefficients = grams.map(() => [])
  const isOneSystem = isAlike && !equations[0].isShared.includes(true)
  for (let i = 0; i < equations.length; i++) {
    const equation = equations[i]
    systems[i] =
      (isOneSystem && systems[0]) ||
      new NormalEquations(
        equation,
        grams,
        grams.map((_, k) => precision?.(k, equation.response) ?? 1),
      )
    const solution = systems[i].solve(grams.map((gram) => crossMoments(gram, equation)))
    for (let k = 0; k < grams.length; k++) separate[k].push(solution[k])
  }
  return { systems, separate }
}

function fitBlock(
  frame: Frame,
  structure: Structure,
  problem: LeastSquares,
  block: Block,
  result: Regressions,
): void {
  const { equations } = block
  const first = equations[0]
  const levels = equations.map((each) =>
    each.effects.length > 0 ? backfit(frame, structure, problem, each) : undefined,
  )
  const { targets, grams } = gramsOf(frame, problem, block, levels)
  const isRidged = first.firstRidged < first.columns.length
  const ridge = isRidged
    ? (problem.previous[0]?.regressions[first.response].ridge ?? firstRidge(frame.study.size))
    : 0
  addRidge(first, grams, ridge)
  const { systems, separate } = solveApart(problem, block, grams)
  const coefficients = problem.couple?.(block, grams, systems, separate) ?? separate
  const diffuse = isRidged
    ? assessRidge(frame, problem, systems[0], coefficients, ridge)
    : undefined
  result.penalty += diffuse?.penalty ?? 0

  for (let i = 0; i < equations.length; i++) {
    const { columns, response, responsePosition } = equations[i]
    const level = levels[i]
    result.penalty += level?.penalty ?? 0
    for (let k = 0; k < grams.length; k++) {
      const plain = { columns, coefficients: coefficients[k][i] }
      let squares = residualSquares(grams[k], equations[i], plain.coefficients)
      if (
        !isRidged &&
        squares < CANCELLED * grams[k].entries[responsePosition * (grams[k].size + 1)]
      ) {
        squares = frame.scoped(
          () =>
            gramOf(frame, problem.weights[k], [frame.combine(plain, frame.vector(), targets[k][i])])
              .entries[0],
        )
      }
      const shrunken = (level?.freedom[k] ?? 0) + (diffuse?.freedom ?? 0)
      result.regressions[k].push(
        diffuse || level
          ? { ...plain, effects: level?.effects[k], ridge: diffuse?.ridge, shrunken }
          : plain,
      )
      result.squares[k].push(
        level ? squares + level.freedom[k] / (problem.precision?.(k, response) ?? 1) : squares,
      )
    }
  }
}

/** The least-squares part of an M-step, with the Structure's shared, diffuse and level effects. */
export function fitRegressions(
  frame: Frame,
  structure: Structure,
  problem: LeastSquares,
): Regressions {
  const { weights, responses, couple } = problem
  const result: Regressions = {
    regressions: weights.map(() => []),
    squares: weights.map(() => []),
    penalty: 0,
  }
  for (const block of blocksOf(frame.study, structure, responses, !couple)) {
    frame.scoped(() => fitBlock(frame, structure, problem, block, result))
  }
  return result
}
