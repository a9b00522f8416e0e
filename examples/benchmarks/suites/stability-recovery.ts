// The false variables among the stable ones, against their bounds.
import { lasso } from '@vs/lasso-path'
import { falseSelectionBound, stability } from '@vs/stability'
import { printTable } from '../harness'
import { type Design, simulateRegression } from './stability/regression'

const RUNS = 60
const FIRST_SEED = 1001
const SUBSAMPLES = 50
const MOST_VARIABLES = 10
const THRESHOLDS = [0.6, 0.9]

const usual = { rows: 100, predictors: 200, relevant: 4, correlation: 0 }
const DESIGNS: Record<string, Design> = {
  noise: { ...usual, relevant: 0 },
  '4 of 200': usual,
  '4 of 200, all correlated 0.5': { ...usual, correlation: 0.5 },
  '4 of 200, neighbours correlated 0.9 (unequal chances)': {
    ...usual,
    correlation: 0.9,
    chained: true,
  },
  '2 of 1000': { ...usual, rows: 60, predictors: 1000, relevant: 2 },
}

const selector = stability({
  selector: lasso({ rule: 'last', maxVariables: MOST_VARIABLES }),
  subsamples: SUBSAMPLES,
})
const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length

const rows = []
for (const [name, design] of Object.entries(DESIGNS)) {
  const runs = []
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    const { frequencies, stability } = await selector.select(simulateRegression(design, seed), {
      seed,
    })
    runs.push({ shares: Object.values(frequencies), selected: stability.meanSelected })
  }
  const meanSelected = mean(runs.map(({ selected }) => selected))
  for (const threshold of THRESHOLDS) {
    const countStable = (shares: number[]) => shares.filter((share) => share >= threshold).length
    const bound = falseSelectionBound({
      ...design,
      meanSelected,
      threshold,
      subsamples: SUBSAMPLES,
    })
    rows.push({
      design: name,
      threshold,
      q: meanSelected,
      true: mean(runs.map(({ shares }) => countStable(shares.slice(0, design.relevant)))),
      false: mean(runs.map(({ shares }) => countStable(shares.slice(design.relevant)))),
      'general bound': bound.general,
      'unimodal bound': bound.unimodal ?? undefined,
    })
  }
}
printTable(`Stable variables around the lasso: means over ${RUNS} runs`, rows)
