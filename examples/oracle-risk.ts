// Theorem 4.1 says that the chosen model's risk is within a constant of the best in the collection.
// This measures that constant: the chosen model's KL divergence from the truth over the least of any.
// Usage: tsx oracle-risk.ts [runs] [scenario …]
import { klDivergence, mixtureCollection } from '@vs/mixreg-em'
import { simulateMixture } from '@vs/scenarios'
import { criteria } from '@vs/slope-heuristic'
import { median, printTable } from './benchmarks/harness'

const FIRST_SEED = 20_000
/** A rough pass finds the models that could be best; a fine one then compares those. */
const [ROUGH_DRAWS, FINE_DRAWS, CONTENDERS] = [2000, 20_000, 8]

async function riskRatios(scenario: string, procedure: 'mle' | 'rank', seed: number) {
  const { data, truth } = simulateMixture(scenario, seed)
  const { models, candidates, sample } = await mixtureCollection(data, { procedure })
  const risk = (index: number, draws: number) =>
    klDivergence(truth.mixture, models[index], data, { draws }).value
  const chosen = Object.values(criteria).map((criterion) => {
    const { id } = criterion().choose(candidates, sample)
    return candidates.findIndex((candidate) => candidate.id === id)
  })
  const rough = models.map((_, index) => risk(index, ROUGH_DRAWS))
  const contenders = [...rough.keys()].sort((a, b) => rough[a] - rough[b]).slice(0, CONTENDERS)
  const fine = new Map(
    [...new Set([...contenders, ...chosen])].map((i) => [i, risk(i, FINE_DRAWS)]),
  )
  const least = Math.min(...fine.values())
  return { least, ratios: chosen.map((index) => (fine.get(index) ?? least) / least) }
}

const [runs = '5', ...named] = process.argv.slice(2)
const rows = []
for (const scenario of named.length > 0 ? named : ['small', 'low-rank']) {
  for (const procedure of ['mle', 'rank'] as const) {
    const results: Awaited<ReturnType<typeof riskRatios>>[] = []
    for (let run = 0; run < Number(runs); run++) {
      results.push(await riskRatios(scenario, procedure, FIRST_SEED + run))
    }
    const medians = Object.keys(criteria).map((name, j) => [
      name,
      median(results.map(({ ratios }) => ratios[j])),
    ])
    rows.push({
      scenario,
      procedure,
      'least KL': median(results.map(({ least }) => least)),
      ...Object.fromEntries(medians),
    })
  }
}
printTable(`Median risk of the chosen model over the least in the collection (${runs} runs)`, rows)
