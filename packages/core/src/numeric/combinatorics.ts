/** log C(count, size), accurate for any `count`, in time proportional to the smaller side. */
export function logChoose(count: number, size: number): number {
  const smaller = Math.min(size, count - size)
  if (smaller < 0) return -Infinity
  let sum = 0
  for (let i = 0; i < smaller; i++) sum += Math.log((count - i) / (i + 1))
  return sum
}
