/** The smallest gap between values may be up to this many steps of their grid. */
const MOST_STEPS = 1000
const OFF_GRID = 0.01

function isOnGrid(sorted: Float64Array, step: number, noise: number): boolean {
  for (let i = 1; i < sorted.length; i++) {
    const gap = sorted[i] - sorted[i - 1]
    if (gap > noise && !(Math.abs(gap / step - Math.round(gap / step)) < OFF_GRID)) return false
  }
  return true
}

/** How many distinct values there are, and the step that they are rounded to, or 0. */
export function granularityOf(sorted: Float64Array): { distinct: number; step: number } {
  // Values that differ by floating-point error alone, such as 0.1 + 0.2 and 0.3, are one value.
  const noise = 4 * Number.EPSILON * Math.max(-sorted[0], sorted[sorted.length - 1])
  let [distinct, smallest] = [1, Infinity]
  for (let i = 1; i < sorted.length; i++) {
    if (sorted[i] - sorted[i - 1] <= noise) continue
    distinct++
    smallest = Math.min(smallest, sorted[i] - sorted[i - 1])
  }
  if (distinct <= sorted.length / 2) return { distinct, step: smallest }
  for (let steps = 1; steps <= MOST_STEPS; steps++) {
    const step = smallest / steps
    if (isOnGrid(sorted, step, noise)) return { distinct, step }
  }
  return { distinct, step: 0 }
}
