import { checkChoice, InputError } from '@vs/core'
import type { Command } from 'commander'
import { checkOutputs } from '../files'
import { addCriterionFlags, addOutFlag, addReportFlag, addRunFlags } from '../flags'
import { choiceParser, numberParser, numbersParser, settingsParser } from '../parsers'
import { printResult } from '../print'
import { writeReport } from '../report'
import { paragraphs, textTable } from '../text'
import { addClassFlags } from './bounds'
import { DEFAULT_CLASS, DEFAULT_RATIO, type Findings, type SimulateFlags } from './simulate-flags'

const SEQUENCE_PREFIX = 'sequence-'
const SEQUENCE_FLAGS = ['relevant', 'kappa', 'smoothness', 'sparsity', 'error', 'tuning'] as const
const TABLE_FLAGS = ['out', 'truth', 'criterion', 'criterionOption'] as const

function refuseFlags(flags: SimulateFlags, names: readonly (keyof SimulateFlags)[], where: string) {
  const given = names.find((name) => flags[name] !== undefined)
  if (!given) return
  const flag = given.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
  throw new InputError(`--${flag} does not apply ${where}.`)
}

async function listScenarios() {
  const { mixtureScenarios, tableScenarios } = await import('@vs/scenarios')
  const { signalShapes } = await import('@vs/sequence-model')
  return {
    sequence: signalShapes.map((shape) => SEQUENCE_PREFIX + shape),
    mixture: Object.keys(mixtureScenarios),
    table: Object.keys(tableScenarios),
  }
}

async function simulate(scenario: string, flags: SimulateFlags): Promise<Findings> {
  const scenarios = await listScenarios()
  checkChoice('The scenario (`vs simulate` lists them)', scenario, Object.values(scenarios).flat())
  if (scenarios.sequence.includes(scenario)) {
    refuseFlags(flags, TABLE_FLAGS, 'to a sequence scenario, which has no table')
    const { studySequence } = await import('./simulate-sequence')
    return studySequence(scenario.slice(SEQUENCE_PREFIX.length), flags)
  }
  refuseFlags(flags, SEQUENCE_FLAGS, `to the table of "${scenario}"`)
  const { studyTables, writeTable } = await import('./simulate-table')
  const isDrawOnly = flags.out !== undefined || flags.truth !== undefined
  if (!isDrawOnly) return studyTables(scenario, flags)
  const studyFlags = ['replicates', 'method', 'option', 'criterion', 'report'] as const
  refuseFlags(flags, studyFlags, 'with --out or --truth, which write one table and run no study')
  return writeTable(scenario, flags)
}

async function printScenarios(flags: SimulateFlags): Promise<void> {
  const scenarios = await listScenarios()
  const lists = Object.entries(scenarios).map(
    ([kind, names]) => `${kind} scenarios: ${names.join(', ')}`,
  )
  printResult(flags, {
    json: () => ({ scenarios }),
    text: () => paragraphs(...lists),
    warnings: [],
    seconds: 0,
  })
}

async function run(scenario: string | undefined, flags: SimulateFlags): Promise<void> {
  if (scenario === undefined) return printScenarios(flags)
  const outputs = { '--out': flags.out, '--truth': flags.truth, '--report': flags.report }
  checkOutputs(outputs, flags.plugin, { '--out': 'CSV' })
  const { json, seconds, ...result } = await simulate(scenario, flags)
  const { seed } = flags
  if (flags.report !== undefined) {
    await writeReport(flags.report, { title: `vs simulate ${scenario}`, result, seed })
  }
  const tables = result.views.map(
    (view) => view.kind === 'table' && textTable(view.columns, view.rows),
  )
  printResult(flags, {
    json: () => ({ scenario, seed, ...json }),
    text: () => paragraphs(result.summary, ...tables),
    warnings: result.warnings,
    seconds,
  })
}

export function register(program: Command): void {
  const command = program
    .command('simulate')
    .description('measure how often a method finds a known truth, or write a simulated table')
    .argument('[scenario]', 'what to draw; leave it out to list the scenarios')
    .option(
      '--replicates <count>',
      'draws for each setting (default: 20 tables, or 500 sequences)',
      numberParser('--replicates', { integer: true, min: 1, max: 1e6 }),
    )
    .option(
      '--method <name>',
      'the selector (default: lasso-auto, blocks, or all three for sequences)',
    )
    .option(
      '--option <name=value>',
      'an option of the method (repeatable)',
      settingsParser('--option'),
    )
    .option('--n <a,b>', 'sample sizes', numbersParser('--n', { above: 0 }))
    .option('--d <a,b>', 'numbers of variables', numbersParser('--d', { integer: true, min: 1 }))
  addRunFlags(addReportFlag(command))
  command.optionsGroup('Tables and mixtures:')
  addOutFlag(addCriterionFlags(command), 'write one drawn table as CSV, and run no study')
  command.option('--truth <file>', 'write the truth about that table as JSON')
  addClassFlags(command.optionsGroup('Sequences:'), {
    ...DEFAULT_CLASS,
    smoothness: `${DEFAULT_RATIO}κ`,
  })
    .option(
      '--tuning <name>',
      'level (default) or paper',
      choiceParser('--tuning', ['level', 'paper']),
    )
    .action(run)
}
