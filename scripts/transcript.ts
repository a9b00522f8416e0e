// A transcript is the text of a `console` block: commands after "$ ", each followed by its output.

const SKIP = '…'

export interface Step {
  /** With its continuation lines, without the prompt. */
  readonly command: string
  readonly shown: readonly string[]
}

export function linesOf(text: string): string[] {
  const lines = text.trimEnd().split('\n')
  return text.trim() ? lines.map((line) => line.trimEnd()) : []
}

export function parseTranscript(text: string): Step[] {
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((step) => {
      const end = step.search(/(?<!\\)\n/)
      return { command: step.slice(0, end), shown: linesOf(step.slice(end + 1)) }
    })
}

export const formatTranscript = (steps: readonly Step[]): string =>
  steps.map(({ command, shown }) => [`$ ${command}`, ...shown, ''].join('\n')).join('')

const untimed = (line: string) =>
  line.replace(/\d[\d.,]* (ms|s|seconds?)\b|"seconds": ?[\d.e-]+/g, 'TIME')

const isSkip = (line: string) => line.trim() === SKIP

/** Whether the lines shown are those printed, but for timings and what "…" leaves out. */
export function matches(shown: readonly string[], printed: readonly string[]): boolean {
  const [line, ...rest] = shown
  if (line === undefined) return printed.length === 0
  if (isSkip(line)) {
    return [...printed.keys(), printed.length].some((from) => matches(rest, printed.slice(from)))
  }
  return (
    printed.length > 0 && untimed(line) === untimed(printed[0]) && matches(rest, printed.slice(1))
  )
}

const sharedWords = (a: string, b = '') =>
  a.split(/\s+/).filter((word) => b.split(/\s+/).includes(word)).length

/** What to show of a new output: each passage gives way to the printed lines that are most like it. */
export function refresh(shown: readonly string[], printed: readonly string[]): string[] {
  if (!shown.some(isSkip)) return [...printed]
  const passages: string[][] = [[]]
  for (const line of shown) isSkip(line) ? passages.push([]) : passages.at(-1)?.push(line)
  let from = 0
  return passages.flatMap((passage, index) => {
    if (passage.length === 0) return index === 0 ? [] : [SKIP]
    const likeness = (start: number) =>
      passage.reduce((sum, line, row) => sum + sharedWords(line, printed[start + row]), 0)
    const last = Math.max(from, printed.length - passage.length)
    let start = index === passages.length - 1 ? last : from
    for (let next = start + 1; index > 0 && next <= last; next++) {
      if (likeness(next) > likeness(start)) start = next
    }
    from = start + passage.length
    return [...(index === 0 ? [] : [SKIP]), ...printed.slice(start, from)]
  })
}
