import { range } from '@vs/core/numeric'
import { divideByOnePlus, type Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { Component } from '../em/component'
import { covarianceOf, precisionOf } from '../em/covariance'
import { tailsOf, writeDistances, writeResiduals } from '../em/density'
import { choleskyOf, squareOf } from '../em/square'

/** One response of one group, as the next M-step would see it. */
export interface WorkingResidual {
  readonly response: number
  /** The Frame's column that holds it, until the next one is visited. */
  readonly column: number
  readonly weights: Vector
  /** Under correlated noise, how much of each response's residual it holds. */
  readonly blend?: readonly number[]
}

/**
 * For an edit of one equation, each residual less what all the others say about it. For an edit of
 * all the equations, less what the earlier ones say: these are uncorrelated, so their gains add up.
 */
function blendsOf(component: Component, isJoint: boolean): number[][] {
  const all = range(component.variances.length)
  let rows: number[][]
  if (isJoint) {
    const decomposition = choleskyOf(squareOf(all.length, (m, l) => covarianceOf(component, m, l)))
    const columns = all.map((m) => decomposition.inverseColumn(m))
    rows = all.map((m) => columns.map((column) => column[m]))
  } else {
    const precision = precisionOf(component)
    rows = all.map((m) => precision.row(m))
  }
  return rows.map((row, m) => row.map((value) => value / row[m] || 0))
}

export function visitResiduals(
  frame: Frame,
  component: Component,
  memberships: Vector,
  isJoint: boolean,
  visit: (residual: WorkingResidual) => void,
): void {
  const all = range(component.variances.length)
  const columns = all.map((m) => frame.residualColumn(m))
  const blends = component.loadings.length > 0 ? blendsOf(component, isJoint) : []
  const tails = component.degrees.length > 0 ? tailsOf(component) : [{ responses: all, degrees: 0 }]
  writeResiduals(frame, component)
  for (const { responses, degrees } of tails) {
    const weights = degrees > 0 ? frame.scaledWeights : memberships
    if (degrees > 0) {
      writeDistances(frame, component, responses)
      divideByOnePlus(frame.space, memberships, 1 / degrees, frame.distances, weights)
    }
    for (const response of responses) {
      const blend = blends[response]
      const column = blend ? frame.spareColumn : columns[response]
      if (blend)
        frame.columns.combine({ columns, coefficients: blend }, frame.matrix.column(column))
      visit({ response, column, weights, blend })
    }
  }
}
