// `vs cluster` with default options as the table grows, and `vs predict` on the same tables.
import { type MixtureDesign, sameSupport, simulateMixture } from '@vs/scenarios'
import { command, printTable, scratchFile, writeCsv } from '../harness'
import { threeGroups } from './mixtures/designs'

interface Answer {
  readonly clusters: number
  readonly support: Record<string, string[]>
  readonly seconds: number
}

const designs: MixtureDesign[] = [
  ...[1e3, 1e4, 1e5, 1e6].map((rows) => threeGroups(rows, 20, 2)),
  ...[200, 2000, 20_000].map((predictors) => threeGroups(500, predictors, 2)),
  ...[20, 200].map((responses) => ({
    ...threeGroups(1000, 20),
    responses,
    groups: [2, -2].map((slope) => ({ slopes: new Array(responses).fill([slope, 1]) })),
  })),
]

const rows = []
for (const design of designs) {
  const { data, truth } = simulateMixture(design, 32)
  const [file, model] = [writeCsv('scale.csv', data, 6), scratchFile('model.json')]
  const cluster = (...flags: (string | number)[]) =>
    command<Answer>('cluster', file, '--response', 'y*', ...flags)()
  const one = await cluster('--workers', 1, '--out', model)
  const threaded = await cluster()
  const { clusters, support, seconds } = one.result.json
  rows.push({
    'n × p × q': `${design.rows} × ${design.predictors} × ${design.responses}`,
    'K and support right': String(
      clusters === truth.clusters && sameSupport(support, truth.support),
    ),
    'computation (s)': seconds,
    'whole command (s)': one.wall,
    MB: one.result.peakMegabytes,
    'computation with threads (s)': threaded.result.json.seconds,
    'MB with threads': threaded.result.peakMegabytes,
    'vs predict (s)': (await command('predict', model, file)()).wall,
  })
}
printTable('vs cluster on one thread, and with the threads that it picks', rows)
