import { DEFAULT_SEED } from '@vs/core'
import type { ReadOptions } from '@vs/io'

/** A file and how to read it. */
export interface Source {
  readonly file: File
  readonly options: ReadOptions
}

/** What to ask of a table. Each field is the flag of that name of the `vs` command. */
export interface Job {
  readonly command: 'cluster' | 'select'
  readonly response: readonly string[]
  readonly ignore: readonly string[]
  readonly clusters: readonly [least: number, most: number]
  readonly alpha: number
  readonly seed: number
}

export const DEFAULT_JOB: Job = {
  command: 'cluster',
  response: [],
  ignore: [],
  clusters: [1, 5],
  alpha: 0.05,
  seed: DEFAULT_SEED,
}

/** As one word of a POSIX shell. */
const quote = (text: string) =>
  /^[\w.,/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`

/** The command that gives the same answer. */
export function commandLine({ file, options }: Source, job: Job): string {
  const { command, response, ignore, clusters, alpha, seed } = job
  const own = command === 'cluster' ? { clusters: clusters.join('..') } : { alpha }
  const flags = Object.entries({ response, ignore, ...options, ...own, seed })
    .filter(([, value]) => String(value ?? '') !== '')
    .map(([name, value]) => `--${name} ${quote(String(value))}`)
  return ['vs', command, quote(file.name), ...flags, '--report report.html'].join(' ')
}
