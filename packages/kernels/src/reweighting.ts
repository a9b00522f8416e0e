import type { Vector } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  addWorkingResponse(
    roots: number,
    eta: number,
    offset: number,
    score: number,
    unit: number,
    share: number,
    rows: number,
    out: number,
  ): void
  unweight(x: number, roots: number, level: number, offset: number, rows: number, out: number): void
  weightedMismatch(
    a: number,
    b: number,
    w: number,
    curvature: number,
    floor: number,
    rows: number,
  ): number
}

/** The row-by-row steps of iteratively reweighted least squares, for weights w that may change. */
export class Reweighting {
  private readonly kernels: Kernels

  constructor(
    space: Workspace,
    private readonly weights: Vector,
    private readonly rootWeights: Vector,
    private readonly offset: Vector,
  ) {
    this.kernels = space.exports as Kernels
  }

  /** out += share·(√w·(η − offset) + unit·score/√w) */
  addWorkingResponse(eta: Vector, score: Vector, unit: number, share: number, out: Vector): void {
    const { rootWeights, offset } = this
    this.kernels.addWorkingResponse(
      rootWeights.byteOffset,
      eta.byteOffset,
      offset.byteOffset,
      score.byteOffset,
      unit,
      share,
      out.length,
      out.byteOffset,
    )
  }

  /** out = level + offset − x/√w */
  unweight(x: Vector, level: number, out: Vector): void {
    const { rootWeights, offset } = this
    this.kernels.unweight(
      x.byteOffset,
      rootWeights.byteOffset,
      level,
      offset.byteOffset,
      out.length,
      out.byteOffset,
    )
  }

  /** Σ (a − b)²·w / max(curvature, floor·w) */
  mismatch(a: Vector, b: Vector, curvature: Vector, floor: number): number {
    return this.kernels.weightedMismatch(
      a.byteOffset,
      b.byteOffset,
      this.weights.byteOffset,
      curvature.byteOffset,
      floor,
      a.length,
    )
  }
}
