import { clamp, sum } from '@vs/core/numeric'
import { divideByOnePlus, logOnePlus, rescale, type Vector } from '@vs/kernels'
import type { Frame } from '../../data/frame'
import { densityConstant } from './density'

/** Cauchy's tails. */
const LEAST_DEGREES = 1
const MOST_DEGREES = 200
/** Well above the ν that bounds the likelihood, a fit gains by nearly interpolating, and would pass for heavy tails. */
const MARGIN = 10
export const FIRST_DEGREES = 5
/** The spacing, in log ν, of the three points that locate the best ν. */
const PROBE = 0.05
const LONGEST_STEP = 1

/** One group's rows, as its noise sees them. */
export interface WeightedDistances {
  readonly weights: Vector
  readonly distances: Vector
}

/** Student's ℓ in `size` dimensions, less log det Σ, if Σ were multiplied by `factor`. */
export function studentLikelihood(
  frame: Frame,
  groups: readonly WeightedDistances[],
  size: number,
  degrees: number,
  factor = 1,
): number {
  return frame.scoped(() => {
    const logs = frame.vector()
    const constant = densityConstant(degrees, size) - (size / 2) * Math.log(factor)
    return sum(
      groups.map(({ weights, distances }) => {
        logOnePlus(frame.space, 1 / degrees / factor, distances, logs)
        return frame.total(weights) * constant - ((degrees + size) / 2) * frame.total(weights, logs)
      }),
    )
  })
}

/**
 * Regressions can pass through `exactShare` of the rows exactly, and with ν below q times its odds
 * the likelihood would be unbounded there.
 */
export function leastDegrees(size: number, exactShare: number): number {
  return clamp(
    ((2 * size + MARGIN) * exactShare) / Math.max(1 - exactShare, 0),
    LEAST_DEGREES,
    MOST_DEGREES,
  )
}

/** A better ν: one Newton step in log ν, kept only if it gains. */
export function improveDegrees(
  frame: Frame,
  groups: readonly WeightedDistances[],
  size: number,
  known: number,
  least: number,
): number {
  const degrees = Math.max(known, least)
  const objective = (value: number) => studentLikelihood(frame, groups, size, value)
  const [below, here, above] = [-PROBE, 0, PROBE].map((step) => objective(degrees * Math.exp(step)))
  const slope = (above - below) / (2 * PROBE)
  const curvature = (2 * here - above - below) / PROBE ** 2
  const step = clamp(
    curvature > 0 ? slope / curvature : Math.sign(slope),
    -LONGEST_STEP,
    LONGEST_STEP,
  )
  for (const share of [1, 0.25]) {
    const candidate = clamp(degrees * Math.exp(share * step), least, MOST_DEGREES)
    if (candidate === degrees || objective(candidate) > here) return candidate
  }
  return degrees
}

/** The weights, each times its row's expected latent scale, (ν + q)/(ν + d). */
export function latentWeights(
  frame: Frame,
  { weights, distances }: WeightedDistances,
  size: number,
  degrees?: number,
): Vector {
  if (degrees === undefined) return weights
  const scaled = frame.vector()
  divideByOnePlus(frame.space, weights, 1 / degrees, distances, scaled)
  rescale(frame.space, scaled, 0, 1 + size / degrees)
  return scaled
}
