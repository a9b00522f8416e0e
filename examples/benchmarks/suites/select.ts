// `blocks` beside earth, its growth with the size of the table, and the speed of its pair scan.
// The argument "long" adds the largest tables.
import type { Progress } from '@vs/core'
import { crossProduct, fixedProduct, fixedVector, Workspace } from '@vs/kernels'
import { scoreSelection, simulateTable, type TableScenario, tableScenarios } from '@vs/scenarios'
import { blocks } from '@vs/threshold-selectors'
import {
  command,
  memoryProbe,
  printTable,
  race,
  speedUp,
  startPeer,
  timed,
  writeCsv,
} from '../harness'

type Shape = [scenario: TableScenario, rows: number, predictors: number]

const SEED = 39_001
const once = { repeats: 1, warmUps: 0 }

const draw = (...[scenario, rows, predictors]: Shape) =>
  simulateTable({ ...tableScenarios[scenario], rows, predictors }, SEED)
const titleOf = ([scenario, rows, predictors]: Shape) =>
  `${scenario.replace(/-\d+$/, '')}, ${rows} × ${predictors}`

function errorsOf(selected: readonly string[], truth: readonly string[]): string {
  const { missed, spurious } = scoreSelection(selected, new Set(truth))
  return `${missed} / ${spurious}`
}

const peakOf = await memoryProbe((...shape: Shape) => blocks().select(draw(...shape).data))

async function besideEarth(shapes: Shape[]) {
  const r = await startPeer('select.R')
  const rows = []
  for (const shape of shapes) {
    const { data, truth } = draw(...shape)
    await r?.load({ x: data.predictors, y: data.responses[0].values })
    const file = writeCsv('select.csv', data)
    const { ours, earth, vs } = await race(
      {
        ours: timed(() => blocks().select(data)),
        earth: r?.timed<number[]>('mars'),
        vs: command<{ seconds: number }>('select', file, '--response', 'y', '--workers', 1),
      },
      { repeats: 3 },
    )
    const theirs = earth?.result.map((column) => data.predictorNames[column - 1])
    rows.push({
      table: titleOf(shape),
      'blocks (s)': ours.wall,
      'earth (s)': earth?.wall,
      lead: speedUp(ours, earth),
      'vs select, computing (s)': vs.result.json.seconds,
      'lead on a first call': earth && earth.wall / vs.result.json.seconds,
      'vs select, in all (s)': vs.wall,
      'blocks missed / false': errorsOf(ours.result.selected, truth.selected),
      'earth missed / false': theirs && errorsOf(theirs, truth.selected),
      'vs select (MB)': vs.result.peakMegabytes,
    })
  }
  r?.close()
  printTable('vs select beside earth (degree 2), one thread', rows)
}

async function growth(shapes: Shape[]) {
  const rows = []
  for (const shape of shapes) {
    const { data, truth } = draw(...shape)
    const { ours } = await race({ ours: timed(() => blocks().select(data)) }, once)
    rows.push({
      table: titleOf(shape),
      'blocks (s)': ours.wall,
      MB: await peakOf(...shape),
      'missed / false': errorsOf(ours.result.selected, truth.selected),
    })
  }
  printTable('Growth with the rows and the columns', rows)
}

/** Billions of operations a second in each matrix kernel, on a product of side 1000. */
async function kernelSpeeds() {
  const side = 1000
  const space = new Workspace(4 * side * side)
  const [a, out] = [space.matrix(side, side), space.matrix(side, side)]
  const fixed = Array.from({ length: side }, () => fixedVector(space, side).fill(1))
  a.values.fill(1)
  const { doubles, shorts } = await race({
    doubles: timed(() => crossProduct(space, a, a, out)),
    shorts: timed(() => space.scoped(() => fixedProduct(space, fixed, fixed))),
  })
  return [doubles, shorts].map(({ wall }) => (2 * side ** 3) / wall / 1e9)
}

async function pairScan(shape: Shape) {
  const [, rows, columns] = shape
  const { data } = draw(...shape)
  const marks: { stage: string; time: number }[] = []
  const onProgress = ({ stage }: Progress) => marks.push({ stage, time: performance.now() / 1e3 })
  const { ours } = await race({ ours: timed(() => blocks().select(data, { onProgress })) }, once)
  const times = marks.filter(({ stage }) => stage === 'Scanning all pairs').map(({ time }) => time)
  const seconds = times[times.length - 1] - times[0]
  // Each pair has 2 × 2 products, and each product takes a multiplication and an addition a row.
  const speed = (4 * rows * columns * (columns - 1)) / seconds / 1e9
  const [doubles, shorts] = await kernelSpeeds()
  printTable('The pair scan', [
    {
      table: titleOf(shape),
      'in all (s)': ours.wall,
      'scan (s)': seconds,
      'scan (Gop/s)': speed,
      '% of the 16-bit kernel that it uses': (100 * speed) / shorts,
      '% of the 64-bit kernel': (100 * speed) / doubles,
      MB: await peakOf(...shape),
    },
  ])
}

await besideEarth([
  ['friedman-100', 500, 100],
  ['friedman-1000', 500, 1000],
  ['interaction', 1000, 500],
  ['weak-60', 1000, 100],
])
await growth([
  ['friedman-100', 1000, 200],
  ['friedman-100', 10_000, 200],
  ['friedman-100', 1000, 2000],
])
if (process.argv[2] === 'long') {
  await growth([['friedman-100', 500_000, 20]])
  await pairScan(['noise-gaussian', 1000, 10_000])
}
