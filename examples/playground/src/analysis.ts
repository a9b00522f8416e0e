import {
  type Column,
  type Context,
  type Groups,
  type Selection,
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
const MEDIA_TYPES = { html: 'text/html', csv: 'text/csv', json: 'application/json' }

export interface Download {
  readonly label: string
  readonly extension: keyof typeof MEDIA_TYPES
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
    ? catalog.selector('lasso-auto', { clusters })
    : catalog.selector('blocks', { alpha })

function download(label: string, extension: Download['extension'], text: string): Download {
  return { label, extension, blob: new Blob([text], { type: MEDIA_TYPES[extension] }) }
}

/** The result's files, but for the report. A mixture's model is the file that `vs predict` reads. */
function dataFiles(result: Selection, run: object): Download[] {
  const { summary, selected, evidence, groups, model, warnings } = result
  const variables = tableCsv({
    columns: ['variable', 'strength', 'detail'],
    rows: evidence.map(({ name, strength, detail = null }) => [name, strength, detail]),
  })
  const json = { summary, selected, evidence, labels: groups?.labels, model, warnings, ...run }
  return [
    download('Variables', 'csv', variables),
    ...(groups
      ? [
          download('Groups', 'csv', groupsCsv(groups)),
          download('Model', 'json', JSON.stringify(model)),
        ]
      : []),
    download('Result', 'json', JSON.stringify(json)),
  ]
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
  const settings = {
    source,
    method: spec.name,
    options: { ...spec.options, ignore },
    seed,
    version,
  }
  const html = reportHtml({ title: `vs ${command}`, result, data, ...settings })
  const report = download('Report', 'html', html)
  return {
    report: report.blob,
    downloads: [report, ...dataFiles(result, { ...settings, seconds })],
    comparisons: result.groups ? compareGroups(result.groups, table, job) : [],
    seconds,
  }
}
