/**
 * The indices in increasing order of `values`, with missing values last. Ties go by `breakTie`, and
 * then by index.
 *
 * A sort with a callback is many times slower than the native sort of numbers. So each index rides
 * in the last bits of its value, and only values that agree in all the other bits are compared.
 */
export function orderOf(
  values: Float64Array,
  breakTie: (a: number, b: number) => number = () => 0,
): Int32Array {
  const { length } = values
  const mask = -1 >>> Math.clz32(length)
  const keys = new Float64Array(length)
  const words = new Int32Array(keys.buffer)
  for (let i = 0; i < length; i++) {
    // Adding 0 makes −0 the same as 0. Infinities have no bits to spare.
    const value = values[i] + 0
    keys[i] = value < Infinity ? Math.max(value, -Number.MAX_VALUE) : Number.MAX_VALUE
    words[2 * i] = (words[2 * i] & ~mask) | i
  }
  keys.sort()
  const order = new Int32Array(length)
  for (let i = 0; i < length; i++) {
    order[i] = words[2 * i] & mask
    words[2 * i] &= ~mask
  }
  const compare = (a: number, b: number) =>
    compareCells(values[a], values[b]) || breakTie(a, b) || a - b
  for (let start = 0, end = 1; start < length; start = end++) {
    while (keys[end] === keys[start]) end++
    if (end > start + 1) order.subarray(start, end).sort(compare)
  }
  return order
}

/** Increasing order, with missing cells last. */
export const compareCells = (a: number, b: number) =>
  a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b))
