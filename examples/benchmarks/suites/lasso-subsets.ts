// Best-subset selection beside abess, each with its defaults. Arguments: the runs (10), and --cpu.
import { datasetOf } from '@vs/core'
import { range } from '@vs/core/numeric'
import { formatNumber } from '@vs/core/text'
import { lasso } from '@vs/lasso-path'
import { median, printTable, startPeer, type Timing, timed } from '../harness'
import { regression } from './lasso/designs'

const DESIGNS: Parameters<typeof regression>[] = [
  ['gaussian', 200, 50, 8, 1, 0.8],
  ['gaussian', 150, 1000, 8, 1, 0.8],
  ['gaussian', 100, 500, 12, 1.5, 0.3],
  ['gaussian', 500, 5000, 10, 0.5, 0.5],
  ['gaussian', 2000, 200, 20, 0.2, 0.7],
  ['binomial', 500, 100, 5, 1, 0.5],
  ['binomial', 300, 1000, 3, 1.5, 0],
  ['poisson', 300, 100, 5, 0.4, 0.5],
  ['cox', 300, 100, 5, 0.7, 0.5],
]
const runs = Number(process.argv.slice(2).find(Number) ?? 10)
const clock = process.argv.includes('--cpu') ? 'cpu' : 'wall'
const python = await startPeer('lasso-subsets.py')

const rows = []
for (const design of DESIGNS) {
  const [family, n, p, size, , correlation] = design
  const laps: Record<string, { seconds: number; isRight: boolean }[]> = {}
  for (const seed of range(runs)) {
    const { data: input, truth } = regression(...design)(seed)
    const data = datasetOf(input)
    const y = data.responses[0].values
    await python?.load({ x: data.predictors, y, event: data.event?.values ?? y })
    const ours = (subsetSize?: number) =>
      timed(async () => (await lasso({ family, subsetSize }).select(data)).selected)
    const contenders = {
      ours: ours(),
      abess: python?.timed<string[]>('best_subset', { family }),
      'ours, told the size': ours(size),
      'abess, told the size': python?.timed<string[]>('best_subset', { family, size }),
    }
    for (const [name, run] of Object.entries(contenders)) {
      const timing: Timing<readonly string[]> | undefined = await run?.()
      if (!timing) continue
      const isRight = timing.result.toSorted().join() === truth.toSorted().join()
      laps[name] = [...(laps[name] ?? []), { seconds: timing[clock], isRight }]
    }
  }
  const cells = Object.entries(laps).map(([name, each]) => [
    name,
    `${each.filter(({ isRight }) => isRight).length}; ${formatNumber(1000 * median(each.map(({ seconds }) => seconds)), 2)}`,
  ])
  rows.push({
    family,
    'n × p': `${n} × ${p}`,
    relevant: size,
    correlation,
    ...Object.fromEntries(cells),
  })
}
printTable(`Runs exactly right, of ${runs}; median milliseconds (${clock} time)`, rows)
python?.close()
