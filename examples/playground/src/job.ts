import { DEFAULT_SEED, type Roles } from '@vs/core'
import { searchNames } from '@vs/core/columns'
import type { ReadOptions } from '@vs/io'

/** Fewer columns than this are clearer by name than by a wildcard. */
const FEWEST_ABBREVIATED = 5

/** A file and how to read it. */
export interface Source {
  readonly file: File
  readonly options: ReadOptions
}

/** Settings that most tables do without. */
export type Extras = Omit<Roles, 'response' | 'predictors' | 'ignore'> & {
  readonly family?: string
}

/** What to ask of a table. */
export interface Job {
  readonly command: 'cluster' | 'select' | 'lasso' | 'validate'
  readonly response: readonly string[]
  readonly listed: readonly string[]
  /** Whether the listed columns are left out, or are the only predictors. */
  readonly listedAs: 'ignore' | 'predictors'
  /** The wildcards by which columns were chosen. */
  readonly searches: readonly string[]
  readonly clusters: readonly [least: number, most: number]
  readonly alpha: number
  readonly seed: number
  readonly extras: Extras
}

export const DEFAULT_JOB: Job = {
  command: 'cluster',
  response: [],
  listed: [],
  listedAs: 'ignore',
  searches: [],
  clusters: [1, 5],
  alpha: 0.05,
  seed: DEFAULT_SEED,
  extras: {},
}

/** The same columns, with a wildcard wherever one stands for many of them and for no other. */
function abbreviate(chosen: readonly string[], names: readonly string[], job: Job): string[] {
  const wanted = new Set(chosen)
  const left = new Set(chosen)
  const stems = chosen.flatMap((name) => /^([^,*]+?)\d+$/.exec(name)?.[1].concat('*') ?? [])
  const wildcards = searchNames([...new Set([...job.searches, ...stems])], names).filter(
    ({ names: matched }) =>
      matched.length >= FEWEST_ABBREVIATED &&
      matched.every((name) => wanted.has(name)) &&
      matched.filter((name) => left.delete(name)).length > 0,
  )
  return [...wildcards.map(({ pattern }) => pattern), ...left]
}

/** The roles of a table's columns, as both the page and the printed command give them. */
export function rolesOf(job: Job, names: readonly string[]): Roles {
  const { family: _, ...others } = job.extras
  const listed = job.listed.length > 0 && { [job.listedAs]: abbreviate(job.listed, names, job) }
  return { response: abbreviate(job.response, names, job), ...listed, ...others }
}

/** The method's own options, each of which is also the command's flag of that name. */
export function optionsOf({ command, clusters, alpha, extras: { family } }: Job) {
  const options = {
    cluster: { clusters, family },
    select: { alpha, family },
    lasso: { rule: 'min', family },
    validate: {},
  }
  return options[command]
}

/** As one word of a POSIX shell. */
const quote = (text: string) =>
  /^[\w.,/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`

const flagOf = (name: string) =>
  `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`

/** The command that gives the same answer. */
export function commandLine({ file, options }: Source, job: Job, roles: Roles): string {
  const flags = Object.entries({ ...roles, ...options, ...optionsOf(job), seed: job.seed })
    .map(([name, value]) => [name, name === 'clusters' ? job.clusters.join('..') : value])
    .filter(([, value]) => String(value ?? '') !== '')
    .map(([name, value]) => `${flagOf(String(name))} ${quote(String(value))}`)
  return ['vs', job.command, quote(file.name), ...flags, '--report report.html'].join(' ')
}
