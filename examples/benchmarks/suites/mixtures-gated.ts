// A first call of `vs cluster` against flexmix with a gate, on the tables of the --data folder whose groups are known.
import { join } from 'node:path'
import { findColumn } from '@vs/core/columns'
import { readTableFile } from '@vs/io/node'
import { adjustedRandIndex } from '@vs/scenarios'
import { command, dataFolder, printTable, race, startPeer } from '../harness'

const TABLES = {
  penguins: ['bill_length_mm', 'species'],
  iris: ['Petal.Width', 'Species'],
  crickets: ['rate', 'species'],
  carseats: ['Sales', 'ShelveLoc'],
  hawks: ['Weight', 'Species'],
}

async function report(folder: string): Promise<void> {
  const r = await startPeer('mixtures.R')
  const rows = []
  for (const [table, [response, truth]] of Object.entries(TABLES)) {
    const file = join(folder, `${table}.csv`)
    const labels = Array.from(findColumn(await readTableFile(file, {}), truth)?.values ?? [])
    const flags = ['--response', response, '--ignore', truth, '--workers', 1]
    const { ours, flexmix } = await race(
      {
        ours: command<{ seconds: number; labels: number[] }>('cluster', file, ...flags),
        flexmix: r?.timed<number[]>('gated', { file, response, truth }),
      },
      { repeats: 1, warmUps: 0 },
    )
    const { seconds, labels: found } = ours.result.json
    rows.push({
      table,
      'flexmix (s)': flexmix?.wall,
      'first call (s)': seconds,
      lead: flexmix && flexmix.wall / seconds,
      'ARI, ours': adjustedRandIndex(found, labels),
      'ARI, flexmix': flexmix && adjustedRandIndex(flexmix.result, labels),
    })
  }
  r?.close()
  printTable('stepFlexmix with K = 1..5, 5 starts and every numeric predictor in its gate', rows)
}

if (dataFolder) await report(dataFolder)
else console.log('mixtures-gated needs --data FOLDER.\n')
