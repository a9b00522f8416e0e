// Reading CSV files of several shapes, against R's read.csv and data.table's fread.
import { closeSync, openSync, rmSync, statSync, writeSync } from 'node:fs'
import { createRandom, toDataset } from '@vs/core'
import { readTableFile } from '@vs/io/node'
import { memoryProbe, printTable, race, scratchFile, speedUp, startPeer, timed } from '../harness'

interface Shape {
  readonly rows: number
  readonly columns: number
  /** Without it, every digit of a double is written. */
  readonly decimals?: number
  /** Adds a quoted identifier, a time, and one of these labels. */
  readonly labels?: readonly string[]
  /** read.csv on every shape would take most of the suite's time. */
  readonly withBaseR?: boolean
}

const SHAPES: Record<string, Shape> = {
  small: { rows: 1000, columns: 20, decimals: 4, withBaseR: true },
  '100 MB': { rows: 550_000, columns: 20, decimals: 6, withBaseR: true },
  '100 MB with text': { rows: 500_000, columns: 17, decimals: 6, labels: ['Bern', 'Genève'] },
  // One letter outside Latin-1 makes the engine hold the whole text in two bytes a character.
  '100 MB with Polish text': { rows: 500_000, columns: 17, decimals: 6, labels: ['Bern', 'Łódź'] },
  tall: { rows: 1_000_000, columns: 20, decimals: 4 },
  'tall, every digit': { rows: 1_000_000, columns: 20 },
  wide: { rows: 500, columns: 20_000, decimals: 6 },
}

function writeShape({ rows, columns, decimals, labels }: Shape): string {
  const random = createRandom(rows)
  const cell = () => {
    const value = 6 * random.uniform() - 3
    return decimals === undefined ? String(value) : value.toFixed(decimals)
  }
  const names = Array.from({ length: columns }, (_, j) => (j === 0 ? 'y' : `x${j}`))
  const path = scratchFile('input.csv')
  const file = openSync(path, 'w')
  writeSync(file, `${labels ? 'id,time,city,' : ''}${names.join()}\n`)
  for (let row = 0; row < rows; row++) {
    const words = labels ? `"P${row}",${new Date(row * 6e4).toISOString()},${labels[row % 2]},` : ''
    writeSync(file, `${words}${names.map(cell).join()}\n`)
  }
  closeSync(file)
  return path
}

async function sumOfResponse(path: string): Promise<number> {
  const { responses } = toDataset(await readTableFile(path), { response: 'y' })
  return responses[0].values.reduce((sum, value) => sum + value, 0)
}

const peakOf = await memoryProbe(sumOfResponse)
const r = await startPeer('input.R')
const hasFread = (await r?.timed<boolean>('has_fread')())?.result

const results = []
for (const [name, shape] of Object.entries(SHAPES)) {
  const path = writeShape(shape)
  const megabytes = statSync(path).size / 2 ** 20
  const { ours, base, fread } = await race(
    {
      ours: timed(() => sumOfResponse(path)),
      base: shape.withBaseR ? r?.timed<number>('base', { path }) : undefined,
      fread: hasFread ? r?.timed<number>('fread', { path }) : undefined,
    },
    megabytes < 1 ? {} : { repeats: 1, warmUps: 0 },
  )
  const peak = await peakOf(path)
  const peer = fread ?? base
  results.push({
    table: `${name}: ${shape.rows} × ${shape.columns}`,
    'file (MB)': megabytes,
    'ours (s)': ours.wall,
    'ours (CPU s)': ours.cpu,
    'read.csv (s)': base?.wall,
    'fread (s)': fread?.wall,
    'lead on read.csv in CPU time': speedUp(ours, base, 'cpu'),
    'lead on fread in CPU time': speedUp(ours, fread, 'cpu'),
    'difference in the sum of y': peer && Math.abs(peer.result - ours.result),
    'peak (MB)': peak,
    'peak / file': megabytes > 1 ? peak / megabytes : undefined,
  })
  rmSync(path)
}
r?.close()
printTable('Reading a CSV file', results)
