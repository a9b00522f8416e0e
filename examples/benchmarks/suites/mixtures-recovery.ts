// How often the default finds K and the support, on tables with shuffled and rescaled columns.
// RUNS sets the number of tables of each scenario.
import { type Dataset, takeRows } from '@vs/core'
import { klDivergence, lassoAuto, lassoMle, lassoRank, type Mixture, predict } from '@vs/mixreg-em'
import {
  adjustedRandIndex,
  disguise,
  type MixtureDesign,
  mixtureScenarios,
  sameNames,
  sameSupport,
  simulateMixture,
} from '@vs/scenarios'
import { median, printTable, timed } from '../harness'

const SEEDS = Array.from({ length: Number(process.env.RUNS ?? 10) }, (_, run) => 10_000 + run)
const NEW_ROWS = 200

const mean = (values: readonly (number | boolean)[]) =>
  values.reduce<number>((total, value) => total + Number(value), 0) / values.length
const percent = (values: readonly (number | boolean)[]) => 100 * mean(values)

async function overSeeds<Result>(run: (seed: number) => Promise<Result>): Promise<Result[]> {
  const results = []
  for (const seed of SEEDS) results.push(await run(seed))
  return results
}

function coverage(model: Mixture, fresh: Dataset): number {
  const { lower, upper } = predict(model, fresh).intervals
  const inside = fresh.responses.flatMap(({ name, values }) =>
    Array.from(values, (y, row) => y >= (lower[name][row] ?? y) && y <= (upper[name][row] ?? y)),
  )
  return mean(inside)
}

async function recovery(design: MixtureDesign, seed: number) {
  const { data, truth } = simulateMixture({ ...design, rows: design.rows + NEW_ROWS }, seed)
  const whole = disguise(data, seed)
  const rows = [...truth.labels.keys()]
  const { model, groups } = await lassoAuto().select(takeRows(whole, rows.slice(0, design.rows)))
  const agreement = (labels: readonly (number | null)[]) =>
    adjustedRandIndex(labels.slice(0, design.rows), truth.labels)
  const hasK = model.components.length === truth.clusters
  return {
    hasK,
    isExact: hasK && sameSupport(model.support, truth.support),
    ari: agreement(groups?.labels ?? []),
    bestAri: agreement(truth.bestLabels),
    covered: coverage(model, takeRows(whole, rows.slice(design.rows))),
  }
}

const recoveryRows = []
for (const [scenario, design] of Object.entries<MixtureDesign>(mixtureScenarios)) {
  if (scenario === 'low-rank') continue
  const runs = await overSeeds((seed) => recovery(design, seed))
  recoveryRows.push({
    scenario,
    'n × p × q': `${design.rows} × ${design.predictors} × ${design.responses}`,
    'K right (%)': percent(runs.map(({ hasK }) => hasK)),
    'K and support right (%)': percent(runs.map(({ isExact }) => isExact)),
    ARI: mean(runs.map(({ ari }) => ari)),
    "true parameters' ARI": mean(runs.map(({ bestAri }) => bestAri)),
    '90% intervals cover (%)': percent(runs.map(({ covered }) => covered)),
  })
}
printTable(`Recovery by default, ${SEEDS.length} runs each`, recoveryRows)

const rankRows = []
for (const [procedure, selector] of Object.entries({ mle: lassoMle(), rank: lassoRank() })) {
  const runs = await overSeeds(async (seed) => {
    const { data, truth } = simulateMixture('low-rank', seed)
    const { cpu, result } = await timed(() => selector.select(data))()
    const { components } = result.model
    const isFound = components.length === 2 && sameNames(result.selected, truth.selected)
    const hasRanks = String(components.map(({ rank }) => rank).sort()) === '2,3'
    return { cpu, isFound, hasRanks, risk: klDivergence(truth.mixture, result.model, data).value }
  })
  rankRows.push({
    procedure,
    'K and predictors right (%)': percent(runs.map(({ isFound }) => isFound)),
    'both ranks too (%)':
      procedure === 'rank' ? percent(runs.map((run) => run.isFound && run.hasRanks)) : undefined,
    'median KL': median(runs.map(({ risk }) => risk)),
    'median CPU (s)': median(runs.map(({ cpu }) => cpu)),
  })
}
printTable('The low-rank scenario', rankRows)
