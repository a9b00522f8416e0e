import { range } from '@vs/core/numeric'
import { axpy, logOnePlus, type Vector } from '@vs/kernels'
import { gammaln } from 'simple-statistics'
import type { Frame } from '../data/frame'
import type { Component } from './component'
import { precisionOf } from './covariance'

const LOG_2PI = Math.log(2 * Math.PI)
const NOTHING = { columns: [], coefficients: [] }

/** Responses that share one latent scale, and its degrees of freedom ν. */
export interface Tail {
  readonly responses: readonly number[]
  readonly degrees: number
}

export function tailsOf({ degrees, variances }: Component): Tail[] {
  return degrees.length === 1
    ? [{ responses: range(variances.length), degrees: degrees[0] }]
    : degrees.map((each, m) => ({ responses: [m], degrees: each }))
}

/** Fills the Frame's residual columns. */
export function writeResiduals(frame: Frame, { regressions }: Component): void {
  for (const [m, regression] of regressions.entries()) {
    frame.columns.combine(regression, frame.residuals(m), frame.responseColumn(m))
  }
}

/** out += scale·e′Σ⁻¹e over some responses (all of them, if there are factors). Returns log det Σ. */
export function addDistances(
  frame: Frame,
  component: Component,
  responses: readonly number[],
  scale: number,
  out: Vector,
): number {
  const { regressions, variances, loadings } = component
  if (loadings.length === 0) {
    let logDeterminant = 0
    for (const m of responses) {
      frame.columns.addSquares(scale / variances[m], regressions[m], out, frame.responseColumn(m))
      logDeterminant += Math.log(variances[m])
    }
    return logDeterminant
  }
  const { directions, logDeterminant } = precisionOf(component)
  const columns = responses.map((m) => frame.residualColumn(m))
  writeResiduals(frame, component)
  for (const m of responses)
    frame.columns.addSquares(scale / variances[m], NOTHING, out, columns[m])
  for (const coefficients of directions)
    frame.columns.addSquares(-scale, { columns, coefficients }, out)
  return logDeterminant
}

/** Writes the squared distances of some responses in the Frame, and returns log det Σ. */
export function writeDistances(frame: Frame, component: Component, responses: readonly number[]) {
  frame.distances.fill(0)
  return addDistances(frame, component, responses, 1, frame.distances)
}

/** The log of the constant of Student's density with unit scale in `size` dimensions. */
export function studentConstant(degrees: number, size: number): number {
  const gammas = gammaln((degrees + size) / 2) - gammaln(degrees / 2)
  return gammas - (size / 2) * Math.log(degrees * Math.PI)
}

/** Adds the part of each row's log density that varies by row, and returns the constant part. */
export function addLogDensity(frame: Frame, component: Component, out: Vector): number {
  if (component.degrees.length === 0) {
    const responses = range(component.variances.length)
    return -(addDistances(frame, component, responses, -0.5, out) + responses.length * LOG_2PI) / 2
  }
  const { space, distances } = frame
  let constant = 0
  for (const { responses, degrees } of tailsOf(component)) {
    const logDeterminant = writeDistances(frame, component, responses)
    logOnePlus(space, 1 / degrees, distances, distances)
    axpy(space, -(degrees + responses.length) / 2, distances, out)
    constant += studentConstant(degrees, responses.length) - logDeterminant / 2
  }
  return constant
}
