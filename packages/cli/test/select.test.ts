import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createRandom } from '@vs/core'
import { expect, test } from 'vitest'
import { folder, vs, vsError, vsJson, writeTable, writeTemp } from './run'

const random = createRandom(4)
const draw = () => Array.from({ length: 300 }, random.normal)
const [a, b, c, d] = [draw(), draw(), draw(), draw()]
const y = draw().map((noise, row) => 2 * a[row] + b[row] * c[row] + 0.5 * noise)
const table = [writeTable('table.csv', { a, b, c, d, y }), '--response', 'y']

test('by default it finds the interaction, and explains each column', async () => {
  const { selected, columns, alpha, stoppedBy } = await vsJson('select', ...table, '--alpha', 0.01)
  expect(selected.toSorted()).toEqual(['a', 'b', 'c'])
  expect(columns.find(({ name }) => name === 'b').partners).toEqual(['c'])
  expect([alpha, stoppedBy]).toEqual([0.01, null])
})

test('the summary names the columns, the evidence and what was searched', async () => {
  const { stdout } = await vs('select', ...table, '--report', 'select.html')
  expect(stdout).toMatch(/^y depends on 3 of 4 predictors: a, /)
  expect(stdout).toMatch(/^ {2}b +1e-\d+ +\d+% +with c$/m)
  expect(stdout).toContain('Searched single columns, pairs and triples.')
  expect(readFileSync(join(folder, 'select.html'), 'utf8')).toContain('b × c')
})

test('the lasso, with a criterion, finds the linear effect', async () => {
  const { selected, summary } = await vsJson(
    'select',
    ...table,
    '--method',
    'lasso',
    '--criterion',
    'ebic',
  )
  expect(selected[0]).toBe('a')
  expect(summary).toContain('ebic')
})

test("a plugin's method runs", async () => {
  const source =
    'export const selectors = { last: () => ({ select: async (data) => ({ selected: data.predictorNames.slice(-1) }) }) }'
  const plugin = writeTemp('last.mjs', source)
  expect(
    (await vsJson('select', ...table, '--plugin', plugin, '--method', 'last')).selected,
  ).toEqual(['d'])
})

test('a flag that the method does not take is refused', async () => {
  expect(await vsError('select', ...table, '--criterion', 'bic')).toContain('no option "criterion"')
  expect(await vsError('select', ...table, '--method', 'lasso', '--alpha', 0.1)).toContain('alpha')
})

test('a method for sequences is refused a table', async () => {
  expect(
    await vsError('select', ...table, '--method', 'coefficients', '--option', 'sparsity=2'),
  ).toMatch(/table|sequence/i)
})

test('--fdr and --all-relevant reach the method', async () => {
  const near = a.map((value) => value + 0.5 * random.normal())
  const file = writeTable('near.csv', { a, b, c, near, y })
  const json = await vsJson('select', file, '--response', 'y', '--fdr', 0.01, '--all-relevant')
  expect([json.errorRate, json.selected.at(-1)]).toEqual(['false-discovery', 'near'])
  expect(await vsError('select', ...table, '--fdr', 0.1, '--alpha', 0.1)).toContain('not both')
})

test('what --out saves predicts from the selected columns alone', async () => {
  await vs('select', ...table, '--alpha', 0.001, '--out', 'model.json')
  const rows = writeTable('new.csv', { a: [1], b: [1], c: [-1] })
  expect((await vsJson('predict', 'model.json', rows)).predictions.y[0]).toBeCloseTo(1, 0)
})
