import { checkNumber, type Dataset, DEFAULT_SEED, InputError, type TableView } from '@vs/core'
import { countOf, listNames } from '@vs/core/text'
import { drawTable, isMixture, type Sizing, studyScenario, usualSizing } from '@vs/scenarios'
import { compute, criterionOf } from '../compute'
import { writeJson, writeOutput } from '../files'
import { packagesOf } from '../modules'
import type { Findings, SimulateFlags } from './simulate-flags'
import { RECOVERY_COLUMNS, recoveryCells, stepOf } from './simulate-summary'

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
  event,
  identifiers = [],
}: Dataset): Pick<TableView, 'columns' | 'rows'> {
  const columns = [...responses, ...(event ? [event] : []), ...identifiers, ...predictors]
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

export async function studyTables(scenario: string, flags: SimulateFlags): Promise<Findings> {
  const hasGroups = isMixture(scenario)
  const { method = hasGroups ? 'lasso-auto' : 'blocks', replicates = DEFAULT_REPLICATES } = flags
  const sizings = sizingsOf(scenario, flags)
  const packages = [...new Set([...packagesOf(method), 'slope-heuristic', 'scenarios'] as const)]
  const { result: results, seconds } = await compute(flags, packages, async (context, catalog) => {
    const selector = catalog.selector(method, {
      criterion: criterionOf(flags, catalog),
      ...flags.option,
    })
    const measured = []
    for (const [i, sizing] of sizings.entries()) {
      const study = await studyScenario(
        selector,
        sizing,
        replicates,
        stepOf(context, i, sizings.length),
      )
      const { name, options } = selector.spec
      measured.push({ method: name, options, d: sizing.predictors, n: sizing.rows, ...study })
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
