// Stability selection around the lasso, against the same loop around glmnet, on one thread.
import { join } from 'node:path'
import { type Dataset, toDataset } from '@vs/core'
import { readTableFile } from '@vs/io/node'
import { lasso } from '@vs/lasso-path'
import { stability } from '@vs/stability'
import { dataFolder, printTable, race, speedUp, startPeer, timed } from '../harness'
import { simulateRegression } from './stability/regression'

const SUBSAMPLES = 100
const MOST_VARIABLES = 20
const SHOWN = 5

const simulate = (rows: number, predictors: number) =>
  simulateRegression({ rows, predictors, relevant: SHOWN, correlation: 0.3 }, 1)

const tables: Record<string, Dataset> = {
  '200 × 500': simulate(200, 500),
  '100 × 5000': simulate(100, 5000),
  '5000 × 100': simulate(5000, 100),
}
if (dataFolder) {
  const table = await readTableFile(join(dataFolder, 'riboflavin.csv'))
  tables.riboflavin = toDataset(table, { response: ['y'] })
}

const mostFrequent = (data: Dataset, shares: number[]) =>
  data.predictorNames
    .map((name, j) => ({ name, share: shares[j] }))
    .sort((a, b) => b.share - a.share)
    .slice(0, SHOWN)
    .map(({ name, share }) => `${name} ${share.toFixed(2)}`)
    .join(', ')

const selector = stability({
  selector: lasso({ rule: 'last', maxVariables: MOST_VARIABLES }),
  subsamples: SUBSAMPLES,
})
const r = await startPeer('stability.R')
const rows = []
for (const [name, data] of Object.entries(tables)) {
  await r?.load({ x: data.predictors, y: data.responses[0].values })
  const { ours, glmnet } = await race(
    {
      ours: timed(() => selector.select(data)),
      glmnet: r?.timed<number[]>('frequencies', { subsamples: SUBSAMPLES, most: MOST_VARIABLES }),
    },
    { repeats: 3 },
  )
  const shares = data.predictorNames.map((predictor) => ours.result.frequencies[predictor])
  rows.push({
    table: name,
    'ours (s)': ours.wall,
    'glmnet (s)': glmnet?.wall,
    lead: speedUp(ours, glmnet),
    'lead in CPU time': speedUp(ours, glmnet, 'cpu'),
    'our most frequent': mostFrequent(data, shares),
    "glmnet's": glmnet && mostFrequent(data, glmnet.result),
  })
}
r?.close()
printTable(`${SUBSAMPLES} half-samples, at most ${MOST_VARIABLES} variables a fit`, rows)
