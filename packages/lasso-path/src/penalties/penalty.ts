import type { Spec } from '@vs/core'

/**
 * An increasing function h of the length t of a block of coefficients. A block is all the columns
 * of one variable for all the responses, so the same few functions give the lasso and its group and
 * multi-response forms. A block with the factor v pays level·h(t), where the level is λ·v. The
 * shape of h may depend on the level, as that of MCP does.
 */
export interface Penalty {
  readonly spec?: Spec
  /** h(t) */
  value(length: number, level: number): number
  /** h′(t). Times the level, h′(0) is the score that a block needs in order to enter. */
  slope(length: number, level: number): number
  /** h″(t) */
  curvature(length: number, level: number): number
  /** The proximal step: the s ≥ 0 that minimises (s − t)²/2 + step·h(s). */
  shrink(length: number, step: number, level: number): number
  /** The bound on h′, which may be infinite. */
  readonly steepest: number
  /**
   * h*(u), the largest value of u·t − h(t), for u up to `steepest`. Only a convex h has one, and
   * with it a duality gap. Without it, a fit is certified to be a stationary point.
   */
  conjugate?(score: number, level: number): number
}
