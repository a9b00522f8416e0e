import { type Catalog, InputError, type Selector, type Table } from '@vs/core'
import { columnNames, findColumn, matchNames } from '@vs/core/columns'
import type { Validation } from '@vs/models'
import type { Command } from 'commander'
import { criterionOf, withEngine } from '../compute'
import { checkOutputs } from '../files'
import {
  addCriterionFlags,
  addReportFlag,
  addRunFlags,
  type CriterionFlags,
  type ReportFlags,
  type RunFlags,
} from '../flags'
import { addTableFlags, datasetFor, readColumnsInUse, type TableFlags } from '../input'
import { ALL_PACKAGES, COMMAND_METHODS, loadCatalog } from '../modules'
import { collect, numberParser, type Settings, settingsParser } from '../parsers'
import { printResult } from '../print'
import { writeReport } from '../report'
import { oneLine, paragraphs, textTable } from '../text'

interface ValidateFlags extends TableFlags, RunFlags, CriterionFlags, ReportFlags {
  readonly method?: readonly string[]
  readonly option?: Settings
  readonly family?: string
  readonly folds?: number
  readonly fold?: string
  readonly level: number
}

/** The methods named, or else those of the commands and of the plugins. */
async function selectorsOf(
  flags: ValidateFlags,
  catalog: Catalog,
): Promise<Record<string, Selector>> {
  const named = flags.method?.flatMap((list) => list.split(',').map((name) => name.trim()))
  const options = { family: flags.family, criterion: criterionOf(flags, catalog), ...flags.option }
  if (!named && Object.values(options).some((value) => value !== undefined)) {
    throw new InputError(
      '--option, --criterion and --family need --method, since each method has its own options.',
    )
  }
  const builtIn = (await loadCatalog({ packages: ALL_PACKAGES })).names.selectors
  const names = named ?? [
    ...COMMAND_METHODS.keys(),
    ...catalog.names.selectors.filter((name) => !builtIn.includes(name)),
  ]
  return Object.fromEntries(
    names.map((name) => {
      const usual = COMMAND_METHODS.get(name)
      const isSteered = options.criterion !== undefined || 'rule' in options
      return [
        name,
        catalog.selector(usual?.name ?? name, { ...(!isSteered && usual?.options), ...options }),
      ]
    }),
  )
}

function foldsOf(table: Table, { fold, folds }: ValidateFlags) {
  if (fold === undefined) return folds
  if (folds !== undefined) throw new InputError('Give --folds or --fold, not both.')
  return findColumn(table, matchNames('fold', fold, columnNames(table))[0])?.values
}

function validationText({ summary, views }: Validation): string {
  const tables = views.filter((view) => view.kind === 'table')
  return paragraphs(
    oneLine(summary),
    ...tables.flatMap(({ columns, rows, caption }) => [textTable(columns, rows), caption]),
  )
}

async function run(file: string, flags: ValidateFlags): Promise<void> {
  checkOutputs({ '--report': flags.report }, [
    file,
    ...[flags.with ?? [], flags.plugin ?? []].flat(),
  ])
  const { crossValidate } = await import('@vs/models')
  const { data, result, seconds } = await withEngine(
    flags,
    ALL_PACKAGES,
    async ({ catalog, time }) => {
      const selectors = await selectorsOf(flags, catalog)
      const table = await readColumnsInUse(file, flags)
      const folds = foldsOf(table, flags)
      const data = datasetFor(table, {
        ...flags,
        ignore: [flags.ignore ?? [], flags.fold ?? []].flat(),
      })
      return {
        data,
        ...(await time((context) =>
          crossValidate(selectors, data, { ...context, folds, level: flags.level }),
        )),
      }
    },
  )
  const { views: _, warnings, ...found } = result
  if (flags.report !== undefined) {
    const options = { folds: flags.fold ?? result.folds, family: flags.family, ...flags.option }
    await writeReport(flags.report, {
      title: 'vs validate',
      result,
      source: file,
      data,
      options,
      seed: flags.seed,
    })
  }
  printResult(flags, { json: () => found, text: () => validationText(result), warnings, seconds })
}

export function register(program: Command): void {
  const command = program
    .command('validate')
    .description('compare how well the methods predict held-out rows')
    .argument('<file>', 'a table')
    .option(
      '--method <names>',
      "select, lasso, cluster or any selector's name (default: those three and the plugins')",
      collect,
    )
    .option(
      '--option <name=value>',
      'an option of those methods (repeatable)',
      settingsParser('--option'),
    )
    .option('--family <name>', 'the family of those methods')
    .option(
      '--folds <n>',
      'how many folds (default: 5)',
      numberParser('--folds', { integer: true, min: 2 }),
    )
    .option('--fold <column>', "the column that holds each row's fold")
    .option(
      '--level <p>',
      'probability in the intervals whose coverage is measured',
      numberParser('--level', { above: 0, below: 1 }),
      0.9,
    )
  addRunFlags(addReportFlag(addCriterionFlags(addTableFlags(command)))).action(run)
}
