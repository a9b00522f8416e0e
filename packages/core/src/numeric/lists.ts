/** 0, …, count − 1 */
export function range(count: number): number[] {
  const indices: number[] = []
  for (let index = 0; index < count; index++) indices.push(index)
  return indices
}

export function sum(values: ArrayLike<number>): number {
  let total = 0
  for (let i = 0; i < values.length; i++) total += values[i]
  return total
}

/** The least and the greatest of the values that are not missing. */
export function extremesOf(values: Float64Array): [least: number, most: number] {
  let least = Infinity
  let most = -Infinity
  for (let row = 0; row < values.length; row++) {
    if (values[row] < least) least = values[row]
    if (values[row] > most) most = values[row]
  }
  return [least, most]
}

export const clamp = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value))
