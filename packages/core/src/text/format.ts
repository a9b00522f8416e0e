/** A number for people: `digits` significant digits, with an exponent only at extreme sizes. */
export function formatNumber(value: number, digits = 3): string {
  const size = Math.abs(value)
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) {
    return Number(value.toPrecision(digits)).toExponential()
  }
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)))
}

/** "12.3%" for 0.123. */
export const percent = (share: number, digits = 3) => `${formatNumber(100 * share, digits)}%`

/** "12,345". `toLocaleString` takes 10 ms to load its tables, a twentieth of a small command. */
export const formatCount = (count: number) =>
  String(Number(count.toFixed(3))).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ',')

/** "1 row", "2 rows". */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`
}
