import { DEFAULT_SEED } from '@vs/core'
import type { Command } from 'commander'
import { collect, numberParser, type Settings, settingsParser } from './parsers'

export const MOST_WORKERS = 256
const MOST_SUBSAMPLES = 100_000

export interface JsonFlags {
  readonly json?: boolean
}

export function addJsonFlag(command: Command): Command {
  return command.option('--json', 'print one JSON document instead of the summary')
}

export interface PluginFlags {
  readonly plugin?: readonly string[]
}

export function addPluginFlag(command: Command): Command {
  return command.option(
    '--plugin <module>',
    'load selectors, criteria, families and other parts from a package or a file (repeatable)',
    collect,
  )
}

export interface ReportFlags {
  readonly report?: string
}

export function addReportFlag(command: Command): Command {
  return command.option('--report <file>', 'write a self-contained HTML report')
}

export interface OutFlags {
  readonly out?: string
}

export function addOutFlag(command: Command, description = 'save the model as JSON'): Command {
  return command.option('--out <file>', description)
}

export interface RunFlags extends JsonFlags, PluginFlags {
  readonly seed?: number
  readonly workers?: number
  readonly queue?: string
}

/** The flags that `compute` reads, and --json. */
export function addRunFlags(command: Command): Command {
  command
    .option(
      '--seed <n>',
      'seed of every random choice',
      numberParser('--seed', { integer: true }),
      DEFAULT_SEED,
    )
    .option(
      '--workers <n>',
      'threads to compute on; 1 starts none (default: as many as pay off)',
      numberParser('--workers', { integer: true, min: 1, max: MOST_WORKERS }),
    )
    .option('--queue <url>', 'run the tasks on the `vs worker` processes of this Redis server')
  return addJsonFlag(addPluginFlag(command))
}

export interface CriterionFlags {
  readonly criterion?: string
  readonly criterionOption?: Settings
}

export function addCriterionFlags(command: Command): Command {
  return command
    .option(
      '--criterion <name>',
      "how to choose among models: guarded, slope, jump, oracle, bic, aic, ebic, icl or a plugin's",
    )
    .option(
      '--criterion-option <name=value>',
      'an option of that criterion (repeatable)',
      settingsParser('--criterion-option'),
    )
}

export interface SelectorFlags extends RunFlags, CriterionFlags, OutFlags, ReportFlags {
  readonly option?: Settings
  readonly coefficients?: string
  readonly stability?: number
  readonly stabilityThreshold?: number
}

/** All the flags that `runSelector` reads, but for the table's. */
export function addSelectorFlags(command: Command): Command {
  addCriterionFlags(command)
    .option(
      '--option <name=value>',
      'an option of the method (repeatable)',
      settingsParser('--option'),
    )
    .option('--coefficients <file>', 'write the coefficients and their standard errors as CSV')
    .option(
      '--stability <n>',
      'refit on n subsamples and say how often each variable is selected',
      numberParser('--stability', { integer: true, min: 2, max: MOST_SUBSAMPLES }),
    )
    .option(
      '--stability-threshold <share>',
      'the frequency from which a variable counts as stable (default: 0.6)',
      numberParser('--stability-threshold', { above: 0.5, max: 1 }),
    )
  return addRunFlags(addReportFlag(addOutFlag(command)))
}
