import { range, sum } from '@vs/core/numeric'
import { multiply, type Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { ONES } from '../data/variables'
import { type Block, blocksOf, crossMoments, type ResponseEquation, residualSquares } from './block'
import type { Component, LevelEffects, Regression, Structure } from './component'
import { addRidge, gramOf, NormalEquations } from './normal-equations'
import { firstRidge, fitLevelEffects, nextRidge, ridgeComplexity } from './shrinkage'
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
  /** b′Σ⁻¹b for one coefficient of each response; by default with the diagonal of `precision`. */
  energy?(group: number, coefficients: readonly number[]): number
}

export interface Regressions {
  /** By group, then for each of the responses. */
  readonly regressions: Regression[][]
  /** Likewise, the weighted sum of squared residuals, with the priors' part. */
  readonly squares: number[][]
  /** What integrating out the shrunken coefficients takes from ℓ. */
  penalty: number
}

/** One pass of backfitting over an equation's predictors of many levels. */
function backfit(
  frame: Frame,
  { shared }: Structure,
  problem: LeastSquares,
  { response, effects: variables }: ResponseEquation,
) {
  const { weights, previous } = problem
  const groups = range(weights.length)
  const effects = groups.map((k) =>
    (previous[k]?.regressions[response].effects ?? []).filter(({ variable }) =>
      variables.includes(variable),
    ),
  )
  const freedom = groups.map(() => 0)
  let penalty = 0
  for (const variable of previous.length > 0 ? variables : []) {
    const others = (all: readonly LevelEffects[]) =>
      all.filter((each) => each.variable !== variable)
    for (const pool of shared.includes(variable) ? [groups] : groups.map((k) => [k])) {
      const fitted = frame.scoped(() => {
        const evidence = pool.map((k) => {
          const rest = { ...previous[k].regressions[response], effects: others(effects[k]) }
          const score = frame.combine(rest, frame.vector(), problem.target(k, response))
          multiply(frame.space, weights[k], score, score)
          return { score, curvature: weights[k], precision: problem.precision?.(k, response) ?? 1 }
        })
        return fitLevelEffects(
          frame,
          variable,
          evidence,
          effects[pool[0]].find((each) => each.variable === variable)?.ridge,
        )
      })
      penalty += fitted.penalty
      const masses = pool.map(
        (k) => frame.total(weights[k]) * (problem.precision?.(k, response) ?? 1),
      )
      for (const [index, k] of pool.entries()) {
        effects[k] = [...others(effects[k]), fitted.effects]
        freedom[k] += (fitted.freedom * masses[index]) / sum(masses)
      }
    }
  }
  return { effects, freedom, penalty }
}

/** The penalty of the diffuse effect at this ridge, its degrees of freedom in one equation, and a better ridge. */
function assessRidge(
  frame: Frame,
  problem: LeastSquares,
  system: NormalEquations,
  coefficients: Coefficients,
  ridge: number,
) {
  const { firstRidged, columns, isShared } = system.equation
  const { occam, freedom } = ridgeComplexity(system, ridge)
  const { responses } = problem
  const diagonal = (k: number, row: readonly number[]) =>
    sum(row.map((b, i) => b * b * (problem.precision?.(k, responses[i]) ?? 1)))
  let energy = 0
  for (const [k, own] of coefficients.entries()) {
    for (let j = firstRidged; j < columns.length; j++) {
      energy +=
        (problem.energy ?? diagonal)(
          k,
          own.map((each) => each[each.length - columns.length + j]),
        ) / (isShared[j] ? coefficients.length : 1)
    }
  }
  return {
    penalty: responses.length * occam + (ridge * energy) / 2,
    freedom: freedom / coefficients.length,
    ridge: nextRidge(frame.study.size, responses.length * freedom, energy),
  }
}

function fitBlock(
  frame: Frame,
  structure: Structure,
  problem: LeastSquares,
  block: Block,
  result: Regressions,
): void {
  const { weights, previous } = problem
  const { equations } = block
  const [first] = equations
  const levels = equations.map((each) =>
    each.effects.length > 0 ? backfit(frame, structure, problem, each) : undefined,
  )
  const targets = weights.map((_, k) =>
    equations.map(({ response }, i) => {
      const [target, effects] = [problem.target(k, response), levels[i]?.effects[k]]
      return effects
        ? frame.combine({ columns: [], coefficients: [], effects }, frame.vector(), target)
        : target
    }),
  )
  const terms = frame.terms(block.columns)
  const grams = weights.map((own, k) =>
    gramOf(frame, own, [...terms, ...targets[k]], problem.absorbed?.[k]),
  )
  for (const { entries, size } of problem.prior ? grams : []) {
    for (const [j, column] of block.columns.entries())
      if (column !== ONES) entries[j * (size + 1)] += problem.prior ?? 0
  }
  const ridge =
    first.firstRidged < first.columns.length &&
    (previous[0]?.regressions[first.response].ridge ?? firstRidge(frame.study.size))
  if (ridge) addRidge(first, grams, ridge)

  const systems: NormalEquations[] = []
  const isOneSystem = block.isAlike && !first.isShared.includes(true)
  for (const equation of equations) {
    const precisions = weights.map((_, k) => problem.precision?.(k, equation.response) ?? 1)
    systems.push((isOneSystem && systems[0]) || new NormalEquations(equation, grams, precisions))
  }
  const solutions = equations.map((equation, i) =>
    systems[i].solve(grams.map((gram) => crossMoments(gram, equation))),
  )
  const separate = grams.map((_, k) => solutions.map((each) => each[k]))
  const coefficients = problem.couple?.(block, grams, systems, separate) ?? separate
  const diffuse = ridge ? assessRidge(frame, problem, systems[0], coefficients, ridge) : undefined
  result.penalty += (diffuse?.penalty ?? 0) + sum(levels.map((each) => each?.penalty ?? 0))

  for (const [k, gram] of grams.entries()) {
    for (const [i, equation] of equations.entries()) {
      const plain = { columns: equation.columns, coefficients: coefficients[k][i] }
      let squares = residualSquares(gram, equation, plain.coefficients)
      if (
        !ridge &&
        squares < CANCELLED * gram.entries[equation.responsePosition * (gram.size + 1)]
      ) {
        squares = frame.scoped(
          () =>
            gramOf(frame, weights[k], [frame.combine(plain, frame.vector(), targets[k][i])])
              .entries[0],
        )
      }
      const freedom = levels[i]?.freedom[k] ?? 0
      const shrunken = freedom + (diffuse?.freedom ?? 0)
      result.regressions[k].push(
        diffuse || levels[i]
          ? { ...plain, effects: levels[i]?.effects[k], ridge: diffuse?.ridge, shrunken }
          : plain,
      )
      result.squares[k].push(
        freedom > 0
          ? squares + freedom / (problem.precision?.(k, equation.response) ?? 1)
          : squares,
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
