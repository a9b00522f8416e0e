import {
  type Column,
  type Context,
  type Groups,
  type Table,
  type TableView,
  toDataset,
} from '@vs/core'
import { groupsCsv, reportHtml, tableCsv } from '@vs/report'
import { version } from '../../../packages/cli/package.json'
import { catalog } from './catalog'
import type { Job } from './job'

const MOST_LEVELS_COMPARED = 12
const MOST_COMPARISONS = 3

export interface Download {
  readonly label: string
  /** The end of the file's name. */
  readonly suffix: string
  readonly blob: Blob
}

export interface Outcome {
  readonly report: Blob
  readonly downloads: readonly Download[]
  /** The groups against text columns that the method did not see. */
  readonly comparisons: readonly TableView[]
  /** Of the method alone. */
  readonly seconds: number
}

function crossTable(
  { labels, memberships }: Groups,
  { name, values, levels = [] }: Column,
): TableView {
  const counts = levels.map(() => memberships.map(() => 0))
  labels.forEach((label, row) => {
    if (label !== null && !Number.isNaN(values[row])) counts[values[row]][label - 1]++
  })
  return {
    kind: 'table',
    title: name,
    columns: [name, ...memberships.map((_, group) => `Group ${group + 1}`)],
    rows: levels.map((level, code) => [level, ...counts[code]]),
  }
}

function compareGroups(groups: Groups, { columns }: Table, { ignore }: Job): TableView[] {
  return columns
    .filter(
      ({ name, levels }) =>
        levels && levels.length <= MOST_LEVELS_COMPARED && ignore.includes(name),
    )
    .slice(0, groups.memberships.length > 1 ? MOST_COMPARISONS : 0)
    .map((column) => crossTable(groups, column))
}

const selectorOf = ({ command, clusters, alpha }: Job) =>
  command === 'cluster'
    ? catalog.selector('lasso-mle', { clusters })
    : catalog.selector('blocks', { alpha })

function download(label: string, suffix: string, type: string, text: string): Download {
  return { label, suffix, blob: new Blob([text], { type: `${type};charset=utf-8` }) }
}

/** Runs a job on a table and makes all that the page shows of it. `source` is the file's name. */
export async function analyse(
  table: Table,
  source: string,
  job: Job,
  context: Context,
): Promise<Outcome> {
  const { command, response, ignore, seed } = job
  const selector = selectorOf(job)
  const data = toDataset(table, { response, ignore })
  const started = performance.now()
  const result = await selector.select(data, { ...context, seed })
  const seconds = (performance.now() - started) / 1000

  context.onProgress?.({ fraction: 1, stage: 'drawing the report' })
  const { spec } = selector
  const { summary, selected, evidence, groups, model, warnings } = result
  const html = reportHtml({
    title: `vs ${command}`,
    result,
    source,
    data,
    method: spec.name,
    options: { ...spec.options, ignore },
    seed,
    version,
  })
  const variables = tableCsv({
    columns: ['variable', 'strength', 'detail'],
    rows: evidence.map(({ name, strength, detail = null }) => [name, strength, detail]),
  })
  const json = {
    summary,
    selected,
    evidence,
    labels: groups?.labels,
    model,
    warnings,
    spec,
    seed,
    seconds,
  }
  const downloads = [
    download('Report', 'report.html', 'text/html', html),
    ...(groups ? [download('Groups', 'groups.csv', 'text/csv', groupsCsv(groups))] : []),
    download('Variables', 'variables.csv', 'text/csv', variables),
    download('Result', 'result.json', 'application/json', JSON.stringify(json)),
  ]
  const comparisons = groups ? compareGroups(groups, table, job) : []
  return { report: downloads[0].blob, downloads, comparisons, seconds }
}
