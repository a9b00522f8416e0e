import { checkNumber, checkOptionNames, createSpec, type Spec } from '@vs/core'
import type { Penalty } from './penalty'

export interface ConcaveOptions {
  /** γ: a coefficient beyond γ·λ is not shrunk at all. */
  readonly gamma?: number
}

/** The lasso up to `knee` levels, whose slope then falls in a straight line to 0 at γ levels. */
function taperedLasso(spec: Spec, knee: number, gamma: number): Penalty {
  const span = gamma - knee
  function value(length: number, level: number): number {
    const capped = Math.min(length, gamma * level)
    const past = capped - knee * level
    return past > 0 ? capped - (past * past) / (2 * span * level) : capped
  }
  const isTapering = (length: number, level: number) =>
    length > knee * level && length < gamma * level
  return {
    spec,
    steepest: 1,
    value,
    slope: (length, level) =>
      isTapering(length, level) ? (gamma - length / level) / span : Number(length <= knee * level),
    curvature: (length, level) => (isTapering(length, level) ? -1 / (span * level) : 0),
    shrink(length, step, level) {
      const soft = Math.max(0, length - step)
      const concavity = step / (span * level)
      if (concavity < 1) {
        if (soft <= knee * level) return soft
        return length >= gamma * level ? length : (length - (step * gamma) / span) / (1 - concavity)
      }
      // So long a step makes the taper concave, and the minimum lies on one side of it.
      const [near, far] = [Math.min(soft, knee * level), Math.max(length, gamma * level)]
      const cost = (s: number) => (s - length) ** 2 / 2 + step * value(s, level)
      return cost(near) <= cost(far) ? near : far
    },
  }
}

/** Zhang's minimax concave penalty. γ is 3 by default. */
export function mcp(options: ConcaveOptions = {}): Penalty {
  checkOptionNames('mcp', options, ['gamma'])
  const gamma = checkNumber('gamma', options.gamma ?? 3, { above: 1 })
  return taperedLasso(createSpec('mcp', options), 0, gamma)
}

/** Fan and Li's smoothly clipped absolute deviation. γ is 3.7 by default. */
export function scad(options: ConcaveOptions = {}): Penalty {
  checkOptionNames('scad', options, ['gamma'])
  const gamma = checkNumber('gamma', options.gamma ?? 3.7, { above: 2 })
  return taperedLasso(createSpec('scad', options), 1, gamma)
}
