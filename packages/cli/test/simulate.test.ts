import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folder, vsError, vsJson, writeTemp } from './run'

const read = (name) => readFileSync(join(folder, name), 'utf8')

test('with no scenario it lists them, and no two share a name', async () => {
  const names = Object.values((await vsJson('simulate')).scenarios).flat()
  expect(names).toEqual(expect.arrayContaining(['sequence-spread', 'tall', 'ishigami']))
  expect(new Set(names).size).toBe(names.length)
})

test('a sequence study agrees with the exact error, on any number of workers', async () => {
  const study = [
    'simulate',
    'sequence-interaction',
    '--method',
    'coefficients',
    '--d',
    '1e9',
    '--n',
    100,
  ]
  const [{ results }, threaded] = await Promise.all(
    [1, 2].map((count) => vsJson(...study, '--workers', count)),
  )
  expect(Math.abs(results[0].errorRate - results[0].exactError)).toBeLessThan(0.07)
  expect(threaded.results).toEqual(results)
})

test('a study scores a selector against the table and the truth that the seed of its run writes', async () => {
  const plugin = writeTemp(
    'first.mjs',
    'export const selectors = { first: () => ({ select: async (data) => ({ selected: data.predictorNames.slice(0, 5) }) }) }',
  )
  const { results } = await vsJson(
    'simulate',
    'small',
    '--plugin',
    plugin,
    '--method',
    'first',
    '--replicates',
    3,
    '--workers',
    2,
  )
  const { seed, missed, spurious, groups } = results[0].runs[2]
  await vsJson('simulate', 'small', '--seed', seed, '--out', 'small.csv', '--truth', 'small.json')
  const { selected, labels } = JSON.parse(read('small.json'))
  const right = selected.filter((name) => Number(name.slice(1)) <= 5).length
  expect([missed, spurious]).toEqual([selected.length - right, 5 - right])
  expect(groups).toEqual({ clusters: 1, isRight: false, agreement: 0 })
  expect(read('small.csv').trim().split('\n')).toHaveLength(labels.length + 1)
})

test.each([
  [['ishigam'], /Did you mean "ishigami"/],
  [['ishigami', '--kappa', 1], /--kappa does not apply/],
  [['sequence-additive', '--out', 'table.csv'], /--out does not apply/],
  [['tall', '--d', 2], /--d for "tall"/],
])('%j is refused', async (args, message) => {
  expect(await vsError('simulate', ...args)).toMatch(message)
})
