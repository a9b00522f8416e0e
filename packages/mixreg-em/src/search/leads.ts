import { dot, multiply } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { ONES } from '../data/study'
import { marginalVariances } from '../em/covariance'
import { expect } from '../em/loop'
import { clamp, largest } from '../numbers'
import type { Fit } from './fit'

/** Standardised residuals are cut here, so that a few wild rows do not pick the leads. */
const CLIP = 3
const LEADS_PER_RESPONSE = 16

/** A predictor whose slope may differ between groups that a fit has not told apart. */
export interface Lead {
  readonly response: number
  readonly variable: number
  /** About a z-score. */
  readonly strength: number
}

/** The weighted residuals of one response, and their centred squares. */
function writeSignals(frame: Frame, fit: Fit, response: number) {
  const { space, buffers } = frame
  const [signed, squared] = [
    space.vector(buffers.weights.length),
    space.vector(buffers.weights.length),
  ]
  const residuals = frame.residuals(response)
  for (const [k, component] of fit.components.entries()) {
    frame.columns.combine(
      component.regressions[response],
      residuals,
      frame.responseColumn(response),
    )
    const spread = Math.sqrt(marginalVariances(component)[response])
    const shares = frame.memberships.column(k)
    for (let row = 0; row < signed.length; row++) {
      const value = clamp(residuals[row] / spread, -CLIP, CLIP)
      signed[row] += shares[row] * value
      squared[row] += shares[row] * value * value
    }
  }
  const mean = dot(space, squared, frame.matrix.column(ONES)) / frame.study.size
  for (let row = 0; row < signed.length; row++) squared[row] -= mean * buffers.weights[row]
  return { signed, squared }
}

/**
 * Ranks predictors by their correlation with the residuals, plus that of their squares with the
 * squared residuals. The second term sees slopes of opposite signs, which cancel in the first.
 */
export function leadsOf(frame: Frame, fit: Fit): Lead[] {
  const { space, study } = frame
  const squares = frame.matrix.column(frame.spareColumn)
  expect(frame, fit)
  return study.responses.flatMap((_, response) =>
    space.scoped(() => {
      const { signed, squared } = writeSignals(frame, fit, response)
      const [signedNorm, squaredNorm] = [signed, squared].map((each) => dot(space, each, each) || 1)
      const scoreOf = (column: number) => {
        const x = frame.matrix.column(column)
        multiply(space, x, x, squares)
        const variance = Math.max(dot(space, squares, squares) / x.length - 1, 0.5)
        const spread = Math.max(dot(space, squares, squared), 0)
        return dot(space, x, signed) ** 2 / signedNorm + spread ** 2 / (squaredNorm * variance)
      }
      const scores = study.variables.map(({ columns }) => Math.max(...columns.map(scoreOf)))
      return largest(scores, LEADS_PER_RESPONSE).map((variable) => ({
        response,
        variable,
        strength: Math.sqrt(scores[variable]),
      }))
    }),
  )
}
