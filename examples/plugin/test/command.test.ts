import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createRandom } from '@vs/core'
import { buildSync } from 'esbuild'
import { expect, test } from 'vitest'
import { folder, vsError, vsJson, writeTable } from '../../../packages/cli/test/run'

const plugin = ['--plugin', join(folder, 'plugin.mjs')]
buildSync({
  absWorkingDir: fileURLToPath(new URL('../../..', import.meta.url)),
  entryPoints: ['examples/plugin/src/index.ts'],
  tsconfig: 'tsconfig.json',
  outfile: plugin[1],
  bundle: true,
  format: 'esm',
  platform: 'node',
})

const random = createRandom(1)
const [a, b] = [0, 1].map(() => Array.from({ length: 300 }, random.normal))
const laplaceNoise = () => Math.log(random.uniform() / random.uniform()) / 4

/** Michael, Schucany and Haas's draw. */
function waitingTime(mean, shape = 400) {
  const ratio = (mean * random.normal() ** 2) / (2 * shape)
  const time = mean * (1 + ratio - Math.sqrt(ratio * (2 + ratio)))
  return random.uniform() < mean / (mean + time) ? time : mean ** 2 / time
}

const lines = writeTable('lines.csv', {
  y: a.map((x, row) => (row % 2 ? 3 : -3) * x + laplaceNoise()),
  a,
  b,
})
const waits = writeTable('waits.csv', { y: a.map((x) => waitingTime(Math.exp(1 + x / 2))), a, b })
const twoWaits = writeTable('two.csv', {
  y: a.map((x, row) => waitingTime(Math.exp(1 + (row % 2 ? x : -x) / 2))),
  a,
  b,
})

test.each([
  ['the Laplace component', 2, ['cluster', lines, '--component', 'laplace', '--clusters', '1..3']],
  [
    'the family in a mixture',
    2,
    ['cluster', twoWaits, '--family', 'inverse-gaussian', '--clusters', '1..2'],
  ],
  [
    'the family in the lasso',
    undefined,
    ['select', waits, '--method', 'lasso', '--option', 'family=inverse-gaussian'],
  ],
])(
  '%s runs on threads, under --stability, and through save and predict',
  async (_, clusters, [command, table, ...flags]) => {
    const run = [
      command,
      table,
      '--response',
      'y',
      ...flags,
      ...plugin,
      '--stability',
      2,
      '--out',
      'model.json',
    ]
    const fit = await vsJson(...run, '--workers', 2)
    expect([fit.clusters, fit.selected[0], fit.frequencies.a]).toEqual([clusters, 'a', 1])
    const { accuracy } = await vsJson('predict', 'model.json', table, ...plugin)
    expect(Math.abs(accuracy.y.coverage - 0.9)).toBeLessThan(0.07)
    expect(await vsError('predict', 'model.json', table)).toContain('load that plugin')
  },
)

test('the selector is validated beside the mean, and its saved selection predicts', async () => {
  const forward = [waits, '--response', 'y', '--method', 'forward', ...plugin]
  const { methods } = await vsJson('validate', ...forward, '--workers', 2)
  expect(methods.map(({ name }) => name)).toEqual(['forward', 'mean'])
  expect(methods[0].error).toBeLessThan(0.7 * methods[1].error)
  await vsJson('select', ...forward, '--out', 'forward.json')
  expect((await vsJson('predict', 'forward.json', waits)).predictions.y).toHaveLength(300)
})
