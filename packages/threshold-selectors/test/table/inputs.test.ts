import { blocks } from '@vs/threshold-selectors'
import { expect, test } from 'vitest'
import { codesOf, errorsAmong, records, select, selectedIn } from './helpers'

const linear = (rows, more = () => ({})) =>
  records(rows, 4, (x, random, row) => ({ y: 4 * x.x1 + random.normal(), ...more(x, random, row) }))

test.each([
  ['a constant response', linear(50, () => ({ y: 3 })), /"y" is constant/],
  ['too few rows', linear(9), /Too few rows.* 9\./],
  [
    'too few rows with a response',
    linear(50, (_, __, row) => (row > 4 ? { y: null } : {})),
    /Too few rows/,
  ],
  [
    'only constant predictors',
    records(50, 0, (_, __, y) => ({ a: 1, b: null, y })),
    /no usable predictor.*: a/,
  ],
  ['no predictor', records(50, 0, (_, __, y) => ({ y })), /no usable predictor/],
  ['a response of labels', linear(50, (_, __, row) => ({ y: `id${row}` })), /"y" is text/],
])('%s is refused', async (_, table, message) => {
  await expect(select(table)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  })
})

test('a wrong option is refused by name', () => {
  expect(() => blocks({ alpha: 1 })).toThrow(/alpha must be/)
  expect(() => blocks({ alhpa: 0.1 })).toThrow(/no option "alhpa"/)
})

test('a weight of 0 leaves a row out', async () => {
  const table = linear(100, (_, __, row) => ({ w: Number(row < 80) }))
  const expected = await select(table.slice(0, 80), { ignore: 'w' })
  expect(await select(table, { weights: 'w' })).toEqual(expected)
})

test('rows with missing predictors stay, even if no row is complete', async () => {
  const { selected, model } = await select(
    linear(200, (_, __, row) => ({ [`x${1 + (row % 4)}`]: null })),
  )
  expect([selected, model.rowCount]).toEqual([['x1'], 200])
})

test('a neighbour is not selected for filling the gaps of a selected column', async () => {
  const table = linear(3000, ({ x1 }, random, row) => ({
    near: x1 + 0.2 * random.normal(),
    x1: row % 4 ? x1 : null,
  }))
  expect(await selectedIn(table)).toEqual(['x1'])
})

test('a column can matter by where it is missing', async () => {
  const table = records(200, 4, ({ x2 }, random, row) => ({
    x2: row % 3 ? x2 : null,
    y: 2 * Number(row % 3 === 0) + random.normal(),
  }))
  expect(await selectedIn(table)).toEqual(['x2'])
})

test('copies of a row count once', async () => {
  const table = linear(100)
  const selection = await select([...table, ...Array(40).fill(table[3])])
  expect(selection.model.columns).toEqual((await select(table)).model.columns)
  expect(codesOf(selection)).toEqual(['repeated-rows'])
})

test('rows that agree by chance all count', async () => {
  const table = records(1000, 0, (_, random, row) => ({
    dose: row % 50,
    y: Number(random.uniform() < (row % 50) / 500),
  }))
  const { selected, model } = await select(table)
  expect([selected, model.rowCount]).toEqual([['dose'], 1000])
})

test('an absurd outlier neither hides the answer nor spoils the numbers', async () => {
  const selection = await select(
    linear(200, (_, __, row) => (row === 5 ? { y: 1e300, x1: -1e300 } : {})),
  )
  expect(selection.selected).toEqual(['x1'])
  expect(JSON.parse(JSON.stringify(selection))).toEqual(selection)
})

test('constant columns and rare classes are set aside, with a word', async () => {
  const table = linear(200, ({ x2 }, _, row) => ({
    y: row < 2 ? 'odd' : 'ABC'[Math.floor(3 * x2)],
    y2: 0,
    flat: 1,
  }))
  const selection = await select(table)
  expect(selection.selected).toEqual(['x2'])
  expect(codesOf(selection)).toEqual(['constant-response', 'rare-classes', 'constant-column'])
})

test.each([
  ['a code in 15% of the rows', 0.15, () => -9999],
  ['a code in most rows', 0.6, () => -9999],
  ['two codes', 0.2, (y) => Math.sign(y - 3) * 999],
  ['another unit', 0.15, (y) => 1000 * (y + 10)],
])('responses with %s hide no effect', async (_, share, spoil) => {
  const draw = (x, random) => {
    const y = 4 * x.x1 + 2 * x.x2 + 0.3 * random.normal()
    return { y: random.uniform() < share ? spoil(y) : y }
  }
  expect(await errorsAmong(12, (seed) => records(400, 6, draw, seed), ['x1', 'x2'])).toBeLessThan(3)
})

test('a column that decides which responses are remote is selected too', async () => {
  const table = linear(400, (x, random) =>
    random.uniform() < 0.3 * x.x3 ** 2 ? { y: 4321 + random.normal() } : {},
  )
  expect((await select(table)).selected.toSorted()).toEqual(['x1', 'x3'])
})

test.each([
  ['one 99 among 0 and 1', 1, (row) => row === 5 && 99],
  ['3% of -99 on a scale of three', 2, (row) => row % 33 === 0 && -99],
  ['as many codes as answers', 1, (row) => row % 5 === 0 && 98 + (row % 2)],
])('%s hides no effect', async (_, top, code) => {
  const table = records(500, 6, (x, random, row) => ({
    y: code(row) || Math.max(0, Math.min(top, Math.round(top * x.x1 + 0.3 * random.normal()))),
  }))
  expect(await selectedIn(table)).toEqual(['x1'])
})

test('a treatment with four plots a level is found', async () => {
  const table = records(32, 2, (_, random, row) => ({
    treatment: `t${row % 8}`,
    y: 3 * (row % 8) + random.normal(),
  }))
  expect(await selectedIn(table)).toEqual(['treatment'])
})

test('levels that had to be pooled are named', async () => {
  const table = linear(900, (_, __, row) => ({ site: `s${row % 150}` }))
  expect((await select(table)).warnings).toMatchObject([
    { code: 'levels-pooled', message: expect.stringContaining('site') },
  ])
})

test.each([1, 2])(
  'the tails of a logarithm are not credited to neighbours (seed %i)',
  async (seed) => {
    const draw = (_, random) => {
      const z = random.normal()
      const neighbour = () => Math.exp(2 * (0.9 * z + 0.44 * random.normal()))
      return {
        a: Math.exp(2 * z),
        b: neighbour(),
        c: neighbour(),
        y: 2 * z + 0.1 * random.normal(),
      }
    }
    expect(await selectedIn(records(20_000, 0, draw, seed))).toEqual(['a'])
  },
)

test('a slope that differs over 20 levels is fitted in full', async () => {
  const table = records(4000, 2, (x, random, row) => ({
    site: `s${row % 20}`,
    y: Math.sin(row % 20) * (x.x1 - 0.5) + 0.01 * random.normal(),
  }))
  const { selected, model } = await select(table)
  expect(selected.toSorted()).toEqual(['site', 'x1'])
  expect(model.responses[0].explained).toBeGreaterThan(0.98)
})
