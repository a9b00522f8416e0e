/** Thresholds that keep the chance of selecting any irrelevant variable at or below α. */
import { logChoose } from '@vs/core/numeric'
import { normalQuantileOfLog } from '@vs/core/tails'
import { logChanceOfRate, logRateOfChance } from './logs'

/** The √n λ that the largest of e^logCount standard normals passes in size with probability α. */
export function coefficientLevel(logCount: number, alpha: number): number {
  const logChance = logChanceOfRate(logRateOfChance(Math.log(alpha)) - logCount)
  return normalQuantileOfLog(logChance - Math.LN2)
}

/** The logarithm of one block's share of α: equal among the orders, then among their ℓ C(d, ℓ) tests. */
export function blockLevel(d: number, order: number, orders: number, alpha: number): number {
  return Math.log(alpha) - Math.log(orders * order) - logChoose(d, order)
}
