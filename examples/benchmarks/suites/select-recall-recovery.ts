// `blocks` where it is asked to find more: under a false discovery rate beside knockoff, and with
// all the relevant columns beside Boruta. An argument sets the number of runs.
import { assembleDataset, createRandom, type Dataset, toDataset } from '@vs/core'
import { inner, range, sum } from '@vs/core/numeric'
import { readTableFile } from '@vs/io/node'
import { simulateTable, type TableSimulation, tableScenarios } from '@vs/scenarios'
import { type BlocksOptions, blocks } from '@vs/threshold-selectors'
import { dataFolder, printTable, startPeer, timed } from '../harness'

const FIRST_SEED = 381_001
const RUNS = Number(process.argv[2] ?? 10)
const RATE = 0.1

type Draw = (seed: number) => TableSimulation

/** Fifteen of a real table's columns make the response. */
function planted({ predictors, rowCount }: Dataset): Draw {
  return (seed) => {
    const random = createRandom(seed)
    const causes = random.shuffle(predictors).slice(0, 15)
    const values = new Float64Array(rowCount).map(random.normal)
    for (const cause of causes) {
      const mean = sum(cause.values) / rowCount
      const centred = cause.values.map((value) => value - mean)
      const slope =
        (Math.sign(random.normal()) * 0.25) / Math.sqrt(inner(centred, centred) / rowCount)
      for (const [row, value] of centred.entries()) values[row] += slope * value
    }
    const data = assembleDataset({ predictors, responses: [{ name: 'y', values }] })
    return { data, truth: { selected: causes.map(({ name }) => name) } }
  }
}

/** Friedman's five causes among 50 columns, and a noisy copy of each cause: ten are relevant. */
const withCopies: Draw = (seed) => {
  const { data, truth } = simulateTable(
    { ...tableScenarios['friedman-100'], rows: 300, predictors: 45 },
    seed,
  )
  const random = createRandom(seed, 'copies')
  const copies = data.predictors
    .filter(({ name }) => truth.selected.includes(name))
    .map(({ name, values }) => ({
      name: `${name}b`,
      values: values.map((value) => value + 0.2 * random.normal()),
    }))
  return {
    data: assembleDataset({ ...data, predictors: [...data.predictors, ...copies] }),
    truth: { selected: [...truth.selected, ...copies.map(({ name }) => name)] },
  }
}

async function compare(
  design: string,
  draw: Draw,
  runs: number,
  options: BlocksOptions,
  rival: string,
  args = {},
) {
  const peer = await startPeer(`select-${rival}.R`)
  const scores: Record<string, number[][]> = { blocks: [], [rival]: [] }
  for (const seed of range(runs).map((run) => FIRST_SEED + run)) {
    const { data, truth } = draw(seed)
    const score = (selected: readonly string[], seconds: number) => {
      const found = selected.filter((name) => truth.selected.includes(name)).length
      return [found, selected.length - found, 1 - found / selected.length || 0, seconds]
    }
    const ours = await timed(() => blocks(options).select(data))()
    scores.blocks.push(score(ours.result.selected, ours.cpu))
    await peer?.load({ x: data.predictors, y: data.responses[0].values })
    const theirs = await peer?.timed<number[]>('selection', args)()
    if (theirs)
      scores[rival].push(
        score(
          theirs.result.map((j) => data.predictorNames[j - 1]),
          theirs.cpu,
        ),
      )
  }
  peer?.close()
  return Object.entries(scores)
    .filter(([, all]) => all.length > 0)
    .map(([method, all]) => {
      const [found, wrong, share, seconds] = range(4).map(
        (k) => sum(all.map((each) => each[k])) / all.length,
      )
      return {
        design,
        method,
        'true columns': found,
        'false columns': wrong,
        'false share': share,
        'CPU (s)': seconds,
      }
    })
}

const designs: Record<string, Draw> = {}
for (const name of ['weak-30', 'weak-30-ar', 'weak-30-close'])
  designs[name] = (seed) => simulateTable(name, seed)
if (dataFolder) {
  const table = await readTableFile(`${dataFolder}/yeast.csv`)
  designs.yeast = planted(toDataset(table, { response: 'alpha*' }))
}
for (const [design, draw] of Object.entries(designs)) {
  const rows = await compare(design, draw, RUNS, { fdr: RATE }, 'knockoff', { q: RATE })
  printTable(`False discovery rate ${RATE}: ${RUNS} runs`, rows)
}
const few = Math.ceil(RUNS / 2)
printTable(
  `All relevant columns: ${few} runs`,
  await compare('friedman with copies', withCopies, few, { allRelevant: true }, 'boruta'),
)
