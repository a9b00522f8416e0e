import { InputError, type Random } from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import { formatCount } from '@vs/core/text'
import {
  type CheckedModel,
  costOf,
  countIndexSet,
  countPatterns,
  formatIndex,
  formatLogCount,
  indexSampler,
  largestEnergies,
  logOf,
  logRateAbove,
} from '@vs/sequence-model'
import { recordCoefficient } from './coefficient-search'
import type { Findings } from './findings'
import type { CoefficientRule } from './rules'

const MOST_EXCEEDANCES = 5e5
const MOST_ORDERS = 200

/** Refuses a simulation in which noise alone passes the threshold too often to list. */
export function checkExceedances(logExpected: number): void {
  if (logExpected <= Math.log(MOST_EXCEEDANCES)) return
  throw new InputError(
    `The simulation would draw about ${formatLogCount(logExpected)} large values of pure noise, over the limit of ${formatCount(MOST_EXCEEDANCES)}. Raise threshold, or lower d or the budget.`,
  )
}

/** Draws Ĵ₁ from its exact law: the signal's coefficients, and only those others that pass. */
export function sparseCoefficients(model: CheckedModel, rule: CoefficientRule) {
  const { d, n, signal } = model
  const { maxOrder, budget, threshold, stopAt = Infinity } = rule
  if (maxOrder > MOST_ORDERS) {
    throw new InputError(`To simulate, lower sparsity or maxOrder to ${MOST_ORDERS} or less.`)
  }
  const floor = threshold ** 2
  checkExceedances(logOf(countIndexSet(d, maxOrder, budget) - 1n) + logRateAbove(floor, 1))
  const drawIndex = indexSampler(d, budget)
  const signalKeys = new Set(signal.map(({ index }) => formatIndex(index)))
  const inBall = signal.filter(({ index }) => costOf(index.frequencies) <= budget)
  const stages = Array.from({ length: maxOrder }, (_, i) => ({
    order: i + 1,
    known: inBall.filter(({ index }) => index.variables.length === i + 1),
    logCount: logChoose(d, i + 1) + logOf(countPatterns(i + 1, budget)),
  }))
  return (random: Random): Findings => {
    const found: Findings = new Map()
    for (const { order, known, logCount } of stages) {
      for (const { index, value } of known) {
        const score = Math.sqrt(n) * value + random.normal()
        if (Math.abs(score) > threshold) recordCoefficient(found, index, score, n)
      }
      for (const energy of largestEnergies(random, { logCount, degrees: 1, floor })) {
        const index = drawIndex(random, order)
        const score = Math.sqrt(energy) * (random.uniform() < 0.5 ? 1 : -1)
        if (!signalKeys.has(formatIndex(index))) recordCoefficient(found, index, score, n)
      }
      if (found.size >= stopAt) break
    }
    return found
  }
}
