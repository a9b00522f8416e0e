import { medianInPlace } from '@vs/core/numeric'
import type { ModelRow } from './models'

/** −contrast ≈ intercept + slope·pen */
export interface Line {
  readonly intercept: number
  readonly slope: number
}

/** A line and the models, sorted by shape, that it was fitted to. */
export interface FittedLine extends Line {
  readonly through: readonly ModelRow[]
}

export const REGRESSIONS = ['bisquare', 'least-squares'] as const
export type Regression = (typeof REGRESSIONS)[number]

// The settings of R's MASS::rlm, which capushe's slopes depend on even where it has not converged.
const BISQUARE_WIDTH = 4.685
const NORMAL_MEDIAN_DEVIATION = 0.6745
const MOST_ROUNDS = 20
const TOLERANCE = 1e-4

/** Fits lines through the most complex of some models, which must have distinct shapes. */
export class LineFitter {
  private readonly x: Float64Array
  private readonly y: Float64Array
  private readonly residuals: Float64Array
  private readonly sizes: Float64Array

  constructor(
    private readonly sorted: readonly ModelRow[],
    private readonly regression: Regression = 'bisquare',
  ) {
    this.x = new Float64Array(sorted.length)
    this.y = new Float64Array(sorted.length)
    this.residuals = new Float64Array(sorted.length)
    this.sizes = new Float64Array(sorted.length)
  }

  /** The line through the models from `start` on: two of them at least. */
  fit(start: number): Line {
    const { sorted, x, y, residuals, sizes } = this
    const count = sorted.length - start
    // Measured from the middle model, sums of squares keep their digits whatever the offsets.
    const origin = sorted[start + (count >> 1)]
    for (let i = 0; i < count; i++) {
      x[i] = sorted[start + i].pen - origin.pen
      y[i] = origin.contrast - sorted[start + i].contrast
      residuals[i] = 0
    }
    let line = this.reweight(count, Infinity)
    this.updateResiduals(count, line)
    const rounds = this.regression === 'bisquare' && count > 2 ? MOST_ROUNDS : 0
    for (let round = 0; round < rounds; round++) {
      const scale = medianInPlace(sizes.subarray(0, count)) / NORMAL_MEDIAN_DEVIATION
      if (scale === 0) break
      line = this.reweight(count, BISQUARE_WIDTH * scale)
      if (this.updateResiduals(count, line) <= TOLERANCE) break
    }
    const { intercept, slope } = line
    return { intercept: intercept - origin.contrast - slope * origin.pen, slope }
  }

  /** Least squares with Tukey's weights, which vanish for residuals beyond `width`. */
  private reweight(count: number, width: number): Line {
    const { x, y, residuals } = this
    const inverseWidth = 1 / width
    let total = 0
    let sumX = 0
    let sumY = 0
    let sumXX = 0
    let sumXY = 0
    for (let i = 0; i < count; i++) {
      const relative = residuals[i] * inverseWidth
      const root = 1 - relative * relative
      if (root <= 0) continue
      const weight = root * root
      const weightedX = weight * x[i]
      total += weight
      sumX += weightedX
      sumY += weight * y[i]
      sumXX += weightedX * x[i]
      sumXY += weightedX * y[i]
    }
    const slope = (sumXY - (sumX / total) * sumY) / (sumXX - (sumX / total) * sumX)
    return { intercept: (sumY - slope * sumX) / total, slope }
  }

  /** Returns how far the residuals moved, relative to their size. */
  private updateResiduals(count: number, { intercept, slope }: Line): number {
    const { x, y, residuals, sizes } = this
    let moved = 0
    let size = 0
    for (let i = 0; i < count; i++) {
      const before = residuals[i]
      const after = y[i] - intercept - slope * x[i]
      moved += (after - before) * (after - before)
      size += before * before
      residuals[i] = after
      sizes[i] = Math.abs(after)
    }
    return Math.sqrt(moved / size)
  }
}

export function lineThrough(through: readonly ModelRow[]): FittedLine {
  return { ...new LineFitter(through).fit(0), through }
}
