import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { leastPivotOf } from '../em/block'
import { Cholesky } from '../em/cholesky'
import { expect } from '../em/loop'
import { inner, range, zeros } from '../numbers'
import type { Fit } from './fit'
import { shortlists } from './shortlist'
import { unitsOf } from './structure'
import { visitResiduals } from './working-residuals'

/** What one edit of a unit's support would do to the log-likelihood, if the memberships held. */
export interface UnitGains {
  readonly responses: readonly number[]
  readonly members: readonly number[]
  readonly outsiders: readonly number[]
  /** For each outsider. */
  readonly adding: number[]
  /** For each member; negative. */
  readonly dropping: number[]
  /** Outsider i for member j, at `i * members.length + j`; empty unless asked for. */
  readonly swapping: number[]
}

/** One group's regression of one response on the members. */
interface Regression {
  readonly columns: readonly number[]
  readonly decomposition: Cholesky
  readonly coefficients: readonly number[]
  /** The diagonal of (X′WX)⁻¹. */
  readonly spreads: readonly number[]
  /** The gain in log-likelihood when the residual sum of squares falls by this much. */
  readonly gainOf: (fall: number) => number
}

function regressionOf(
  frame: Frame,
  fit: Fit,
  k: number,
  m: number,
  residual: number,
  weights: Vector,
) {
  const { study } = frame
  const { columns, coefficients } = fit.components[k].regressions[m]
  const size = columns.length + 1
  const entries = frame.columns.products(weights, [...columns, residual])
  const leastPivots = columns.map((column) => leastPivotOf(study, column))
  const decomposition = new Cholesky({ entries, size }, range(columns.length), leastPivots)
  const floor = fit.sizes[k] * study.responses[m].leastVariance
  const squares = entries[size * size - 1]
  const gainOf = (fall: number) =>
    (fit.sizes[k] / 2) * Math.log(Math.max(squares, floor) / Math.max(squares - fall, floor))
  return { columns, decomposition, coefficients, spreads: decomposition.inverseDiagonal(), gainOf }
}

/** A categorical variable's columns are judged one by one: these are proposals, and EM decides. */
function addDropGains(frame: Frame, regression: Regression, gains: UnitGains): void {
  const { coefficients, spreads, gainOf } = regression
  let position = Number(frame.study.intercept)
  for (const [index, member] of gains.members.entries()) {
    let rise = 0
    for (const _ of frame.study.variables[member].columns) {
      if (spreads[position] > 0) rise += coefficients[position] ** 2 / spreads[position]
      position++
    }
    gains.dropping[index] += gainOf(-rise)
  }
}

/** Exchanges of one outside column, whose fit on the members is `slopes`, for each member's first. */
function addSwapGains(
  frame: Frame,
  { coefficients, spreads, gainOf }: Regression,
  gains: UnitGains,
  outsider: { index: number; slopes: number[]; product: number; variance: number },
): void {
  const { index, slopes, product, variance } = outsider
  let position = Number(frame.study.intercept)
  for (const [j, member] of gains.members.entries()) {
    const coefficient = coefficients[position] - (slopes[position] * product) / variance
    const rise = coefficient ** 2 / (spreads[position] + slopes[position] ** 2 / variance) || 0
    gains.swapping[index * gains.members.length + j] += gainOf(product ** 2 / variance - rise)
    position += frame.study.variables[member].columns.length
  }
}

function addEntryGains(
  frame: Frame,
  regression: Regression,
  gains: UnitGains,
  residual: number,
  weights: Vector,
): void {
  const { columns, decomposition, gainOf } = regression
  for (const [index, outsider] of gains.outsiders.entries()) {
    let fall = 0
    for (const column of frame.study.variables[outsider].columns) {
      const products = frame.columns.products(weights, [column], [...columns, residual, column])
      const projections = decomposition.forward(columns.map((_, j) => products[j]))
      const [product, squares] = [products[columns.length], products[columns.length + 1]]
      const variance = squares - inner(projections, projections)
      if (variance <= Math.max(1e-9 * squares, leastPivotOf(frame.study, column))) continue
      if (gains.swapping.length > 0 && fall === 0) {
        const slopes = decomposition.backward(projections)
        addSwapGains(frame, regression, gains, { index, slopes, product, variance })
      }
      fall += product ** 2 / variance
    }
    gains.adding[index] += gainOf(fall)
  }
}

/** Score and Wald statistics, summed over the groups, for each unit's members and best outsiders. */
export function gainsOf(frame: Frame, fit: Fit, outsiderCount: number, withSwaps: boolean) {
  expect(frame, fit)
  const lists = shortlists(frame, fit, outsiderCount)
  const units = unitsOf(fit.structure).map((responses, unit): UnitGains => {
    const [members, outsiders] = [fit.structure.support[responses[0]], lists[unit]]
    return {
      responses,
      members,
      outsiders,
      adding: zeros(outsiders.length),
      dropping: zeros(members.length),
      swapping: zeros(withSwaps ? outsiders.length * members.length : 0),
    }
  })
  for (const k of fit.sizes.keys()) {
    visitResiduals(frame, fit, k, (m, residual, weights) => {
      const regression = regressionOf(frame, fit, k, m, residual, weights)
      addDropGains(frame, regression, units[m % units.length])
      addEntryGains(frame, regression, units[m % units.length], residual, weights)
    })
  }
  return units
}
