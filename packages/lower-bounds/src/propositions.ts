/** The paper's two lower bounds, corrected, and the finite-sample theorem behind the second. */
import { checkNumber } from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import { type BallCounts, countBall, logOf } from '@vs/sequence-model'
import { logSpread } from './families'
import { fano } from './fano'
import { checkBounded, checkSampleSize, type SizedProblem } from './problem'
import { gammaStar } from './saddle'

/** Proposition 3.1 asks for d* log(d/d*) ≥ nκ/α with α below this. */
const LARGEST_ALPHA = 1 / 8

/** Proposition 3.1. Where it `holds`, the bound is at least 0.35. */
export function proposition31(input: SizedProblem) {
  const { d, relevant, kappa } = checkBounded(input)
  const energy = checkSampleSize(input.n) * kappa
  const logSets = logChoose(d, relevant)
  return {
    holds: energy < LARGEST_ALPHA * relevant * Math.log(d / relevant),
    errorBound: fano(energy / 2, logSets),
    /** 1 − (nκ/2 + log 2) / log C(d, d*) */
    simpleBound: fano(energy / 2, logSets, 'simple'),
  }
}

export interface BallBound {
  readonly counts: BallCounts
  /** Whether equal coefficients on the ball are smooth enough. If not, the bounds are 0. */
  readonly admissible: boolean
  /** K = n² κ² N₁ / (4 (N₁ − N₂)²) */
  readonly divergence: number
  readonly errorBound: number
  readonly simpleBound: number
}

/** Theorem 4: Fano's bound for random signs on the ball of one budget, from its exact counts. */
export function ballBound(input: SizedProblem, budget: number): BallBound {
  const { d, relevant, kappa, ratio } = checkBounded(input)
  const logEnergy = Math.log(checkSampleSize(input.n)) + Math.log(kappa)
  const counts = countBall(relevant, checkNumber('budget', budget, { integer: true, min: 1 }))
  const perBlock = counts.block * BigInt(relevant)
  const admissible = Number((counts.totalCost << 64n) / perBlock) / 2 ** 64 <= ratio
  const spread = logSpread({ logAll: logOf(counts.all), logBlock: logOf(counts.block) })
  const divergence = Math.exp(2 * logEnergy - spread) / 4
  const logSets = admissible ? logChoose(d, relevant) : 0
  const [errorBound, simpleBound] = [fano(divergence, logSets), fano(divergence, logSets, 'simple')]
  return { counts, admissible, divergence, errorBound, simpleBound }
}

/**
 * Proposition 3.2: Theorem 4 at the budget γ* d*, or null when L/κ is too small for any γ*. It
 * `holds` when that budget is admissible and (N₁ − N₂)² log C(d, d*) ≥ κ² n² N₁.
 */
export function proposition32(input: SizedProblem, form: 'paper' | 'sharp' = 'paper') {
  const { d, relevant, ratio } = checkBounded(input)
  checkSampleSize(input.n)
  const gamma = gammaStar(ratio, form)
  if (gamma === null) return null
  const bound = ballBound(input, gamma * relevant)
  const holds = bound.admissible && 4 * bound.divergence <= logChoose(d, relevant)
  return { gamma, holds, ...bound }
}
