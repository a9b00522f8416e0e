import type { Candidate, Random } from '@vs/core'
import { logChoose } from '@vs/core/numeric'

/** A regression on orthonormal predictors, whose best model of each size is known exactly. */
export interface Design {
  readonly rows: number
  readonly predictors: number
  /** The size of the largest model fitted. */
  readonly largest: number
  /** The j-th coefficient, from 0, in standard errors. */
  effect(j: number): number
  /** The noise's variance over the variance that the likelihood assumes. */
  readonly dispersion?: number
  /** Whether the predictors enter in their given order, rather than strongest first. */
  readonly nested?: boolean
}

export interface Collection {
  readonly candidates: Candidate[]
  /** For each candidate, the squared error of its coefficients. */
  readonly losses: number[]
}

export function simulateCollection(design: Design, random: Random): Collection {
  const { predictors, largest, dispersion = 1, nested } = design
  const terms = Array.from({ length: predictors }, (_, j) => {
    const effect = design.effect(j)
    return { effect, estimate: effect + Math.sqrt(dispersion) * random.normal() }
  })
  if (!nested) terms.sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate))
  const collection: Collection = { candidates: [], losses: [] }
  let logLikelihood = 0
  let loss = terms.reduce((sum, { effect }) => sum + effect ** 2, 0)
  for (let size = 0; size <= largest; size++) {
    const picks = nested ? 0 : Math.min(size, predictors >> 1)
    const logMultiplicity = logChoose(predictors, picks)
    const dimension = size + 1
    collection.candidates.push({ id: `${size}`, logLikelihood, dimension, logMultiplicity, picks })
    collection.losses.push(loss)
    const { effect, estimate } = terms[size] ?? { effect: 0, estimate: 0 }
    logLikelihood += estimate ** 2 / 2
    loss += (estimate - effect) ** 2 - effect ** 2
  }
  return collection
}
