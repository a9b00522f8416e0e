// A logistic path of 100 lambdas on 20 million non-zeros. Argument: the skew of the columns (0).
import { lassoPath } from '@vs/lasso-path'
import { printTable, timed } from '../harness'
import { simulateSparse } from './lasso/sparse'

const skew = Number(process.argv.slice(2).find(Number) ?? 0)
const data = simulateSparse({ rows: 200_000, columns: 1_000_000, entries: 20_000_000, skew })
const { wall, cpu, result } = await timed(() => lassoPath(data, { family: 'binomial' }))()
const last = result.steps[result.steps.length - 1]
printTable('A logistic path on 200,000 × 1,000,000', [
  {
    'non-zeros': data.sparse?.values.length,
    lambdas: result.steps.length,
    'predictors at the last': last.variables,
    'worst gap': Math.max(...result.steps.map(({ gap }) => gap)),
    'wall (s)': wall,
    'CPU (s)': cpu,
    'peak memory, data included (MB)': process.resourceUsage().maxRSS / 1024,
  },
])
