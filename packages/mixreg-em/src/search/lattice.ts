import type { Frame } from '../data/frame'
import type { Parameters } from '../em/component'
import { marginalVariances } from '../em/covariance'
import { studentConstant } from '../em/density'

/** Noise this many steps wide is smooth across the grid. */
const SMOOTH = 2
const REACH = 30

/** a, where a density summed over a unit grid through r is about 1 + a·cos 2πr. */
function rippleOf(scale: number, degrees: number | undefined): number {
  if (degrees === undefined) return 2 * Math.exp(-2 * (Math.PI * scale) ** 2)
  const height = Math.exp(studentConstant(degrees, 1)) / scale
  let ripple = 0
  for (let half = -2 * REACH; half < 2 * REACH; half++) {
    const density = height * (1 + (half / 2 / scale) ** 2 / degrees) ** (-(degrees + 1) / 2)
    ripple += (half % 2 === 0 ? density : -density) / 2
  }
  return ripple
}

/**
 * The log-likelihood that a fit has not earned. On a rounded response, a narrow density centred on
 * the grid sums to more than 1 over the possible values, and a comb of such groups would win on any
 * long table. The Frame must hold the fit's E-step.
 */
export function unearnedOf(frame: Frame, { components }: Parameters): number {
  let total = 0
  for (const [k, component] of components.entries()) {
    const variances = marginalVariances(component)
    for (const [m, { step }] of frame.study.responses.entries()) {
      const scale = Math.sqrt(variances[m]) / step
      if (!(scale < SMOOTH)) continue
      const ripple = rippleOf(scale, component.degrees[m] ?? component.degrees[0])
      if (Math.abs(ripple) * frame.study.size < 0.01) continue
      const [residuals, shares] = [frame.residuals(m), frame.memberships.column(k)]
      frame.columns.combine(component.regressions[m], residuals, frame.responseColumn(m))
      for (let row = 0; row < shares.length; row++) {
        total += shares[row] * Math.log1p(ripple * Math.cos((2 * Math.PI * residuals[row]) / step))
      }
    }
  }
  return total
}
