/** A number for people: `digits` significant digits, with an exponent only at extreme sizes. */
export function formatNumber(value: number, digits = 3): string {
  const size = Math.abs(value)
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) {
    return Number(value.toPrecision(digits)).toExponential()
  }
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)))
}

/** "1 row", "2 rows". */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`
}
