// How often the lasso's Selector is exactly right with its defaults. Argument: the runs (100).
import { range } from '@vs/core/numeric'
import { lasso } from '@vs/lasso-path'
import { printTable } from '../harness'
import { type Draw, regression, UNTIDY } from './lasso/designs'

const runs = Number(process.argv[2] ?? 100)

/** The family, the rows, the columns, how many are relevant, their effect, and neighbours' correlation. */
const DESIGNS: Parameters<typeof regression>[] = [
  ['gaussian', 200, 50, 8, 1, 0.8],
  ['gaussian', 100, 1000, 5, 1, 0],
  ['gaussian', 150, 1000, 8, 1, 0.8],
  ['gaussian', 100, 500, 12, 1.5, 0.3],
  ['gaussian', 500, 100, 40, 0.4, 0.3],
  ['gaussian', 100, 500, 0, 0, 0.5],
  ['binomial', 500, 100, 5, 1, 0.5],
  ['binomial', 300, 1000, 3, 1.5, 0],
  ['binomial', 100, 500, 0, 0, 0],
  ['poisson', 300, 100, 5, 0.4, 0.5],
  ['poisson', 200, 200, 0, 0, 0],
  ['cox', 300, 100, 5, 0.7, 0.5],
  ['cox', 100, 200, 0, 0, 0],
  ['multinomial', 400, 50, 3, 1, 0],
]

async function score(draw: (seed: number) => Draw, options = {}) {
  let [right, extra, missed] = [0, 0, 0]
  for (const seed of range(runs)) {
    const { data, truth } = draw(10_000 + seed)
    const { selected } = await lasso(options).select(data)
    const found = truth.filter((name) => selected.includes(name)).length
    right += Number(found === truth.length && found === selected.length)
    extra += selected.length - found
    missed += truth.length - found
  }
  return `${right}; ${(extra / runs).toFixed(2)}; ${(missed / runs).toFixed(2)}`
}

const title = `Runs exactly right, of ${runs}; mean false predictors; mean missed`
const tidy = []
for (const design of DESIGNS) {
  const [family, rows, columns, relevant, effect, correlation] = design
  const draw = regression(...design)
  const plain = family === 'gaussian' ? await score(draw, { prune: false }) : undefined
  const shape = { family, 'n × p': `${rows} × ${columns}`, relevant, effect, correlation }
  tidy.push({ ...shape, default: await score(draw), 'path only': plain })
}
printTable(title, tidy)

const untidy = []
for (const { name, draw } of UNTIDY) untidy.push({ table: name, default: await score(draw) })
printTable(title, untidy)
