// The command on one thread and by default: long runs should gain, and small ones lose nothing.
// With the argument `long`, it adds runs of ten seconds and more.
import { isDeepStrictEqual } from 'node:util'
import { simulateMixture, simulateTable, tableScenarios } from '@vs/scenarios'
import { command, printTable, race, speedUp, writeCsv } from '../harness'

const SEED = 20
/** One fit whose time is nearly all in the scan of pairs. */
const WIDE = { ...tableScenarios['friedman-1000'], rows: 1000, predictors: 10_000 }

/** The command, the scenario that it reads, and its flags. */
type Run = [command: 'select' | 'cluster' | 'validate', scenario: string, ...flags: string[]]

const SMALL: Run[] = [
  ['select', 'friedman-100'],
  ['cluster', 'small'],
]

const MEDIUM: Run[] = [
  ['cluster', 'small', '--stability', '40'],
  ['select', 'friedman-100', '--stability', '100'],
  ['validate', 'friedman-100'],
]

const LONG: Run[] = [
  ['select', 'wide'],
  ['select', 'friedman-100', '--stability', '250'],
  ['cluster', 'tall', '--stability', '60'],
]

async function compare([name, scenario, ...flags]: Run, repeats: number) {
  const { data } =
    name !== 'cluster'
      ? simulateTable(scenario === 'wide' ? WIDE : scenario, SEED)
      : simulateMixture(scenario, SEED)
  const args = [name, writeCsv(`${scenario}.csv`, data), '--response', data.responseNames.join()]
  const { one, many } = await race(
    { one: command(...args, ...flags, '--workers', 1), many: command(...args, ...flags) },
    { repeats, warmUps: 0 },
  )
  const [first, second] = [one, many].map(({ result }) => ({ ...result.json, seconds: 0 }))
  return {
    run: [name, scenario, ...flags].join(' '),
    '--workers 1 (s)': one.wall,
    'default (s)': many.wall,
    gain: speedUp(many, one),
    // V8 optimises and collects on other cores, which a second thread then cannot have.
    'cores, one': one.cpu / one.wall,
    'cores, default': many.cpu / many.wall,
    'CPU ratio': many.cpu / one.cpu,
    'MB, one': one.result.peakMegabytes,
    'MB, default': many.result.peakMegabytes,
    'same result': isDeepStrictEqual(first, second) ? 'yes' : 'NO',
  }
}

async function printRuns(title: string, runs: readonly Run[], repeats: number): Promise<void> {
  const rows = []
  for (const run of runs) rows.push(await compare(run, repeats))
  printTable(title, rows)
}

await printRuns('Small jobs, whole command', SMALL, 5)
await printRuns('Runs of a few seconds, whole command', MEDIUM, 3)
if (process.argv.includes('long')) await printRuns('Long runs, whole command', LONG, 3)
