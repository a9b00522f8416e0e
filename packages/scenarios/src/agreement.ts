type Label = number | string | null

function pairsWithin(labels: readonly Label[]): number {
  const counts = new Map<Label, number>()
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1)
  return [...counts.values()].reduce((pairs, count) => pairs + (count * (count - 1)) / 2, 0)
}

/** ARI: 1 for the same partition, about 0 for unrelated ones. Rows with a null label are skipped. */
export function adjustedRandIndex(first: readonly Label[], second: readonly Label[]): number {
  const rows = [...first.keys()].filter((row) => first[row] !== null && second[row] !== null)
  const inFirst = pairsWithin(rows.map((row) => first[row]))
  const inSecond = pairsWithin(rows.map((row) => second[row]))
  const inBoth = pairsWithin(rows.map((row) => `${first[row]}\0${second[row]}`))
  const expected = (inFirst * inSecond) / ((rows.length * (rows.length - 1)) / 2)
  const most = (inFirst + inSecond) / 2
  return most === expected ? 1 : (inBoth - expected) / (most - expected)
}

/** Whether two lists hold the same names, in any order. */
export function sameNames(first: readonly string[], second: readonly string[]): boolean {
  const names = new Set(first)
  return first.length === second.length && second.every((name) => names.has(name))
}

type Support = Readonly<Record<string, readonly string[]>>

/** Whether every response has the same predictors in both. */
export function sameSupport(first: Support, second: Support): boolean {
  return (
    sameNames(Object.keys(first), Object.keys(second)) &&
    Object.entries(first).every(([response, names]) => sameNames(names, second[response]))
  )
}
