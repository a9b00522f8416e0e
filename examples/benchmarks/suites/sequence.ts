/** Simulation, exact counts and planning in the sequence model. No peer does these. */
import { planSampleSize } from '@vs/lower-bounds'
import { countBall, countIndexSet, exampleSignal, observe } from '@vs/sequence-model'
import {
  coefficients,
  sequenceBlocks,
  simulateSelection,
  studyRecovery,
} from '@vs/threshold-selectors'
import { command, memoryProbe, printTable, race, timed } from '../harness'

const modelOf = (d: number, relevant: number) => ({
  d,
  n: 500,
  signal: exampleSignal('spread', { relevant, kappa: 1, smoothness: 4 }),
})

// The planner keeps its last table of counts, so each query differs a little from the one before.
let queries = 0
const plan = (relevant: number, smoothness: number) => () =>
  planSampleSize({
    d: 1e9,
    relevant,
    kappa: 1,
    smoothness: smoothness * (1 + 1e-9 * queries++),
    n: 1e4,
  })

const jobs: Record<string, () => unknown> = {
  'Ĵ₁, 1000 replicates, d = 10⁹, s = 3': () =>
    studyRecovery(coefficients({ sparsity: 3 }), modelOf(1e9, 3)),
  'Ĵ₂, one replicate, d = 10⁶, s = 2': () =>
    simulateSelection(sequenceBlocks({ sparsity: 2 }), modelOf(1e6, 2)),
  'Ĵ₂, one replicate, d = 10⁹, s = 2': () =>
    simulateSelection(sequenceBlocks({ sparsity: 2 }), modelOf(1e9, 2)),
  'Ĵ₁ reading 6 million coefficients': () =>
    coefficients({ sparsity: 2 }).select(observe(modelOf(1000, 2))),
  'Ĵ₂ reading 6 million coefficients': () =>
    sequenceBlocks({ sparsity: 2 }).select(observe(modelOf(1000, 2))),
  'N₁, N₂ and T, d* = 1000, γ = 10': () => countBall(1000, 1e4),
  'N₁, N₂ and T, d* = 1000, γ = 100': () => countBall(1000, 1e5),
  'index set, d = 10⁹, s = 1000, γ = 10': () => countIndexSet(1e9, 1000, 1e4),
  'planner, d* = 3, L/κ = 2': plan(3, 2),
  'planner, d* = 1000, L/κ = 30': plan(1000, 30),
  'planner, d* = 100, L/κ = 1000': plan(100, 1000),
  'planner, d* = 10⁵, L/κ = 10¹¹': plan(1e5, 1e11),
}

const peakOf = await memoryProbe((name: string) => jobs[name]())
const rows = []
for (const [name, job] of Object.entries(jobs)) {
  const { ours } = await race({ ours: timed(job) }, { repeats: 3, warmUps: 0 })
  rows.push({ job: name, 'wall (s)': ours.wall, 'CPU (s)': ours.cpu, MB: await peakOf(name) })
}
for (const line of [
  'bounds --n 20 --d 1000 --relevant 3 --kappa 1 --smoothness 2',
  'simulate sequence-spread --method coefficients --d 1e9 --relevant 3 --n 500 --replicates 1000',
]) {
  const { vs } = await race({ vs: command(...line.split(' ')) }, { repeats: 3 })
  rows.push({
    job: `vs ${line}`,
    'wall (s)': vs.wall,
    'CPU (s)': vs.cpu,
    MB: vs.result.peakMegabytes,
  })
}
printTable('Sequence model', rows)
