import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createRandom } from '@vs/core'
import { expect, test } from 'vitest'
import { folder, vsError, vsJson, writeTable } from './run'

const { normal } = createRandom(2)
const [a, b, noise] = [0, 1, 2].map(() => Array.from({ length: 150 }, normal))
const y = a.map((value, row) => 4 * value + noise[row])
const fold = y.map((_, row) => 'pqr'[row % 3])
const table = [writeTable('t.csv', { y, a, b, fold }), '--response', 'y']

test('every method meets the folds of a column, which is no predictor', async () => {
  const { methods, folds } = await vsJson(
    'validate',
    ...table,
    '--fold',
    'fold',
    '--report',
    'v.html',
  )
  const meanWithout = (name) =>
    y.reduce((sum, value, row) => sum + (fold[row] === name ? 0 : value / 100), 0)
  const baseline = Math.sqrt(
    y.reduce((sum, value, row) => sum + (value - meanWithout(fold[row])) ** 2 / 150, 0),
  )
  expect([folds, methods.map(({ name }) => name)]).toEqual([
    3,
    ['select', 'lasso', 'cluster', 'mean'],
  ])
  expect(methods.pop().error).toBeCloseTo(baseline, 8)
  for (const { error, columns } of methods)
    expect([error < 1.4, columns <= 2]).toEqual([true, true])
  expect(readFileSync(join(folder, 'v.html'), 'utf8')).toContain('Held-out error')
})

test('the errors are the same on one thread and on two', async () => {
  const run = (workers) =>
    vsJson('validate', ...table, '--method', 'lasso,select', '--workers', workers)
  expect((await run(2)).methods).toEqual((await run(1)).methods)
})

test('options need a method', async () => {
  expect(await vsError('validate', ...table, '--option', 'alpha=0.1')).toContain('need --method')
})

test.each(['blocks', 'lasso', 'lasso-mle'])(
  'what select --method %s saves predicts, and has coefficients',
  async (method) => {
    await vsJson(
      'select',
      ...table,
      '--method',
      method,
      '--out',
      'm.json',
      '--coefficients',
      'c.csv',
    )
    const { accuracy } = await vsJson('predict', 'm.json', table[0])
    expect(accuracy.y.error).toBeLessThan(1.3)
    expect(readFileSync(join(folder, 'c.csv'), 'utf8')).toMatch(
      /term,estimate,standard_error[\s\S]*y,1?,a,[34]\.\d+,/,
    )
  },
)
