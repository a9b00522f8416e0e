import { divideByOnePlus, dot, logOnePlus, type Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { ONES } from '../data/study'
import { clamp } from '../numbers'
import type { Component, ComponentModel } from './component'
import { marginalVariances } from './covariance'
import { studentConstant, writeDistances } from './density'

/** Cauchy's tails. */
const LEAST_DEGREES = 1
const MOST_DEGREES = 200
/** Well above the ν that bounds the likelihood, a fit gains by nearly interpolating, and would pass for heavy tails. */
const MARGIN = 10
const FIRST_DEGREES = 5
/** The spacing, in log ν, of the three points that locate the best ν. */
const PROBE = 0.05
const LONGEST_STEP = 1

/** A better ν for the Frame's distances: one Newton step in log ν, kept only if it gains. */
function improveDegrees(frame: Frame, weights: Vector, part: StudentPart, known: number): number {
  const size = part.responses.length
  // Regressions can pass through this share of the rows exactly, and with ν below q times its odds
  // the likelihood would be unbounded there.
  const least = clamp(
    ((2 * size + MARGIN) * part.exactShare) / Math.max(1 - part.exactShare, 0),
    LEAST_DEGREES,
    MOST_DEGREES,
  )
  const degrees = Math.max(known, least)
  const { space, distances, scaledWeights: logs } = frame
  const total = dot(space, weights, frame.matrix.column(ONES))
  const objective = (value: number) => {
    logOnePlus(space, 1 / value, distances, logs)
    return total * studentConstant(value, size) - ((value + size) / 2) * dot(space, weights, logs)
  }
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

/** Responses that share a latent scale, and the Gaussian model that fits them given it. */
export interface StudentPart {
  readonly responses: readonly number[]
  readonly model: ComponentModel
  /** The terms of their longest equation, over the rows of a typical group. */
  readonly exactShare: number
}

/**
 * Student noise: each row counts in proportion to its expected latent scale. The Gaussian models
 * divide by the total of those weights, which is Kent, Tyler and Vardi's faster form of the step.
 */
export function studentModel(frame: Frame, parts: readonly StudentPart[]): ComponentModel {
  function fitPart(index: number, weights: Vector, previous: Component | undefined, group: number) {
    const { responses, model } = parts[index]
    if (!previous) return { ...model.fit(weights, previous, group), degrees: [FIRST_DEGREES] }
    writeDistances(frame, previous, responses)
    const known = previous.degrees.length === parts.length ? previous.degrees[index] : FIRST_DEGREES
    const degrees = improveDegrees(frame, weights, parts[index], known)
    divideByOnePlus(frame.space, weights, 1 / degrees, frame.distances, frame.scaledWeights)
    return { ...model.fit(frame.scaledWeights, previous, group), degrees: [degrees] }
  }
  return {
    fit(weights, previous, group) {
      if (parts.length === 1) return fitPart(0, weights, previous, group)
      const marginals = previous && {
        ...previous,
        variances: marginalVariances(previous),
        loadings: [],
      }
      const fits = parts.map((_, index) => fitPart(index, weights, marginals, group))
      return {
        regressions: fits.map(({ regressions }) => regressions[0]),
        variances: fits.map(({ variances }) => variances[0]),
        loadings: [],
        degrees: fits.map(({ degrees }) => degrees[0]),
      }
    },
  }
}
