/**
 * Coefficients with a Gaussian prior. They are integrated out, which costs the likelihood their
 * Occam factor, and MacKay's fixed point finds the prior's precision that leaves it the most.
 */
import { clamp, inner, range, sum } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { zeros } from '../numbers'
import type { LevelEffects } from './component'
import type { NormalEquations } from './normal-equations'

const FIXED_POINT_STEPS = 10
/** The ridge stays within this factor of its first value. */
const RIDGE_RANGE = 1e9

/** As firm as a tenth of the rows. */
export const firstRidge = (rows: number) => rows / 10

/** MacKay's update, from the degrees of freedom that the coefficients use and their b′Σ⁻¹b. */
export function nextRidge(rows: number, freedom: number, energy: number): number {
  return clamp(
    freedom / energy || Infinity,
    firstRidge(rows) / RIDGE_RANGE,
    firstRidge(rows) * RIDGE_RANGE,
  )
}

/** ½ log det(I + X′WX/λ) and the degrees of freedom of a ridge, net of the unpenalised columns. */
export function ridgeComplexity(system: NormalEquations, ridge: number) {
  const { equation, parameters, precisions, pivots, factor } = system
  let [logDeterminant, freedom] = [0, 0]
  for (let j = equation.firstRidged; j < equation.columns.length; j++) {
    for (const k of equation.isShared[j] ? [0] : range(parameters.length)) {
      const prior =
        ridge * (equation.isShared[j] ? sum(precisions) / precisions.length : precisions[k])
      if (pivots[parameters[k][j]] === 0) continue
      const column = factor.inverseColumn(parameters[k][j])
      logDeterminant += Math.log(pivots[parameters[k][j]] / prior)
      freedom += 1 - prior * inner(column, column)
    }
  }
  return { occam: logDeterminant / 2, freedom }
}

/** One group's derivatives of ℓ in η, over `precision`, with the levels' effects left out of η. */
export interface LevelEvidence {
  readonly score: Vector
  readonly curvature: Vector
  readonly precision: number
}

/** The levels' coefficients on one carrier in some groups that share them, in time proportional to the rows. */
export function fitLevelEffects(
  frame: Frame,
  { variable, carrier }: Pick<LevelEffects, 'variable' | 'carrier'>,
  groups: readonly LevelEvidence[],
  start = 1,
) {
  const { codes, levels, carried } = frame.byLevel({ variable, carrier })
  const [scores, curvatures] = [zeros(levels.length), zeros(levels.length)]
  for (const { score, curvature, precision } of groups) {
    for (let row = 0; row < codes.length; row++) {
      scores[codes[row]] += precision * score[row] * carried[row]
      curvatures[codes[row]] += precision * curvature[row] * carried[row] * carried[row]
    }
  }
  const mostRidge = RIDGE_RANGE * sum(curvatures)
  const freedomAt = (ridge: number) => sum(curvatures.map((each) => each / (each + ridge)))
  const valuesAt = (ridge: number) =>
    scores.map((score, level) => score / (curvatures[level] + ridge))
  let ridge = start
  for (let step = 0; step < FIXED_POINT_STEPS; step++) {
    const values = valuesAt(ridge)
    ridge = Math.min(freedomAt(ridge) / inner(values, values) || Infinity, mostRidge)
  }
  const free = valuesAt(ridge)
  // The intercept takes their mean at no cost, but alternating with it would take long to find that.
  const mean = carried === frame.ones ? sum(free) / free.length : 0
  const values = free.map((value) => value - mean)
  const occam = sum(curvatures.map((each) => Math.log1p(each / ridge))) / 2
  const effects: LevelEffects = { variable, carrier, values, ridge }
  return {
    effects,
    freedom: freedomAt(ridge),
    penalty: occam + (ridge * inner(values, values)) / 2,
    /** Over having no effects. */
    gain: inner(free, scores) / 2 - occam,
  }
}
