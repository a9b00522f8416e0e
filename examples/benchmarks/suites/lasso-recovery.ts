// How often the lasso Selector finds exactly the true predictors, beside cv.glmnet's usual choice.
import { createRandom, fromXY } from '@vs/core'
import { lasso } from '@vs/lasso-path'
import { printTable, startPeer } from '../harness'

const SEEDS = 40
/** Neighbouring columns have the given correlation, and the noise has a deviation of 1. */
const DESIGNS = [
  { rows: 200, columns: 50, relevant: 5, effect: 0.5, correlation: 0 },
  { rows: 200, columns: 50, relevant: 8, effect: 1, correlation: 0.8 },
  { rows: 100, columns: 1000, relevant: 5, effect: 1, correlation: 0 },
  { rows: 150, columns: 1000, relevant: 8, effect: 1, correlation: 0.8 },
  { rows: 100, columns: 500, relevant: 12, effect: 1.5, correlation: 0.3 },
  { rows: 500, columns: 100, relevant: 40, effect: 0.4, correlation: 0.3 },
  { rows: 40, columns: 200, relevant: 3, effect: 1.5, correlation: 0 },
  { rows: 100, columns: 500, relevant: 0, effect: 0, correlation: 0.5 },
]

function simulate(
  { rows, columns, relevant, effect, correlation }: (typeof DESIGNS)[number],
  seed: number,
) {
  const random = createRandom(seed, 'lasso-recovery', rows, columns)
  let last = new Float64Array(rows).map(random.normal)
  const x = Array.from({ length: columns }, () => {
    last = last.map(
      (value) => correlation * value + Math.sqrt(1 - correlation ** 2) * random.normal(),
    )
    return last
  })
  const truth = random.sample(columns, relevant)
  const y = last.map((_, i) =>
    truth.reduce((sum, j, k) => sum + (-1) ** k * effect * x[j][i], random.normal()),
  )
  return { data: fromXY(Object.fromEntries(x.map((values, j) => [j, values])), y), truth }
}

const r = await startPeer('lasso.R')
const table = []
for (const design of DESIGNS) {
  const tallies = new Map<string, { exact: number; extra: number; missed: number }>()
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { data, truth } = simulate(design, seed)
    await r?.load({ x: data.predictors, y: data.responses[0].values })
    const answers = {
      default: (await lasso().select(data)).selected.map(Number),
      'without pruning': (await lasso({ prune: false }).select(data)).selected.map(Number),
      'cv.glmnet, 1se': (await r?.timed<number[]>('cross_validated', { seed })())?.result,
    }
    for (const [name, selected] of Object.entries(answers)) {
      if (!selected) continue
      const found = selected.filter((j) => truth.includes(j)).length
      const { exact = 0, extra = 0, missed = 0 } = tallies.get(name) ?? {}
      tallies.set(name, {
        exact: exact + Number(found === truth.length && found === selected.length),
        extra: extra + selected.length - found,
        missed: missed + truth.length - found,
      })
    }
  }
  const cells = [...tallies].map(([name, { exact, extra, missed }]) => [
    name,
    `${exact}; ${(extra / SEEDS).toFixed(1)}; ${(missed / SEEDS).toFixed(1)}`,
  ])
  table.push({ ...design, ...Object.fromEntries(cells) })
}
printTable(`Lasso selection: exact of ${SEEDS}; mean false; mean missed`, table)
r?.close()
