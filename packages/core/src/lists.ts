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
