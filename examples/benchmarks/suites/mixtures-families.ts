// Mixtures of counts and of subjects beside stepFlexmix, and on many subjects (100,000, or the argument).
import { datasetOf } from '@vs/core'
import { lassoAuto } from '@vs/mixreg-em'
import { adjustedRandIndex, type FamilyDesignName, simulateFamily } from '@vs/scenarios'
import { command, printTable, race, speedUp, startPeer, timed, writeCsv } from '../harness'

const RACES: [FamilyDesignName, units: number, family: string][] = [
  ['two-poisson', 500, 'poisson'],
  ['two-poisson', 3000, 'poisson'],
  ['trajectories', 500, 'gaussian'],
]

const r = await startPeer('mixtures-families.R')
const rows = []
for (const [design, units, family] of RACES) {
  const { data: input, labels } = simulateFamily(design, units, 1)
  const data = datasetOf(input)
  const y = data.responses[0].values
  await r?.load({ x: data.predictors, y, id: data.subject?.values ?? y })
  // The same model as flexmix's: straight lines of one family, and no intercepts for the subjects.
  const same = lassoAuto({
    plain: true,
    family: family as 'poisson' | 'gaussian',
    clusters: [1, 4],
  })
  const { ours, plain, flexmix } = await race(
    {
      ours: timed(() => lassoAuto().select(data)),
      plain: timed(() => same.select(data)),
      flexmix: r?.timed<number[]>('search', { family, grouped: data.subject !== undefined }),
    },
    { repeats: 1 },
  )
  rows.push({
    design: `${design}, ${units}`,
    'default (CPU s)': ours.cpu,
    'same model': plain.cpu,
    stepFlexmix: flexmix?.cpu,
    'lead, same model': speedUp(plain, flexmix),
    'ARI, default': adjustedRandIndex(ours.result.groups?.labels ?? [], labels),
    'ARI, stepFlexmix': flexmix && adjustedRandIndex(flexmix.result, labels),
  })
}
r?.close()
printTable('K = 1 to 4 on 8 predictors, on one thread', rows)

const subjects = Number(process.argv[2] ?? 100_000)
const { data, labels } = simulateFamily('trajectories', subjects, 1, [10, 10])
const file = writeCsv(
  'subjects.csv',
  datasetOf({ x: { ...data.x, id: data.subject ?? [] }, y: data.y }),
)
const { wall, cpu, result } = await command<{ clusters: number; labels: number[] }>(
  'cluster',
  file,
  '--response',
  'y',
  '--subject',
  'id',
  '--workers',
  1,
)()
printTable('vs cluster on subjects of 10 rows', [
  {
    subjects,
    groups: result.json.clusters,
    ARI: adjustedRandIndex(result.json.labels, labels),
    s: wall,
    'CPU s': cpu,
    MB: result.peakMegabytes,
  },
])
