const TITLE = '# Changelog\n'
const UNTITLED = 'Other changes'
const UPGRADING = 'Upgrading'
const LAST = [UNTITLED, UPGRADING]

/** The notes under each heading, from all the changesets. */
function topicsOf(summaries: readonly string[]): Map<string, string[]> {
  const topics = new Map<string, string[]>()
  for (const summary of summaries) {
    const parts = [UNTITLED, ...summary.split(/^#{2,3} (.+)$/m)].map((part) => part.trim())
    for (let i = 0; i < parts.length; i += 2) {
      if (parts[i + 1]) topics.set(parts[i], [...(topics.get(parts[i]) ?? []), parts[i + 1]])
    }
  }
  return topics
}

/** Notes that are both lists make one list. */
const joinNotes = (notes: readonly string[]) =>
  notes.reduce((text, note) => `${text}${note.startsWith('- ') ? '\n' : '\n\n'}${note}`)

/** The packages share a version, so they share one changelog: by topic, with the upgrade steps last. */
export function addRelease(version: string, summaries: readonly string[], earlier = TITLE): string {
  const sections = [...topicsOf(summaries)]
    .sort(([a], [b]) => LAST.indexOf(a) - LAST.indexOf(b))
    .map(([topic, notes]) => `### ${topic}\n\n${joinNotes(notes)}\n`)
  return [TITLE, `## ${version}\n`, ...sections].join('\n') + earlier.slice(TITLE.length)
}
