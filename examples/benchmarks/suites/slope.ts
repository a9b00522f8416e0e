// The slope heuristic against capushe, and the criteria on large collections.
import { writeFileSync } from 'node:fs'
import { createRandom } from '@vs/core'
import { criteria, type SlopeChoice, slopeHeuristic } from '@vs/slope-heuristic'
import {
  command,
  memoryProbe,
  printTable,
  race,
  scratchFile,
  speedUp,
  startPeer,
  timed,
} from '../harness'
import { simulateCollection } from './criteria/collections'

const SIZES = [50, 500, 2000, 10_000, 100_000]
/** capushe's time is quadratic in the number of models. */
const MOST_FOR_CAPUSHE = 2000

function simulate(count: number) {
  const rows = 10 * count
  const effect = (j: number) => (j < count / 10 ? 6 : 0)
  const design = { rows, predictors: count, largest: count - 1, nested: true, effect }
  const { candidates } = simulateCollection(design, createRandom(count))
  const numbers = {
    pen: Float64Array.from(candidates, ({ dimension }) => dimension / rows),
    complexity: Float64Array.from(candidates, ({ dimension }) => dimension),
    contrast: Float64Array.from(candidates, ({ logLikelihood }) => -logLikelihood / rows),
  }
  const table = { model: candidates.map(({ dimension }) => `m${dimension}`), ...numbers }
  return { rows, candidates, numbers, table }
}

function saveTable({ model, pen, complexity, contrast }: ReturnType<typeof simulate>['table']) {
  const file = scratchFile('models.csv')
  const lines = model.map((name, i) => [name, pen[i], complexity[i], contrast[i]].join())
  writeFileSync(file, `model,pen,complexity,contrast\n${lines.join('\n')}\n`)
  return file
}

const worstSlopeError = ({ ddse }: SlopeChoice, slopes: number[]) =>
  Math.max(...slopes.map((slope, i) => Math.abs(ddse.fits[i].slope / slope - 1)))

const peakOf = await memoryProbe((count: number) => slopeHeuristic(simulate(count).table))
const r = await startPeer('slope.R')

const tableRows = []
for (const count of SIZES) {
  const { numbers, table } = simulate(count)
  const peer = count <= MOST_FOR_CAPUSHE ? r : undefined
  await peer?.load(numbers)
  for (const method of ['ddse', 'jump'] as const) {
    const { ours, capushe } = await race(
      {
        ours: timed(() => slopeHeuristic(table, { method })),
        capushe: peer?.timed<{ model: string; slopes?: number[] }>(method),
      },
      method === 'jump' ? { repeats: 15, warmUps: 15 } : { repeats: 3 },
    )
    const vs = await command('slope', saveTable(table), '--method', method)()
    const theirs = capushe?.result
    tableRows.push({
      models: count,
      method,
      'ours (ms)': 1e3 * ours.wall,
      'capushe (ms)': capushe && 1e3 * capushe.wall,
      lead: speedUp(ours, capushe),
      'lead in CPU time': speedUp(ours, capushe, 'cpu'),
      'same model': theirs && String(theirs.model === ours.result.model),
      'worst slope error': theirs?.slopes && worstSlopeError(ours.result, theirs.slopes),
      'vs slope (s)': vs.wall,
      'ours (MB)': method === 'ddse' ? await peakOf(count) : undefined,
      'capushe (MB)': method === 'ddse' ? await peer?.peakMegabytes(numbers, method) : undefined,
    })
  }
}
r?.close()
printTable('A table of models', tableRows)

const criterionRows = []
for (const count of SIZES) {
  const { rows, candidates } = simulate(count)
  const row: Record<string, number> = { models: count }
  for (const name of ['guarded', 'ebic', 'slope', 'jump'] as const) {
    const choose = timed(() => criteria[name]().choose(candidates, { rows }))
    row[`${name} (ms)`] = 1e3 * (await race({ choose }, { repeats: 3 })).choose.wall
  }
  criterionRows.push(row)
}
printTable('One choice by a Criterion', criterionRows)
