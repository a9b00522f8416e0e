/**
 * A convex, increasing function h of the length t of a block of coefficients. A block is all the
 * columns of one variable for all the responses, so the same few functions give the lasso and its
 * group and multi-response forms. A block with the factor v pays λ·v·h(t).
 */
export interface Penalty {
  /** h(t) */
  value(length: number): number
  /** h′(t). At 0 it is the score that a block needs in order to enter. */
  slope(length: number): number
  /** h″(t) */
  curvature(length: number): number
  /** The proximal step: the s ≥ 0 that minimises (s − t)²/2 + step·h(s). */
  shrink(length: number, step: number): number
  /** The bound on h′, which may be infinite. */
  readonly steepest: number
  /** h*(u), the largest value of u·t − h(t), for a score u up to `steepest`. */
  conjugate(score: number): number
}

/** h(t) = l1·t + ridge·t²/2. The defaults are the lasso. */
export class ElasticNet implements Penalty {
  readonly steepest: number

  constructor(
    private readonly l1 = 1,
    private readonly ridge = 0,
  ) {
    this.steepest = ridge > 0 ? Infinity : l1
  }

  value(length: number): number {
    return length * (this.l1 + (this.ridge * length) / 2)
  }

  slope(length: number): number {
    return this.l1 + this.ridge * length
  }

  curvature(): number {
    return this.ridge
  }

  shrink(length: number, step: number): number {
    return Math.max(0, length - step * this.l1) / (1 + step * this.ridge)
  }

  conjugate(score: number): number {
    return this.ridge > 0 ? Math.max(0, score - this.l1) ** 2 / (2 * this.ridge) : 0
  }
}
