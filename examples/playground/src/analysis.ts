import {
  type Context,
  type Dataset,
  type Groups,
  type Selection,
  type Selector,
  type Table,
  type TableView,
  toDataset,
} from '@vs/core'
import { columnNames } from '@vs/core/columns'
import { readCells } from '@vs/io'
import { compareGroups, comparisonView } from '@vs/mixreg-em'
import { crossValidate, saveSelection, toModel } from '@vs/models'
import { groupsCsv, reportHtml } from '@vs/report'
import { version } from '../../../packages/cli/package.json'
import { catalog } from './catalog'
import { csvDownload, type Download, download, jsonDownload } from './downloads'
import { commandLine, DEFAULT_JOB, type Job, optionsOf, rolesOf, type Source } from './job'
import { inPageWords } from './wording'

const MOST_LEVELS_COMPARED = 12
const MOST_COLUMNS_COMPARED = 5
const METHODS = { select: 'blocks', lasso: 'lasso', cluster: 'lasso-auto' }

export interface Outcome {
  readonly report: Blob
  readonly downloads: readonly Download[]
  /** The file that `vs predict` reads. */
  readonly model?: Blob
  /** The groups against columns that the method did not see. */
  readonly comparison?: TableView
  readonly commandLine: string
  /** Of the method alone. */
  readonly seconds: number
}

function comparisonOf(groups: Groups, table: Table, data: Dataset): TableView | undefined {
  const seen = new Set([...data.responseNames, ...data.predictorNames])
  const unseen = table.columns
    .filter(({ name, fault }) => !seen.has(name) && !fault)
    .filter(({ levels = [] }) => levels.length <= MOST_LEVELS_COMPARED)
  if (groups.memberships.length < 2 || unseen.length === 0) return undefined
  const { subject, weights, weightKind } = data
  const columns = unseen.slice(0, MOST_COLUMNS_COMPARED).map(({ name }) => name)
  const view = comparisonView(
    compareGroups(groups, table, { columns, subject, weights, weightKind }),
  )
  const cut = `The first ${columns.length} of ${unseen.length} such columns.`
  return { ...view, caption: unseen.length > columns.length ? cut : undefined }
}

const selectorOf = (job: Job) =>
  catalog.selector(METHODS[job.command as keyof typeof METHODS], optionsOf(job))

/** Each method as it is by default, whatever was set for it on the page. */
function validate(data: Dataset, context: Context) {
  const commands = Object.keys(METHODS) as Job['command'][]
  const selectors = commands.map((command) => [command, selectorOf({ ...DEFAULT_JOB, command })])
  return crossValidate(Object.fromEntries(selectors), data, context)
}

async function filesOf(result: Selection, { spec }: Selector, data: Dataset, source: Source) {
  const { evidence, groups } = result
  const cells = groups && (await readCells(source.file, source.options))
  return [
    csvDownload('Variables', {
      columns: ['variable', 'strength', 'detail'],
      rows: evidence.map(({ name, strength, detail = null }) => [name, strength, detail]),
    }),
    ...(groups ? [download('Groups', 'csv', groupsCsv(groups, cells))] : []),
    jsonDownload('Model', saveSelection(result, spec, toModel(result, data))),
  ]
}

/** Runs a job on a table and makes all that the page shows of it. */
export async function analyse(
  table: Table,
  source: Source,
  job: Job,
  context: Context,
): Promise<Outcome> {
  const { command, seed } = job
  const selector = command === 'validate' ? undefined : selectorOf(job)
  const roles = rolesOf(job, columnNames(table))
  const data = toDataset(table, roles)
  const started = performance.now()
  const selection = await selector?.select(data, { ...context, seed })
  const result = selection ?? (await validate(data, { ...context, seed }))
  const seconds = (performance.now() - started) / 1000

  context.onProgress?.({ fraction: 1, stage: 'drawing the report' })
  const warnings = result.warnings.map((each) => ({ ...each, message: inPageWords(each.message) }))
  const options = { ...roles, response: undefined, ...selector?.spec.options }
  const settings = { source: source.file.name, method: selector?.spec.name, options, seed, version }
  const report = download(
    'Report',
    'html',
    reportHtml({ title: `vs ${command}`, result: { ...result, warnings }, data, ...settings }),
  )
  const files = selector && selection ? await filesOf(selection, selector, data, source) : []
  const groups = selection?.groups
  const found = { ...result, views: undefined, choice: undefined, groups: undefined, ...groups }
  return {
    report: report.blob,
    downloads: [report, ...files, jsonDownload('Result', { ...found, ...settings, seconds })],
    model: files.find(({ label }) => label === 'Model')?.blob,
    comparison: groups && comparisonOf(groups, table, data),
    commandLine: commandLine(source, job, roles),
    seconds,
  }
}
