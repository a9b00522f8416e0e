/** A ball Σ |kᵢ|^q ≤ R goes by its whole budget R = ⌊m^q⌋, since the radius m would round. */

/** q: 4 for the second-order smoothness of the class Σ, 2 for first-order smoothness. */
export const NORM = 4

/** ⌊x⌋, forgiving the rounding in a product like 2 × 0.3 / 0.1. */
export const toBudget = (x: number) => Math.floor(x * (1 + 4 * Number.EPSILON))

/** What the frequencies 1, 2, … take from a budget: 1, 16, 81, … as far as it goes. */
export function frequencyCosts(budget: number, norm = NORM): number[] {
  const costs = []
  for (let k = 1; k ** norm <= budget; k++) costs.push(k ** norm)
  return costs
}
