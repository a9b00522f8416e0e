import { InputError } from '@vs/core'
import { logComplement, logNormalTail } from '@vs/core/tails'
import {
  checkModel,
  costOf,
  countIndexSet,
  countPatterns,
  logOf,
  logRateAbove,
  onRelevantOnly,
  type SequenceModel,
} from '@vs/sequence-model'
import { type CoefficientRule, ruleOf } from './rules'
import type { SequenceSelector } from './selectors'

/** The formula has a term for each subset of the relevant variables. */
export const MOST_EXACT_RELEVANT = 20
/** The logarithm of a chance that is 0 as a double. A lower one would swamp the sums it enters. */
const LOG_IMPOSSIBLE = -800

export interface ExactError {
  /** P(Ĵ₁ ≠ J) */
  readonly error: number
  /** The chance that a coefficient involving an irrelevant variable passes. */
  readonly falseChance: number
  /** The chance that the coefficients within J leave one of its variables out. */
  readonly missChance: number
}

/** log P(|mean + ξ| ≤ threshold) */
function logBelow(mean: number, threshold: number): number {
  const near = logNormalTail(Math.abs(mean) - threshold)
  if (near === -Infinity) return near
  return near + logComplement(logNormalTail(Math.abs(mean) + threshold) - near)
}

const countMembers = (set: number): number => set && 1 + countMembers(set & (set - 1))

/** For each subset U of J, as a bit mask: the log chance that no coefficient of support U passes. */
function logSilences(model: ReturnType<typeof onRelevantOnly>, n: number, rule: CoefficientRule) {
  const { maxOrder, budget, threshold } = rule
  const logNull = logBelow(0, threshold)
  const bySize = Array.from({ length: model.variables.length + 1 }, (_, size) =>
    size > 0 && size <= maxOrder ? Number(countPatterns(size, budget)) * logNull : 0,
  )
  const silences = new Float64Array(2 ** model.variables.length).map(
    (_, set) => bySize[countMembers(set)],
  )
  for (const { index, value } of model.signal) {
    const order = index.variables.length
    if (order === 0 || order > maxOrder || costOf(index.frequencies) > budget) continue
    const set = index.variables.reduce((mask, variable) => mask | (1 << (variable - 1)), 0)
    silences[set] += Math.max(LOG_IMPOSSIBLE, logBelow(Math.sqrt(n) * value, threshold)) - logNull
  }
  return silences
}

/** By inclusion–exclusion over the sets A of variables that are left out. */
function chanceOfMiss(silences: Float64Array): number {
  const everyone = silences.length - 1
  for (let bit = 1; bit <= everyone; bit *= 2) {
    for (let set = 0; set <= everyone; set++) if (set & bit) silences[set] += silences[set ^ bit]
  }
  let chance = 0
  for (let missed = 1; missed <= everyone; missed++) {
    const allSilent = Math.exp(silences[everyone] - silences[everyone ^ missed])
    chance += countMembers(missed) % 2 ? allSilent : -allSilent
  }
  return Math.min(1, Math.max(0, chance))
}

/** The exact error probability of `coefficients` for a known function, however small it is. */
export function exactError({ spec }: SequenceSelector, input: SequenceModel): ExactError {
  const { d, n, signal } = checkModel(input)
  const rule = ruleOf(spec, { d })
  if (rule.kind !== 'coefficients' || rule.stopAt) {
    throw new InputError(`${spec.name} has no formula for its error: use studyRecovery.`)
  }
  const within = onRelevantOnly(signal)
  const relevant = within.variables.length
  if (relevant > MOST_EXACT_RELEVANT) {
    throw new InputError(
      `signal has ${relevant} relevant variables, and the formula serves up to ${MOST_EXACT_RELEVANT}: use studyRecovery.`,
    )
  }
  const { maxOrder, budget, threshold } = rule
  const outside = countIndexSet(d, maxOrder, budget) - countIndexSet(relevant, maxOrder, budget)
  const falseChance = -Math.expm1(-Math.exp(logOf(outside) + logRateAbove(threshold ** 2, 1)))
  const missChance = chanceOfMiss(logSilences(within, n, rule))
  return { error: falseChance + missChance * (1 - falseChance), falseChance, missChance }
}
