import { basename } from 'node:path'
import type { Groups } from '@vs/core'
import type { ReadOptions } from '@vs/io'
import type { ReportContent } from '@vs/report'
import { version } from '../package.json'
import { writeOutput } from './files'

/** Writes the report of --report. Of the `source` path it shows only the file's name. */
export async function writeReport(file: string, content: ReportContent): Promise<void> {
  const { reportHtml } = await import('@vs/report')
  const source = content.source === '-' ? 'standard input' : basename(content.source ?? '')
  await writeOutput(file, reportHtml({ ...content, source, version }))
}

/** Writes each row's group and membership probabilities as CSV, before its cells in `source`. */
export async function writeGroups(
  file: string,
  groups: Groups,
  source: string,
  options: ReadOptions,
): Promise<void> {
  const { groupsCsv } = await import('@vs/report/csv')
  const { readCellsFile } = await import('@vs/io/node')
  await writeOutput(file, groupsCsv(groups, await readCellsFile(source, options)))
}
