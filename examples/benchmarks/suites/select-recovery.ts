// How often `blocks` finds exactly the relevant columns, and how often it finds any in noise.
// An argument multiplies the runs.
import { assembleDataset, type Column, createRandom, toDataset } from '@vs/core'
import { takeColumnRows } from '@vs/core/columns'
import { readTableFile } from '@vs/io/node'
import {
  disguise,
  scoreSelection,
  simulateTable,
  summarizeRecovery,
  tableScenarios,
} from '@vs/scenarios'
import { blocks } from '@vs/threshold-selectors'
import { dataFolder, printTable } from '../harness'

const FIRST_SEED = 370_001
const DECOYS = 100
const TIMES = Number(process.argv[2] ?? 1)
const DECOY_RUNS = 10 * TIMES

const names = Object.keys(tableScenarios)
const between = (first: string, last: string) =>
  names.slice(names.indexOf(first), names.indexOf(last) + 1)

const STUDIES = [
  { title: 'Main scenarios', scenarios: between('friedman-100', 'additive-ar') },
  { title: 'Further scenarios', scenarios: between('unequal-variance', 'twins') },
  { title: 'Noise', scenarios: between('noise-gaussian', 'scale-only') },
  { title: 'Rough effects', scenarios: between('steps', 'maximum-ar') },
  { title: 'Other kinds of column and response', scenarios: between('text', 'many') },
  { title: 'Awkward noise', scenarios: between('noise-unbalanced-30', 'noise-blurred-walks') },
  { title: 'Awkward effects', scenarios: between('sparse-spend', 'pooled-levels') },
]

const REAL_TABLES = {
  concrete: 'compressive_strength',
  ozone: 'ozone',
  hitters: 'Salary',
  diabetes: 'progression',
}

const seeds = (count: number) => Array.from({ length: count }, (_, run) => FIRST_SEED + run)
const percent = (share: number) => (100 * share).toFixed(1)

async function recovery(scenario: string, runs: number) {
  const outcomes = []
  for (const seed of seeds(runs)) {
    const { data, truth } = simulateTable(scenario, seed)
    const { selected } = await blocks().select(data.event ? data : disguise(data, seed))
    outcomes.push(scoreSelection(selected, new Set(truth.selected)))
  }
  const { errorRate, errorInterval, missRate, falseRate } = summarizeRecovery(outcomes)
  return {
    scenario,
    'exact (%)': percent(1 - errorRate),
    '95% interval': `${percent(1 - errorInterval[1])} to ${percent(1 - errorInterval[0])}`,
    'a miss (%)': percent(missRate),
    'a false column (%)': percent(falseRate),
  }
}

/** A decoy is a real column with its rows shuffled. */
async function decoyStudy(file: string, response: string) {
  const data = toDataset(await readTableFile(`${dataFolder}/${file}.csv`), { response })
  const found = new Map(data.predictorNames.map((name) => [name, 0]))
  let alarms = 0
  for (const seed of seeds(DECOY_RUNS)) {
    const random = createRandom(seed, file)
    const decoys = Array.from({ length: DECOYS }, (_, k): Column => {
      const column = data.predictors[k % data.predictors.length]
      const rows = random.sample(data.rowCount, data.rowCount)
      return { ...takeColumnRows(column, rows), name: `decoy${k}` }
    })
    const predictors = [...data.predictors, ...decoys]
    const { selected } = await blocks().select(assembleDataset({ ...data, predictors }))
    if (selected.some((name) => !found.has(name))) alarms++
    for (const [name, count] of found) found.set(name, count + Number(selected.includes(name)))
  }
  const drivers = [...found].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1])
  return {
    table: file,
    'runs with a decoy': alarms,
    'runs with each real column': drivers.map((entry) => entry.join(' ')).join(', '),
  }
}

if (dataFolder) {
  const rows = []
  for (const [file, response] of Object.entries(REAL_TABLES))
    rows.push(await decoyStudy(file, response))
  printTable(`Real tables with ${DECOYS} decoys: ${DECOY_RUNS} runs each`, rows)
}

for (const { title, scenarios } of STUDIES) {
  const runs = 5 * TIMES
  const rows = []
  for (const scenario of scenarios) rows.push(await recovery(scenario, runs))
  printTable(`${title}: ${runs} runs each, α = 0.05`, rows)
}
