import { formatNumber } from '@vs/core/text'

/** A missing figure, such as an absent peer's, prints as a dash. */
export type TableCell = string | number | undefined

function formatCell(cell: TableCell): string {
  if (typeof cell === 'string') return cell.replaceAll('|', '\\|')
  return cell === undefined || Number.isNaN(cell) ? '–' : formatNumber(cell)
}

/** Prints a titled Markdown table whose columns are the keys of its rows. */
export function printTable(title: string, rows: readonly Record<string, TableCell>[]): void {
  const headings = [...new Set(rows.flatMap(Object.keys))]
  const lines = [headings, headings.map(() => '---')]
    .concat(rows.map((row) => headings.map((heading) => formatCell(row[heading]))))
    .map((cells) => `| ${cells.join(' | ')} |`)
  console.log(`### ${title}\n\n${lines.join('\n')}\n`)
}

/** How many times faster ours is than theirs, by the given clock. */
export function speedUp<Clock extends 'wall' | 'cpu' = 'wall'>(
  ours: Record<Clock, number>,
  theirs: Record<Clock, number> | undefined,
  clock = 'wall' as Clock,
): number | undefined {
  return theirs && theirs[clock] / ours[clock]
}
