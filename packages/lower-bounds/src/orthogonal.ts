import { checkNumber } from '@vs/core'
import { normalQuantileOfLog, normalTail } from '@vs/core/tails'
import { logChanceOfRate } from '@vs/sequence-model'
import { logOthers } from './fano'

/** The trapezoid rule on a Gumbel variable errs by about exp(−π² / STEP). */
const STEP = 0.25
const FIRST_NODE = -4
/** Far enough for errors down to the smallest double. */
const LAST_NODE = 400

/**
 * The least error in telling apart M = e^logSets orthogonal functions, as a function of their
 * energy nκ. It is the chance that the largest of M − 1 normals beats one more, shifted by √(nκ).
 */
export function orthogonalErrorCurve(logSets: number): (energy: number) => number {
  if (checkNumber('logSets', logSets, { min: 0 }) === 0) return () => 0
  // That largest normal is a smooth function of a Gumbel variable, however large M is.
  const nodes = Array.from({ length: (LAST_NODE - FIRST_NODE) / STEP }, (_, i) => {
    const gumbel = FIRST_NODE + i * STEP
    return {
      weight: STEP * Math.exp(-gumbel - Math.exp(-gumbel)),
      largest: normalQuantileOfLog(logChanceOfRate(-gumbel - logOthers(logSets))),
    }
  })
  return (energy) => {
    const shift = Math.sqrt(energy)
    let error = 0
    for (const { weight, largest } of nodes) {
      error += weight * normalTail(shift - largest)
      if (weight < error * Number.EPSILON && weight < nodes[0].weight) break
    }
    return Math.min(1, error)
  }
}

/** 1 − ∫ φ(u) Φ(u + √(nκ))^(M − 1) du, for `energy` = nκ. It is never below Fano's bound. */
export function orthogonalError(energy: number, logSets: number): number {
  return orthogonalErrorCurve(logSets)(checkNumber('energy', energy, { min: 0 }))
}
