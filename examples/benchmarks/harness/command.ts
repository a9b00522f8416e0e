import { execFile } from 'node:child_process'
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs'
import { promisify } from 'node:util'
import type { Dataset } from '@vs/core'
import { scratchFile } from './scratch'
import type { Runner } from './timing'

/** The built command, from the root of the repository. */
export const VS_BIN = 'packages/cli/dist/bin.js'

export interface CommandResult<Json> {
  readonly json: Json
  readonly peakMegabytes: number
}

/** A Runner for the built `vs` with `--json`. Start-up and reading the file are in its times. */
export function command<Json = Record<string, unknown>>(
  ...args: (string | number)[]
): Runner<CommandResult<Json>> {
  const usageFile = scratchFile('usage.json')
  const nodeArgs = ['--require', './examples/benchmarks/harness/usage.cjs', VS_BIN]
  return async () => {
    const start = performance.now()
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [...nodeArgs, ...args.map(String), '--json'],
      { env: { ...process.env, VS_BENCH_USAGE: usageFile }, maxBuffer: Infinity },
    )
    const wall = (performance.now() - start) / 1e3
    const { cpu, peakMegabytes } = JSON.parse(readFileSync(usageFile, 'utf8'))
    return { wall, cpu, result: { json: JSON.parse(stdout), peakMegabytes } }
  }
}

/** Saves a simulated Dataset as a scratch CSV file for the command, and gives its path. */
export function writeCsv(name: string, data: Dataset, digits = 8): string {
  const columns = [...data.responses, ...data.predictors]
  const path = scratchFile(name)
  const file = openSync(path, 'w')
  writeSync(file, `${columns.map((column) => column.name).join(',')}\n`)
  for (let row = 0; row < data.rowCount; row++) {
    const cells = columns.map(({ values, levels }) =>
      Number.isNaN(values[row]) ? '' : (levels?.[values[row]] ?? values[row].toPrecision(digits)),
    )
    writeSync(file, `${cells.join(',')}\n`)
  }
  closeSync(file)
  return path
}
