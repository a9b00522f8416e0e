// How the path's time and memory grow with the table, and what `vs lasso` adds to them.
import { lassoPath } from '@vs/lasso-path'
import { command, memoryProbe, printTable, race, timed, writeCsv } from '../harness'
import { type Shape, simulate } from './lasso/problem'

const tolerance = 1e-4
const clock = process.argv.includes('--cpu') ? 'cpu' : 'wall'
const shapeOf = ([rows, columns]: number[]): Shape => ({ rows, columns, correlation: 0.5 })
const nameOf = ({ rows, columns }: Shape) => `${rows} × ${columns}`

const peakOf = await memoryProbe((shape: Shape, solve: boolean) => {
  const data = simulate(shape)
  if (solve) lassoPath(data, { tolerance })
})

async function measure(shape: Shape) {
  const data = simulate(shape)
  const { ours } = await race({ ours: timed(() => lassoPath(data, { tolerance })) }, { repeats: 3 })
  return {
    seconds: ours[clock],
    megabytes: (await peakOf(shape, true)) - (await peakOf(shape, false)),
  }
}

const growth = []
for (const sizes of [
  [10_000, 100, 100_000, 100],
  [200, 5000, 200, 50_000],
  [100, 10_000, 1000, 10_000],
  [10_000, 100, 10_000, 1000],
]) {
  const [from, to] = [shapeOf(sizes), shapeOf(sizes.slice(2))]
  const [small, large] = [await measure(from), await measure(to)]
  growth.push({
    from: nameOf(from),
    to: nameOf(to),
    'before (s)': small.seconds,
    'after (s)': large.seconds,
    'time ratio': large.seconds / small.seconds,
    'working memory before (MB)': small.megabytes,
    'after (MB)': large.megabytes,
    'X after (MB)': (8 * to.rows * to.columns) / 2 ** 20,
  })
}
printTable(`Lasso path with ten times the rows or columns (${clock} time)`, growth)

const cold = []
for (const sizes of [
  [1000, 100],
  [200, 10_000],
  [500, 2000],
  [50_000, 50],
]) {
  const shape = shapeOf(sizes)
  const data = simulate(shape)
  const flags = ['--response', 'y', '--tolerance', tolerance]
  const { library, vs } = await race(
    {
      library: timed(() => lassoPath(data, { tolerance })),
      vs: command<{ seconds: number }>('lasso', writeCsv('lasso.csv', data), ...flags),
    },
    { repeats: 3 },
  )
  cold.push({
    'n × p': nameOf(shape),
    'library, warm (s)': library[clock],
    'first call, as `vs lasso` reports it (s)': vs.result.json.seconds,
    'whole command (s)': vs[clock],
    'its peak (MB)': vs.result.peakMegabytes,
  })
}
printTable('Lasso path through the command, correlation 0.5', cold)
