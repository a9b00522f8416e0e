import { sum } from './lists'

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2

/** Σ w·x. A row of weight 0 adds nothing, whatever its x. */
export function weightedSum(values: ArrayLike<number>, weights?: Float64Array): number {
  if (!weights) return sum(values)
  let total = 0
  for (let i = 0; i < values.length; i++) if (weights[i] !== 0) total += weights[i] * values[i]
  return total
}

/** Σ w·x / Σ w, and 0 if there is nothing to average. */
export function meanOf(values: ArrayLike<number>, weights?: Float64Array): number {
  const mass = weights ? sum(weights) : values.length
  return mass > 0 ? weightedSum(values, weights) / mass : 0
}

/** With divisor n. */
export function varianceOf(values: ArrayLike<number>): number {
  const mean = meanOf(values)
  let squares = 0
  for (let i = 0; i < values.length; i++) squares += (values[i] - mean) * (values[i] - mean)
  return squares / values.length
}

export const medianOfSorted = (sorted: ArrayLike<number>) =>
  sorted[(sorted.length - 1) >> 1] / 2 + sorted[sorted.length >> 1] / 2

/** Hoare's selection, in linear time: reorders the values so that none before `rank` exceeds any after it. */
export function selectRank(values: Float64Array, rank: number): number {
  for (let low = 0, high = values.length - 1, round = 0; low < high; ) {
    // Not the middle one, which is the worst choice in a column that rises and then falls.
    const pivot = values[low + Math.floor((high - low) * ((++round * GOLDEN_RATIO) % 1))]
    let left = low
    let right = high
    while (left <= right) {
      while (values[left] < pivot) left++
      while (values[right] > pivot) right--
      if (left > right) break
      const swapped = values[left]
      values[left++] = values[right]
      values[right--] = swapped
    }
    if (right < rank) low = left
    if (left > rank) high = right
  }
  return values[rank]
}

/** The median, in linear time. Reorders the values. */
export function medianInPlace(values: Float64Array): number {
  const middle = values.length >> 1
  const above = selectRank(values, middle)
  if (values.length % 2 === 1) return above
  let below = values[0]
  for (let i = 1; i < middle; i++) if (values[i] > below) below = values[i]
  return below / 2 + above / 2
}

export const medianOf = (values: ArrayLike<number>) => medianInPlace(new Float64Array(values))
