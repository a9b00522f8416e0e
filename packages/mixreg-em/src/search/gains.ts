import { type Cholesky, inner, range } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import { columnsOf } from '../data/study'
import { carriedOver, leastPivotOf } from '../em/block'
import { expect } from '../em/loop'
import { choleskyOf } from '../em/square'
import { addScaled, zeros } from '../numbers'
import type { Fit } from './fit'
import { shortlists } from './shortlist'
import { type Unit, unitsOf } from './structure'
import { visitResiduals, type WorkingResidual } from './working-residuals'

/** What one edit of a unit's support would do to the log-likelihood, if the memberships held. */
export interface UnitGains extends Unit {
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
  members: readonly number[],
  residual: WorkingResidual,
  isJoint: boolean,
) {
  const { study } = frame
  const { regressions } = fit.components[k]
  const columns = columnsOf(study, members)
  let { coefficients } = regressions[residual.response]
  if (isJoint && residual.blend) {
    const blended = zeros(columns.length)
    for (const [m, share] of residual.blend.entries())
      addScaled(share, carriedOver(columns, regressions[m]), blended)
    coefficients = blended
  }
  const size = columns.length + 1
  const entries = frame.columns.products(residual.weights, [...columns, residual.column])
  const leastPivots = columns.map((column) => leastPivotOf(study, column))
  const decomposition = choleskyOf({ entries, size }, range(columns.length), leastPivots)
  const floor = fit.sizes[k] * study.responses[residual.response].leastVariance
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
  { column: residual, weights }: WorkingResidual,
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

/** Which edits to look at. */
export interface Breadth {
  /** Whether they change all the equations at once; by default, only under a rank constraint. */
  readonly isJoint?: boolean
  /** Outside variables to examine exactly, for each unit. */
  readonly outsiders: number
  readonly swaps: boolean
}

/** Score and Wald statistics, summed over the groups, for each unit's members and best outsiders. */
export function gainsOf(frame: Frame, fit: Fit, breadth: Breadth): UnitGains[] {
  const { isJoint = fit.structure.ranks !== undefined } = breadth
  expect(frame, fit)
  const lists = shortlists(frame, fit, isJoint, breadth.outsiders)
  const units = unitsOf(fit.structure, isJoint).map(({ responses, members }, unit) => ({
    responses,
    members,
    outsiders: lists[unit],
    adding: zeros(lists[unit].length),
    dropping: zeros(members.length),
    swapping: zeros(breadth.swaps ? lists[unit].length * members.length : 0),
  }))
  for (const [k, component] of fit.components.entries()) {
    visitResiduals(frame, component, frame.memberships.column(k), isJoint, (residual) => {
      const unit = units[isJoint ? 0 : residual.response]
      const regression = regressionOf(frame, fit, k, unit.members, residual, isJoint)
      addDropGains(frame, regression, unit)
      addEntryGains(frame, regression, unit, residual)
    })
  }
  return units
}
