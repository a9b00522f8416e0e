import { basename } from 'node:path'
import type { Dataset, PluginModule, Selection, Spec, Table } from '@vs/core'
import { ROW_ROLES } from '@vs/core/columns'
import { countOf } from '@vs/core/text'
import type { ReportContent } from '@vs/report'
import { criterionOf, type Timed, withEngine } from './compute'
import { checkOutputs, type Outputs } from './files'
import type { SelectorFlags } from './flags'
import { datasetFor, readColumnsInUse, type TableFlags } from './input'
import { writeModel } from './model-files'
import { packagesOf } from './modules'
import { printResult } from './print'
import { writeReport } from './report'
import { isStable, stabilityJson, stabilityText, withStability } from './stability'
import { paragraphs, textTable } from './text'

const MOST_ROWS_SHOWN = 40

/** What a report's reader needs, besides the method's options, to repeat the run. */
const REPORTED_FLAGS = [
  'predictors',
  'ignore',
  'weights',
  'weightKind',
  ...ROW_ROLES,
  'categorical',
  'missing',
  'sheet',
  'header',
  'decimal',
  'stability',
  'stabilityThreshold',
] as const

/** A command's part in `runSelector`. Each function has a default that serves any Selection. */
export interface SelectorCommand<Model> {
  /** The selector's name in the Catalog. */
  readonly method: string
  /** From the command's own flags. Undefined ones are dropped; --option and --criterion are added. */
  readonly options?: object
  /** Of the report. By default `vs cluster` if the Selection has groups, and `vs select` if not. */
  readonly title?: string
  /** Columns that the method must not see, and what adds them to its Selection afterwards. */
  readonly aside?: {
    readonly columns: readonly string[]
    add(selection: Selection<Model>, table: Table, data: Dataset): Promise<Selection<Model>>
  }
  /** The command's own fields of the JSON document. */
  json?(selection: Selection<Model>, data: Dataset): object
  text?(selection: Selection<Model>, data: Dataset): string
  /** What --out saves. By default the Selection, with a model that predicts. */
  saved?(selection: Selection<Model>, spec: Spec): unknown
  /** Files of the command's own flags, checked with --out and --report before any work. */
  readonly outputs?: Outputs
  /** Writes those files. */
  write?(selection: Selection<Model>, data: Dataset): Promise<void>
}

export function selectionJson({ selected, evidence, summary }: Selection): object {
  return { selected, evidence, summary }
}

function summaryOf({ summary, selected }: Selection, { predictors }: Dataset): string {
  return summary ?? `Selected ${selected.length} of ${countOf(predictors.length, 'predictor')}.`
}

export function selectionText(selection: Selection, data: Dataset): string {
  const evidence = new Map(selection.evidence.map((each) => [each.name, each]))
  const rows = selection.selected.map((name) => [
    name,
    evidence.get(name)?.strength,
    evidence.get(name)?.detail,
  ])
  return paragraphs(
    summaryOf(selection, data),
    rows.length > 0 && textTable(['variable', 'strength', ''], rows, { most: MOST_ROWS_SHOWN }),
  )
}

type Flags = SelectorFlags & TableFlags

export interface Fit<Model> extends Timed<Selection<Model>> {
  readonly data: Dataset
  /** The method's own, also under --stability. */
  readonly spec: Spec
  readonly modules?: readonly PluginModule[]
}

function fit<Model>(
  file: string,
  flags: Flags,
  command: SelectorCommand<Model>,
): Promise<Fit<Model>> {
  const packages = [...packagesOf(command.method), 'models' as const]
  if (flags.criterion !== undefined) packages.push('slope-heuristic')
  if (flags.stability !== undefined) packages.push('stability')
  return withEngine(flags, packages, async ({ catalog, time }) => {
    const options = { criterion: criterionOf(flags, catalog), ...command.options, ...flags.option }
    const method = catalog.selector<Dataset, Model>(command.method, options)
    const selector = withStability(method, flags, catalog)
    // Only now, so that a wrong option is refused before a large file is read.
    const { aside } = command
    const table = await readColumnsInUse(file, flags, aside?.columns)
    const ignore = aside ? [flags.ignore ?? [], aside.columns].flat() : flags.ignore
    const data = datasetFor(table, { ...flags, ignore })
    const timed = await time((context) => selector.select(data, context))
    const result = (await aside?.add(timed.result, table, data)) ?? timed.result
    return { data, spec: method.spec, modules: method.modules, ...timed, result }
  })
}

function reportOf(file: string, flags: Flags, fitted: Fit<unknown>, title?: string): ReportContent {
  const { result, data, spec } = fitted
  const summary = isStable(result)
    ? `${summaryOf(result, data)} ${result.stability.summary}`
    : result.summary
  const given = Object.fromEntries(REPORTED_FLAGS.map((name) => [name, flags[name]]))
  return {
    title: title ?? (result.groups ? 'vs cluster' : 'vs select'),
    result: { ...result, summary },
    source: file,
    data,
    method: spec.name,
    options: { ...given, plugin: flags.plugin?.map((path) => basename(path)), ...spec.options },
    seed: flags.seed,
  }
}

/** Reads a table, runs a Selector on it as the flags say, writes the files and prints the result. */
export async function runSelector<Model = unknown>(
  file: string,
  flags: Flags,
  command: SelectorCommand<Model>,
): Promise<void> {
  const { json = selectionJson, text = selectionText } = command
  const outputs = {
    '--out': flags.out,
    '--report': flags.report,
    '--coefficients': flags.coefficients,
    ...command.outputs,
  }
  checkOutputs(outputs, [file, ...[flags.with ?? [], flags.plugin ?? []].flat()])
  const fitted = await fit(file, flags, command)
  const { result: selection, data, seconds } = fitted
  const stable = isStable(selection) ? selection : undefined

  await writeModel(flags, fitted, command.saved)
  await command.write?.(selection, data)
  if (flags.report !== undefined) {
    await writeReport(flags.report, reportOf(file, flags, fitted, command.title))
  }
  printResult(flags, {
    json: () => ({ ...json(selection, data), ...(stable && stabilityJson(stable)) }),
    text: () => paragraphs(text(selection, data), stable && stabilityText(stable)),
    warnings: selection.warnings,
    seconds,
  })
}
