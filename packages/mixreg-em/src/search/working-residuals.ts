import { divideByOnePlus, type Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { Parameters } from '../em/component'
import { Precision } from '../em/covariance'
import { tailsOf, writeDistances, writeResiduals } from '../em/density'
import { range } from '../numbers'

/**
 * Visits each response of one group with the weights of its next M-step. Meanwhile the Frame's
 * `column` holds that response's residual, less what the other responses' noise says about it.
 */
export function visitResiduals(
  frame: Frame,
  { components }: Parameters,
  group: number,
  visit: (response: number, column: number, weights: Vector) => void,
): void {
  const component = components[group]
  const all = range(component.variances.length)
  const columns = all.map((m) => frame.residualColumn(m))
  const precision = component.loadings.length > 0 ? new Precision(component) : undefined
  const tails = component.degrees.length > 0 ? tailsOf(component) : [{ responses: all, degrees: 0 }]
  writeResiduals(frame, component)
  for (const { responses, degrees } of tails) {
    let weights = frame.memberships.column(group)
    if (degrees > 0) {
      writeDistances(frame, component, responses)
      divideByOnePlus(frame.space, weights, 1 / degrees, frame.distances, frame.scaledWeights)
      weights = frame.scaledWeights
    }
    for (const m of responses) {
      if (precision) {
        const row = precision.row(m)
        const coefficients = row.map((value) => value / row[m])
        frame.columns.combine({ columns, coefficients }, frame.matrix.column(frame.spareColumn))
      }
      visit(m, precision ? frame.spareColumn : columns[m], weights)
    }
  }
}
