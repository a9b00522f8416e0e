import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createRandom } from '@vs/core'
import { expect, test } from 'vitest'
import { folder, vs, vsError, vsJson, writeTable, writeTemp } from './run'

const random = createRandom(1)
const [a, b, c] = [0, 1, 2].map(() => Array.from({ length: 60 }, random.normal))
const kind = a.map((_, i) => ['red', 'green', 'blue'][i % 3])
const y = a.map((value, i) => 3 * value + (i % 3) + random.normal() / 4)
const file = writeTable('table.csv', { y, a, kind, b: b.with(9, 'NA'), c, flat: a.map(() => 1) })

test('coefficients come in the order of the lambdas and predictors, in their own units', async () => {
  const table = writeTable('orthogonal.csv', {
    y: [9, 7, 3, 1],
    a: [1, 1, -1, -1],
    b: [2, -2, 2, -2],
  })
  const json = await vsJson('lasso', table, '--response', 'y', '--lambda', '0,2,0.5')
  const near = (values) => values.map((value) => expect.closeTo(value, 9))
  expect(json).toMatchObject({
    predictors: ['a', 'b'],
    lambdas: [0, 2, 0.5],
    intercepts: near([5, 5, 5]),
    coefficients: [near([3, 0.5]), near([1, 0]), near([2.5, 0.25])],
  })
})

test('a text column is one predictor, and what is left out is said', async () => {
  const json = await vsJson('lasso', file, '--response', 'y')
  expect(json.predictors).toEqual(['a', 'kind', 'b', 'c', 'flat'])
  expect(json.coefficients).toHaveLength(100)
  expect(json.entryOrder.slice(0, 2)).toEqual(['a', 'kind'])
  const [{ levels, coefficients }] = json.levelEffects
  expect(levels).toEqual(['blue', 'green', 'red'])
  expect(coefficients[99][0] - coefficients[99][2]).toBeCloseTo(2, 0)
  expect(json.warnings.map(({ code }) => code)).toEqual(['cells-filled', 'constant-column'])
})

test('the summary lists the entries, and the report draws the path', async () => {
  const { stdout } = await vs('lasso', file, '--response', 'y', '--report', 'path.html')
  expect(stdout).toMatch(/\+a\n.*\+kind\n/)
  expect(readFileSync(join(folder, 'path.html'), 'utf8')).toContain('Effects along the path')
})

test('the headline names the predictors that are in, at a single lambda too', async () => {
  const { stdout } = await vs('lasso', file, '--response', 'y', '--lambda', 0.3, '--group', 'b, c')
  expect(stdout).toContain('takes in 2 of 5 predictors: a, kind.')
})

test('cross-validation chooses the same model on any number of workers, and saves it', async () => {
  const run = (...flags) => vsJson('lasso', file, '--response', 'y', '--folds', 5, ...flags)
  const one = await run('--workers', 1, '--out', 'model.json')
  expect({ ...(await run('--workers', 2)), seconds: 0 }).toEqual({ ...one, seconds: 0 })
  expect(one.selected.slice(0, 2)).toEqual(['a', 'kind'])
  expect(one.lambda).toBe(one.lambdas[one.crossValidation.sparsest])
  expect(JSON.parse(readFileSync(join(folder, 'model.json'), 'utf8'))).toEqual(one.model)
})

test('it is a method of vs select, and can be resampled', async () => {
  expect((await vsJson('select', file, '--response', 'y', '--method', 'lasso')).selected).toEqual([
    'a',
    'kind',
  ])
  const { frequencies, lambdas } = await vsJson('lasso', file, '--response', 'y', '--stability', 6)
  expect([frequencies.a, lambdas.length]).toEqual([1, 100])
})

test('bad input is refused by name', async () => {
  expect(await vsError('lasso', file, '--response', 'flat')).toContain('"flat" is constant')
  expect(await vsError('lasso', file, '--response', 'y', '--lambda', '1,-2')).toContain('--lambda')
})

test('a text response gets its family, and its saved model gives probabilities', async () => {
  const flags = ['--response', 'kind', '--folds', 3, '--lambda-count', 10, '--out', 'classes.json']
  const { family, classes, intercepts } = await vsJson('lasso', file, ...flags)
  expect([family, classes, intercepts[0].length]).toEqual([
    'multinomial',
    ['blue', 'green', 'red'],
    3,
  ])
  const { blue, green, red } = (await vsJson('predict', 'classes.json', file)).probabilities.kind
  expect(blue[0] + green[0] + red[0]).toBeCloseTo(1, 12)
})

test("a plugin's penalty serves a path, and folds on threads", async () => {
  const plugin = writeTemp(
    'double.mjs',
    `export const penalties = { double: () => ({ steepest: 2, value: (t) => 2 * t, slope: () => 2,
      curvature: () => 0, shrink: (t, step) => Math.max(0, t - 2 * step), conjugate: () => 0 }) }`,
  )
  const run = (...flags) => vsJson('lasso', file, '--response', 'y', '--ignore', 'kind', ...flags)
  const own = ['--plugin', plugin, '--penalty', 'double', '--lambda', 0.1]
  const [expected] = (await run('--lambda', 0.2)).coefficients
  for (const flags of [own, [...own, '--folds', 3, '--workers', 2]])
    expect((await run(...flags)).coefficients[0]).toEqual(expected.map((b) => expect.closeTo(b, 6)))
})
