import {
  type Context,
  checkNumber,
  type Dataset,
  DEFAULT_SEED,
  InputError,
  runTasks,
  type Selector,
  type TableView,
} from '@vs/core'
import { countOf, listNames } from '@vs/core/text'
import { summarizeRecovery } from '@vs/threshold-selectors'
import { compute, criterionOf } from '../compute'
import { writeJson, writeOutput } from '../files'
import { packagesOf } from '../modules'
import type { Findings, SimulateFlags } from './simulate'
import { RECOVERY_COLUMNS, recoveryCells, stepOf } from './simulate-summary'
import { drawTable, isMixture, replicateTask, type Sizing, usualSizing } from './simulate-task'

const DEFAULT_REPLICATES = 20
const FEWEST_ROWS = 10
const MOST_CELLS = 1e7

/** A scenario can gain irrelevant predictors, but may need all those that it has. */
function sizingsOf(scenario: string, flags: SimulateFlags): Sizing[] {
  const usual = usualSizing(scenario)
  return (flags.d ?? [usual.predictors]).flatMap((predictors) =>
    (flags.n ?? [usual.rows]).map((rows) => {
      checkNumber('--n', rows, { integer: true, min: FEWEST_ROWS })
      checkNumber(`--d for "${scenario}"`, predictors, { min: usual.predictors })
      checkNumber('--n times --d', rows * predictors, { max: MOST_CELLS })
      return { scenario, rows, predictors }
    }),
  )
}

function toCells({
  responses,
  predictors,
  rowCount,
}: Dataset): Pick<TableView, 'columns' | 'rows'> {
  const columns = [...responses, ...predictors]
  const rowAt = (row: number) =>
    columns.map(({ values, levels }) =>
      Number.isNaN(values[row]) ? null : (levels?.[values[row]] ?? values[row]),
    )
  return {
    columns: columns.map(({ name }) => name),
    rows: Array.from({ length: rowCount }, (_, row) => rowAt(row)),
  }
}

export async function writeTable(scenario: string, flags: SimulateFlags): Promise<Findings> {
  const [sizing, ...others] = sizingsOf(scenario, flags)
  if (others.length > 0) throw new InputError('One table has one size: give a single --n and --d.')
  const started = performance.now()
  const { data, truth } = drawTable(sizing, flags.seed ?? DEFAULT_SEED)
  const seconds = (performance.now() - started) / 1000
  const { tableCsv } = await import('@vs/report/csv')
  if (flags.out !== undefined) await writeOutput(flags.out, tableCsv(toCells(data)))
  if (flags.truth !== undefined) await writeJson(flags.truth, truth)
  const responses = data.responseNames
  const summary = [
    `Drew ${countOf(sizing.rows, 'row')} of ${countOf(sizing.predictors, 'predictor')}, for ${listNames(responses)}.`,
    `The relevant predictors: ${listNames(truth.selected, 20) || 'none'}.`,
    ...(truth.clusters ? [`The rows come from ${countOf(truth.clusters, 'group')}.`] : []),
  ]
  return {
    summary: summary.join('\n'),
    json: { responses, truth },
    views: [],
    warnings: [],
    seconds,
  }
}

async function measure(sizing: Sizing, selector: Selector, replicates: number, context: Context) {
  const runs = await runTasks(
    context,
    replicateTask,
    sizing,
    new Array(replicates).fill(selector),
    {
      onDone: (done) => context.onProgress?.({ fraction: done / replicates, stage: 'Simulating' }),
    },
  )
  const groups = runs.flatMap((run) => run.groups ?? [])
  const ofGroups = groups.length > 0 && {
    clustersRight: groups.filter(({ isRight }) => isRight).length / replicates,
    agreement: groups.reduce((sum, { agreement }) => sum + agreement, 0) / replicates,
  }
  const { name: method, options } = selector.spec
  return {
    method,
    options,
    d: sizing.predictors,
    n: sizing.rows,
    ...summarizeRecovery(runs),
    ...ofGroups,
    runs,
  }
}

export async function studyTables(scenario: string, flags: SimulateFlags): Promise<Findings> {
  const hasGroups = isMixture(scenario)
  const { method = hasGroups ? 'lasso-auto' : 'blocks', replicates = DEFAULT_REPLICATES } = flags
  const sizings = sizingsOf(scenario, flags)
  const packages = [...new Set([...packagesOf(method), 'slope-heuristic', 'simulate'] as const)]
  const { result: results, seconds } = await compute(flags, packages, async (context, catalog) => {
    const selector = catalog.selector(method, {
      criterion: criterionOf(flags, catalog),
      ...flags.option,
    })
    const measured = []
    for (const [i, sizing] of sizings.entries()) {
      measured.push(await measure(sizing, selector, replicates, stepOf(context, i, sizings.length)))
    }
    return measured
  })
  const table: TableView = {
    kind: 'table',
    title: 'Recovery',
    columns: [
      'd',
      'n',
      ...RECOVERY_COLUMNS,
      ...(hasGroups ? ['right count of groups', 'mean ARI'] : []),
    ],
    rows: results.map((each) => [
      each.d,
      each.n,
      ...recoveryCells(each),
      ...(hasGroups ? [each.clustersRight ?? null, each.agreement ?? null] : []),
    ]),
  }
  const summary = `${method} on "${scenario}", ${countOf(replicates, 'table')} of each size. An error is any selection but the true one.`
  return { summary, json: { results }, views: [table], warnings: [], seconds }
}
