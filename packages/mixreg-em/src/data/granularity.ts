/** The smallest gap between values may be up to this many steps of their grid. */
const MOST_STEPS = 1000
const OFF_GRID = 0.01

/** How many distinct values there are, and the step that they are rounded to, or 0. */
export function granularityOf(sorted: Float64Array): { distinct: number; step: number } {
  // Values that differ by floating-point error alone, such as 0.1 + 0.2 and 0.3, are one value.
  const noise = 4 * Number.EPSILON * Math.max(-sorted[0], sorted[sorted.length - 1])
  const gaps = sorted
    .subarray(1)
    .map((value, i) => value - sorted[i])
    .filter((gap) => gap > noise)
  const distinct = gaps.length + 1
  const smallest = gaps.reduce((least, gap) => Math.min(least, gap), Infinity)
  if (distinct <= sorted.length / 2) return { distinct, step: smallest }
  for (let steps = 1; steps <= MOST_STEPS; steps++) {
    const step = smallest / steps
    const isOnGrid = (gap: number) => Math.abs(gap / step - Math.round(gap / step)) < OFF_GRID
    if (gaps.every(isOnGrid)) return { distinct, step }
  }
  return { distinct, step: 0 }
}
