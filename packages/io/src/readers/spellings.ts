/** Genotypes such as AA, Aa and aabb, where the case is the meaning. */
const GENOTYPE = /^(?:([a-z])\/?\1)+$/i

const BOOLEAN = /^(true|false)$/

/** More labels than this are identifiers or prose, not worth comparing. */
export const MOST_LABELS = 10_000

const fold = (label: string) =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, '')
    .replace(/[‘’]/g, "'")
    .replace(/[–—]/g, '-')

/** For each label, the commonest of the spellings that differ from it only in case or a full stop. */
export function unifySpellings(
  labels: readonly string[],
  counts: readonly number[],
): readonly string[] {
  if (labels.length > MOST_LABELS) return labels
  const keys = labels.map(fold)
  if (keys.every((key) => BOOLEAN.test(key))) return keys
  const commonest = new Map<string, number>()
  keys.forEach((key, i) => {
    const best = commonest.get(key) ?? i
    const lead = counts[i] - counts[best]
    if (lead > 0 || (lead === 0 && labels[i] <= labels[best])) commonest.set(key, i)
  })
  const caseIsMeaning = commonest.size === 1 || labels.every((label) => GENOTYPE.test(label))
  return caseIsMeaning ? labels : keys.map((key) => labels[commonest.get(key) as number])
}
