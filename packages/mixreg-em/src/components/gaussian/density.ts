import { clamp } from '@vs/core/numeric'
import { axpy, divideByOnePlus, expEach, logOnePlus, multiply, type Vector } from '@vs/kernels'
import { gammaln } from 'simple-statistics'
import type { Frame } from '../../data/frame'
import { covarianceOf, precisionOf } from './covariance'
import { type GaussianComponent, hasImputed, type Shape } from './form'
import { jacobianOf, scaledResponse } from './scale'

const LOG_2PI = Math.log(2 * Math.PI)
/** A row's variance stays within e to this power of the typical one. */
export const MOST_LOG_SPREAD = 7

export function residualsOf(
  frame: Frame,
  { regressions, scales }: GaussianComponent,
  m: number,
): Vector {
  return frame.combine(regressions[m], frame.vector(), scaledResponse(frame, m, scales[m]))
}

/** out += scale·e′Σ⁻¹e over some responses (all of them, if there are factors). Returns log det Σ. */
function addDistances(
  frame: Frame,
  component: GaussianComponent,
  responses: readonly number[],
  scale: number,
  out: Vector,
): number {
  const { regressions, variances, loadings, scales } = component
  const { columns } = frame
  const residuals: Vector[] = []
  let logDeterminant = 0
  for (const m of responses) {
    const { effects, coefficients } = regressions[m]
    if (loadings.length > 0 || effects?.length) {
      residuals.push(residualsOf(frame, component, m))
      columns.addSquares(scale / variances[m], [], [], out, residuals.at(-1))
    } else {
      const target = scaledResponse(frame, m, scales[m])
      columns.addSquares(
        scale / variances[m],
        frame.terms(regressions[m].columns),
        coefficients,
        out,
        target,
      )
    }
    logDeterminant += Math.log(variances[m])
  }
  if (loadings.length === 0) return logDeterminant
  const precision = precisionOf(component)
  for (const direction of precision.directions)
    columns.addSquares(-scale, residuals, direction, out)
  return precision.logDeterminant
}

/**
 * Each row's factor on the variance, less 1; nothing if every row has the same. A cell that was
 * filled in adds its error, through its slope, so that such rows do not pass for a noisier group.
 */
function excessVariances(frame: Frame, component: GaussianComponent, { responses, spread }: Shape) {
  const { study } = frame
  if (!spread && !hasImputed(study)) return undefined
  const excess = frame.vector().fill(0)
  if (spread) {
    frame.combine(spread, excess)
    for (let row = 0; row < excess.length; row++)
      excess[row] = clamp(excess[row], -MOST_LOG_SPREAD, MOST_LOG_SPREAD)
    axpy(frame.space, -1, frame.ones, expEach(excess, excess) as Vector)
  }
  for (const m of hasImputed(study) ? responses : []) {
    const { columns, coefficients } = component.regressions[m]
    for (const [j, column] of columns.entries()) {
      const predictor = study.terms[column - 1]?.predictor
      if (!study.predictors[predictor]?.imputedVariance) continue
      const added =
        (study.predictors[predictor].imputedVariance * coefficients[j] ** 2) /
        covarianceOf(component, m, m) /
        responses.length
      for (const row of study.columns[predictor].imputed ?? []) excess[row] += added
    }
  }
  return excess
}

export interface Distances {
  /** Squared Mahalanobis distances, at each row's own scale. */
  readonly values: Vector
  /** The factor on Σ⁻¹ that the row's spread and its side of the mode give. */
  readonly precisions?: Vector
  readonly excess?: Vector
  readonly logDeterminant: number
}

export function distancesOf(frame: Frame, component: GaussianComponent, shape: Shape): Distances {
  const { space, ones } = frame
  const values = frame.vector().fill(0)
  const logDeterminant = frame.scoped(() =>
    addDistances(frame, component, shape.responses, 1, values),
  )
  const excess = excessVariances(frame, component, shape)
  if (!excess && shape.skew === undefined) return { values, logDeterminant }
  const precisions = frame.vector()
  divideByOnePlus(space, ones, excess ? 1 : 0, excess ?? ones, precisions)
  if (shape.skew !== undefined) {
    const residuals = residualsOf(frame, component, shape.responses[0])
    const [above, below] = [shape.skew ** -2, shape.skew ** 2]
    for (let row = 0; row < values.length; row++)
      precisions[row] *= residuals[row] > 0 ? above : below
  }
  multiply(space, values, precisions, values)
  return { values, precisions, excess, logDeterminant }
}

export function totalDistances(frame: Frame, component: GaussianComponent): Vector {
  const total = frame.vector().fill(0)
  for (const shape of component.shapes)
    frame.scoped(() => axpy(frame.space, 1, distancesOf(frame, component, shape).values, total))
  return total
}

/** The log of the constant of Student's density with unit scale in `size` dimensions, or the Gaussian's. */
export function densityConstant(degrees: number | undefined, size: number): number {
  if (degrees === undefined) return (-size * LOG_2PI) / 2
  return (
    gammaln((degrees + size) / 2) - gammaln(degrees / 2) - (size / 2) * Math.log(degrees * Math.PI)
  )
}

export const skewConstant = (skew = 1) => Math.log(2 / (skew + 1 / skew))

/** Adds the part of a Shape's log density that varies by row, and returns the rest. */
function addShape(frame: Frame, component: GaussianComponent, shape: Shape, out: Vector): number {
  const { space, study } = frame
  const { responses, degrees, skew, spread } = shape
  const constant = densityConstant(degrees, responses.length) + skewConstant(skew)
  if (degrees === undefined && skew === undefined && !spread && !hasImputed(study)) {
    return constant - addDistances(frame, component, responses, -0.5, out) / 2
  }
  const { values, excess, logDeterminant } = distancesOf(frame, component, shape)
  if (degrees !== undefined) logOnePlus(space, 1 / degrees, values, values)
  axpy(space, degrees === undefined ? -0.5 : -(degrees + responses.length) / 2, values, out)
  if (excess) {
    logOnePlus(space, 1, excess, excess)
    axpy(space, -responses.length / 2, excess, out)
  }
  return constant - logDeterminant / 2
}

/** A Scale's Jacobian is the same for every group, so its mean over the rows stands in for it. */
export function logDensity(frame: Frame, component: GaussianComponent, out: Vector): number {
  let constant = 0
  for (const shape of component.shapes)
    constant += frame.scoped(() => addShape(frame, component, shape, out))
  for (const [m, scale] of component.scales.entries()) {
    constant += jacobianOf(frame, m, scale).meanLog - Math.log(frame.study.responses[m].scale)
  }
  return constant
}
