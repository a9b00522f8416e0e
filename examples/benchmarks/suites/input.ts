// Reading files, against data.table's fread, and the commands on long ones. `input.ts huge` adds 2 GB.
import { execFileSync } from 'node:child_process'
import { readFileSync, statSync } from 'node:fs'
import { readTableFile } from '@vs/io/node'
import {
  memoryProbe,
  printTable,
  type Runner,
  race,
  scratchFile,
  startPeer,
  timed,
  VS_BIN,
} from '../harness'
import { type Shape, writeShape, writeSparse } from './input/files'

const CITIES = ['Bern', 'Łódź', 'Genève', '"New York"', 'Oslo']
const cityAt = (seed: number) => (row: number) =>
  CITIES[Math.abs(Math.round(1e4 * Math.sin(seed * row))) % 5]

const SHAPES: Record<string, Shape> = {
  small: { rows: 1000, columns: 20, decimals: 4 },
  numbers: { rows: 275_000, columns: 20, decimals: 6 },
  'every digit': { rows: 135_000, columns: 20 },
  wide: { rows: 270, columns: 20_000, decimals: 6 },
  'ten text columns': {
    rows: 380_000,
    columns: 10,
    decimals: 3,
    words: Object.fromEntries(Array.from({ length: 10 }, (_, j) => [`city${j}`, cityAt(j + 1)])),
  },
  'identifier, time, text': {
    rows: 255_000,
    columns: 17,
    decimals: 6,
    words: {
      id: (row) => `"P${row}"`,
      time: (row) => new Date(row * 6e4).toISOString(),
      city: cityAt(1),
    },
  },
}

async function sumOfResponse(path: string): Promise<number> {
  const { columns } = await readTableFile(path)
  return columns.find(({ name }) => name === 'y')?.values.reduce((sum, value) => sum + value) ?? 0
}

/** The built command, with its output thrown away. Gives its peak in MB. */
const plainCommand =
  (...args: string[]): Runner<number> =>
  async () => {
    const [usage, start] = [scratchFile('usage.json'), performance.now()]
    const nodeArgs = ['--require', './examples/benchmarks/harness/usage.cjs', VS_BIN]
    const env = { ...process.env, VS_BENCH_USAGE: usage }
    execFileSync(process.execPath, [...nodeArgs, ...args], { env, stdio: 'ignore' })
    const { cpu, peakMegabytes } = JSON.parse(readFileSync(usage, 'utf8'))
    return { wall: (performance.now() - start) / 1e3, cpu, result: peakMegabytes }
  }

const megabytesOf = (path: string) => statSync(path).size / 1e6
const peakOf = await memoryProbe(sumOfResponse)

const r = await startPeer('input.R')
const hasFread = (await r?.timed<boolean>('has_fread')())?.result
const readings = []
for (const [name, shape] of [
  ...Object.entries(SHAPES),
  ['svmlight, 20 million entries'] as const,
]) {
  const path = shape ? writeShape(shape) : writeSparse(200_000, 1_000_000, 100)
  const { ours, fread } = await race(
    {
      ours: timed(() => sumOfResponse(path)),
      fread: hasFread && shape ? r?.timed<number>('fread', { path }) : undefined,
    },
    shape ? {} : { repeats: 1, warmUps: 0 },
  )
  readings.push({
    table: name,
    'file (MB)': megabytesOf(path),
    'ours (CPU s)': ours.cpu,
    'fread (CPU s)': fread?.cpu,
    ratio: fread && ours.cpu / fread.cpu,
    'difference in the sum of y': fread && Math.abs(fread.result - ours.result),
    'peak (MB)': await peakOf(path),
  })
}
r?.close()
printTable('Reading a file', readings)

const [model, predictions] = [scratchFile('model.json'), scratchFile('predictions.csv')]
const runs: Record<string, string | number>[] = []
async function runCommands(shape: Shape, repeats: number, commands: Record<string, string[]>) {
  const path = writeShape(shape)
  const runners = Object.entries(commands).map(([name, args]) => [
    name,
    plainCommand(...args, path),
  ])
  const timings = await race<Record<string, Runner<number>>>(Object.fromEntries(runners), {
    repeats,
    warmUps: 0,
  })
  for (const [command, { wall, cpu, result }] of Object.entries(timings)) {
    const table = `${shape.rows} × ${shape.columns}`
    runs.push({
      command,
      table,
      'file (MB)': megabytesOf(path),
      'wall (s)': wall,
      'CPU (s)': cpu,
      'peak (MB)': result,
    })
  }
}

const roles = ['--response', 'y', '--workers', '1']
const predict = {
  'predict --out': ['predict', '--out', predictions, model],
  'predict --json': ['predict', '--json', model],
}
await runCommands({ rows: 440_000, columns: 21, decimals: 6 }, 3, {
  lasso: ['lasso', ...roles, '--out', model],
  predict: ['predict', model],
  ...predict,
})
await runCommands({ rows: 1_760_000, columns: 21, decimals: 6 }, 1, predict)
if (process.argv[2] === 'huge') {
  await runCommands({ rows: 1_100_000, columns: 200, decimals: 6 }, 1, {
    lasso: ['lasso', ...roles],
    'cluster, 4 predictors': ['cluster', ...roles, '--predictors', 'x1,x2,x3,x4'],
  })
}
printTable('Long files through the command', runs)
