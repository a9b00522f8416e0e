import { expect, test } from 'vitest'
import { errorsAmong, records, selectedIn } from './helpers'

const firstColumns = (count) => Array.from({ length: count }, (_, j) => `x${j + 1}`)
const sumOf = (x, names) => names.reduce((sum, name) => sum + x[name], 0)

test.each([1, 2, 3, 4])('ten equal causes are found in 100 rows (seed %i)', async (seed) => {
  const causes = firstColumns(10)
  const table = records(
    100,
    50,
    (x, random) => ({ y: sumOf(x, causes) + 0.1 * random.normal() }),
    seed,
  )
  expect(await selectedIn(table)).toEqual(causes.toSorted())
})

test('a group of causes is found for one response among several', async () => {
  const causes = firstColumns(10)
  const table = records(110, 80, (x, random) => ({
    y1: random.normal(),
    y2: sumOf(x, causes) + 0.1 * random.normal(),
  }))
  expect(await selectedIn(table)).toEqual(causes.toSorted())
})

test('a cause with missing cells beats its complete proxy', async () => {
  const draw = (x, random) => {
    const cause = x.x1 + 0.06 * random.normal()
    return { cause: random.uniform() < 0.5 ? null : cause, y: 9 * cause + random.normal() }
  }
  expect(await errorsAmong(40, (seed) => records(360, 4, draw, seed), ['cause'])).toBeLessThan(5)
})

test('a proxy with missing cells does not join its complete cause', async () => {
  const table = records(400, 10, (x, random) => ({
    proxy: x.x1 > 0.6 ? null : x.x1 + 0.05 * random.normal(),
    y: 7 * x.x1 + random.normal(),
  }))
  expect(await selectedIn(table)).toEqual(['x1'])
})

test('rows that lack a strong cause do not drown the test of a weak one', async () => {
  const draw = (x, random) => {
    const weak = x.x1 + 0.3 * random.normal()
    return {
      x1: random.uniform() < 0.4 ? null : x.x1,
      weak,
      y: 15 * x.x1 + 1.2 * weak + random.normal(),
    }
  }
  expect(
    await errorsAmong(12, (seed) => records(400, 10, draw, seed), ['weak', 'x1']),
  ).toBeLessThan(5)
})

test.each([1, 2, 3, 4])(
  'faint relatives do not stand in for a missing cause (seed %i)',
  async (seed) => {
    const table = records(
      200,
      1,
      ({ x1 }, random) => ({
        ...Object.fromEntries(firstColumns(7).map((name) => [name, x1 + 0.9 * random.normal()])),
        cause: random.uniform() < 0.5 ? null : x1,
        y: 15 * x1 + random.normal(),
      }),
      seed,
    )
    expect(await selectedIn(table)).toEqual(['cause'])
  },
)

test('every active factor of a designed experiment is found in 16 runs', async () => {
  const draw = (_, random, row) => {
    const [a, b, c, d] = [1, 2, 4, 8].map((bit) => (row & bit ? 1 : -1))
    return { a, b, c, d, y: 3 * a + 2 * b + 2 * c + 0.3 * random.normal() }
  }
  expect(await errorsAmong(8, (seed) => records(16, 0, draw, seed), ['a', 'b', 'c'])).toBeLessThan(
    3,
  )
})
