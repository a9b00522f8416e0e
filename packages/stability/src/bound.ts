import { checkNumber } from '@vs/core'

export interface BoundSettings {
  /** p */
  readonly predictors: number
  /** q, the mean number of variables selected on a subsample. */
  readonly meanSelected: number
  /** τ, the frequency from which a variable counts as stable. */
  readonly threshold: number
  /** 2B, for B complementary pairs. */
  readonly subsamples: number
}

/** Bounds on the expected number of irrelevant variables among the stable ones. */
export interface FalseSelectionBound {
  /** q²/((2τ − 1)p), which holds for any number of complementary pairs. */
  readonly general: number
  /** Shah and Samworth's sharper bound; null for settings outside its range. */
  readonly unimodal: number | null
  readonly assumptions: string
}

export const THRESHOLD_LIMITS = { above: 0.5, max: 1 }

const ASSUMPTIONS =
  'The bound assumes independent rows, irrelevant variables that are all equally likely to be selected, and a selector no worse than guessing. A variable correlated with a relevant one can be stable without being relevant.'

/** Keeps a threshold such as 0.6 on its own multiple of 1/2B, despite rounding. */
const ROUNDING = 1e-9

/** C(τ, B) of Shah and Samworth (2013), for a unimodal share of pairs that agree on a variable. */
function unimodalFactor(threshold: number, subsamples: number, rate: number): number | null {
  // Frequencies are multiples of this step, so the threshold acts as the next such multiple.
  const step = 1 / subsamples
  const hits = Math.ceil(threshold * subsamples - ROUNDING)
  const tau = hits / subsamples
  const lowest = 0.5 + Math.min(rate ** 2, step + 0.75 * rate ** 2)
  if (rate ** 2 > 1 / 3 || hits < subsamples / 2 + 2 || tau <= lowest) return null
  return tau <= 0.75 ? 1 / (2 * (2 * tau - 1 - step)) : (4 * (1 - tau + step)) / (1 + 2 * step)
}

/** The bounds of Meinshausen and Bühlmann (2010) and of Shah and Samworth (2013). */
export function falseSelectionBound(settings: BoundSettings): FalseSelectionBound {
  const predictors = checkNumber('predictors', settings.predictors, { integer: true, min: 0 })
  const selected = checkNumber('meanSelected', settings.meanSelected, { min: 0, max: predictors })
  const threshold = checkNumber('threshold', settings.threshold, THRESHOLD_LIMITS)
  const subsamples = checkNumber('subsamples', settings.subsamples, { integer: true, min: 2 })
  const rate = selected && selected / predictors
  const factor = unimodalFactor(threshold, subsamples, rate)
  return {
    general: (selected * rate) / (2 * threshold - 1),
    unimodal: factor === null ? null : factor * selected * rate,
    assumptions: ASSUMPTIONS,
  }
}
