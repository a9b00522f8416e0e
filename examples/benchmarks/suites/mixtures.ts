// The mixture search and one EM iteration, against flexmix and mixtools.
import { createRandom } from '@vs/core'
import { fitMixture, lassoAuto } from '@vs/mixreg-em'
import { adjustedRandIndex, simulateMixture } from '@vs/scenarios'
import {
  command,
  memoryProbe,
  printTable,
  race,
  speedUp,
  startPeer,
  type Timing,
  timed,
  writeCsv,
} from '../harness'
import { threeGroups } from './mixtures/designs'

const SEED = 31
const clusters = [1, 4] as const

const peakOf = await memoryProbe((name: string) =>
  lassoAuto({ clusters }).select(simulateMixture(name, SEED).data),
)
const r = await startPeer('mixtures.R')

const searchRows = []
for (const scenario of ['small', 'tall']) {
  const { data, truth } = simulateMixture(scenario, SEED)
  const variables = { x: data.predictors, y: data.responses }
  const file = writeCsv(`${scenario}.csv`, data)
  const cluster = (noise: string) =>
    command<{ seconds: number }>(
      'cluster',
      file,
      '--response',
      'y*',
      '--clusters',
      '1..4',
      '--noise',
      noise,
      '--workers',
      1,
    )
  await r?.load(variables)
  const times = await race({
    auto: timed(() => lassoAuto({ clusters }).select(data)),
    gaussian: timed(() => lassoAuto({ clusters, noise: 'gaussian' }).select(data)),
    autoCommand: cluster('auto'),
    gaussianCommand: cluster('gaussian'),
    flexmix: r?.timed<number[]>('search'),
  })
  const { flexmix } = times
  const flexmixPeak = await r?.peakMegabytes(variables, 'search')
  for (const noise of ['gaussian', 'auto'] as const) {
    const [ours, vs] = [times[noise], times[`${noise}Command`]]
    searchRows.push({
      scenario,
      noise,
      'flexmix (s)': flexmix?.wall,
      'library (s)': ours.wall,
      lead: speedUp(ours, flexmix),
      "command's computation (s)": vs.result.json.seconds,
      'its lead': flexmix && flexmix.wall / vs.result.json.seconds,
      'whole command (s)': vs.wall,
      'ARI, ours': adjustedRandIndex(ours.result.groups?.labels ?? [], truth.labels),
      'ARI, flexmix': flexmix && adjustedRandIndex(flexmix.result, truth.labels),
      'MB, ours': await peakOf(scenario),
      'MB, flexmix': flexmixPeak,
    })
  }
}
printTable('K = 1..4 against stepFlexmix with 3 starts, which selects no variables', searchRows)

type Steps = { iterations: number; logLikelihood: number }

const { data } = simulateMixture(threeGroups(100_000, 10), SEED)
const random = createRandom(SEED)
const labels = new Float64Array(data.rowCount).map(() => 1 + random.integer(3))
const ourSteps = (iterations: number) =>
  timed(() => {
    const { logLikelihood } = fitMixture(data, { clusters: 3, labels, iterations }).model
    return { iterations, logLikelihood }
  })
await r?.load({ x: data.predictors, y: data.responses, labels })
const steps = await race(
  {
    oursFew: ourSteps(1),
    ours: ourSteps(21),
    oursMany: ourSteps(201),
    flexmixFew: r?.timed<Steps>('flexmix_steps', { count: 1 }),
    flexmix: r?.timed<Steps>('flexmix_steps', { count: 21 }),
    mixtoolsFew: r?.timed<Steps>('mixtools_steps', { count: 1 }),
    mixtools: r?.timed<Steps>('mixtools_steps', { count: 3 }),
  },
  { repeats: 3, warmUps: 0 },
)
r?.close()

/** Two runs of different lengths, so that the set-up cancels. */
const perIteration = (few?: Timing<Steps>, many?: Timing<Steps>) =>
  few && many && (1e3 * (many.wall - few.wall)) / (many.result.iterations - few.result.iterations)
const ours = perIteration(steps.oursFew, steps.oursMany) ?? Number.NaN
printTable('One EM iteration, n = 100,000, p = 10, K = 3', [
  {
    program: 'ours',
    ms: ours,
    'log-likelihood after 21 iterations': steps.ours.result.logLikelihood.toFixed(2),
  },
  ...(['flexmix', 'mixtools'] as const).map((program) => {
    const ms = perIteration(steps[`${program}Few`], steps[program])
    const logLikelihood =
      program === 'flexmix' ? steps.flexmix?.result.logLikelihood.toFixed(2) : undefined
    return {
      program,
      ms,
      'our lead': ms && ms / ours,
      'log-likelihood after 21 iterations': logLikelihood,
    }
  }),
])
