import { createSpec, type Spec } from '@vs/core'
import type { Penalty } from './penalty'

/** h(t) = l1·t + ridge·t²/2. The defaults are the lasso. */
export class ElasticNet implements Penalty {
  readonly spec: Spec
  readonly steepest: number

  constructor(
    private readonly l1 = 1,
    private readonly ridge = 0,
  ) {
    this.spec = createSpec('elastic-net', { l1, ridge })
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
