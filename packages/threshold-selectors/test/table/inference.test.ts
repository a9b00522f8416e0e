import { logChoose, range, sum } from '@vs/core/numeric'
import { logBetaTail, logNormalTail } from '@vs/core/tails'
import { expect, test } from 'vitest'
import { binaryScore, resampledScore } from '../../src/table/inference/saddlepoint'
import { records, select } from './helpers'

const centred = (values) =>
  Float64Array.from(values, (value) => value - sum(values) / values.length)

/** log P(the z of a random set of so many rows add up to at least `observed`), for whole z. */
function logPermutationTail(z, cases, observed) {
  const ways = range(cases + 1).map(() => new Float64Array(sum(z) + 1))
  ways[0][0] = 1
  for (const value of z)
    for (let k = cases; k > 0; k--)
      for (let total = value; total < ways[k].length; total++)
        ways[k][total] += ways[k - 1][total - value]
  return Math.log(sum(ways[cases].subarray(observed))) - logChoose(z.length, cases)
}

const flags = (rows, ones) => range(rows).map((row) => Number(row < ones))

test.each([
  ['a perfect separator of 11 rows in 38', range(38), range(11).map((k) => 27 + k)],
  ['a near separator', range(38), [20, ...range(10).map((k) => 28 + k)]],
  ['five cases in 40', range(40), [33, 35, 37, 38, 39]],
  ['a flag on 6 rows in 200', flags(200, 6), [0, 1, 2, 3, 50, 51, 52, 53, 54, 55]],
  ['a flag on cases only', flags(200, 4), range(10)],
])('for %s, the tail is within a factor of 3 of the exact test', (_, z, cases) => {
  const y = Float64Array.from(z, (_, row) => Number(cases.includes(row)))
  const score = binaryScore(
    centred(z),
    y,
    y.map(() => cases.length / y.length),
  )
  const exact = logPermutationTail(z, cases.length, sum(cases.map((row) => z[row])))
  expect(exact).toBeLessThan(Math.log(1e-4))
  expect(Math.abs(logNormalTail(score) - exact)).toBeLessThan(Math.log(3))
})

test('a rare column against rare amounts gets a binomial tail, and not the normal one', () => {
  const [z, e] = [centred(flags(1000, 10)), centred(flags(1000, 20))]
  // Three of the column's ten rows hold one of the twenty amounts.
  const normal = (3 - 0.2) / Math.sqrt(10 * 0.02 * 0.98)
  const [atLeast, beyond] = [3, 4].map((k) => logBetaTail(0.98, 11 - k, k))
  const tail = logNormalTail(resampledScore(z, e, normal))
  expect(logNormalTail(normal)).toBeLessThan(beyond - 10)
  expect(tail).toBeLessThan(atLeast)
  expect(tail).toBeGreaterThan(beyond)
})

test('a straight line costs little more than its Bonferroni t test', async () => {
  const table = records(60, 20, ({ x1 }, random) => ({
    y: 4 * x1 + 2 * random.uniform() ** 0.5 * Math.sign(random.normal()),
  }))
  const [x, y] = ['x1', 'y'].map((name) => centred(table.map((row) => row[name])))
  const dot = (a, b) => sum(a.map((value, row) => value * b[row]))
  const logP = logBetaTail(dot(x, y) ** 2 / dot(x, x) / dot(y, y), 1 / 2, 58 / 2) + Math.log(20)
  const { columns, nearMisses } = (await select(table, {}, { alpha: 0.5 })).model
  const { log10P } = [...columns, ...nearMisses].find(({ name }) => name === 'x1')
  expect(log10P).toBeLessThan(0.75 * (logP / Math.LN10) + 1)
})

test('a gene that separates two classes is found among a thousand, in 38 rows', async () => {
  const table = records(38, 1000, ({ x1 }, _, row) => ({
    x1: x1 + Number(row < 11),
    y: row < 11 ? 'AML' : 'ALL',
  }))
  expect((await select(table)).selected).toEqual(['x1'])
})
