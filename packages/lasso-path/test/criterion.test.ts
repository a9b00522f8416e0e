import { createRandom } from '@vs/core'
import { lasso, lassoPath } from '@vs/lasso-path'
import { describe, expect, test } from 'vitest'
import { closeTo, denseFit, forMostSeeds, named, randomColumns, sum, withRandom } from './helpers'

const namesUpTo = (count) => Array.from({ length: count }, (_, j) => `x${j + 1}`).sort()
const selectedBy = async (data) => (await lasso().select(data)).selected.toSorted()

/** The first `relevant` columns have the coefficient `effect`, beside unit noise. */
function draw(seed, rows, count, relevant, effect) {
  const random = createRandom(seed)
  const columns = randomColumns(random, rows, count)
  const y = columns[0].map(
    (_, i) => effect * sum(columns.slice(0, relevant).map((column) => column[i])) + random.normal(),
  )
  return withRandom({ x: named(columns), y }, random)
}

const takeRows = ({ x, y }, rows) => ({
  x: Object.fromEntries(Object.entries(x).map(([name, v]) => [name, rows.map((i) => v[i])])),
  y: rows.map((i) => y[i]),
})

describe('many effects', () => {
  test.each([
    [100, 60, 40, 1],
    [100, 60, 60, 1],
    [30, 20, 18, 5],
  ])('are found in %i rows of %i columns, %i of them relevant', (rows, count, relevant, effect) =>
    forMostSeeds(async (seed) => {
      const selected = await selectedBy(draw(seed, rows, count, relevant, effect))
      expect(selected).toEqual(expect.arrayContaining(namesUpTo(relevant)))
      expect(selected.length).toBeLessThanOrEqual(relevant + 1)
    }),
  )

  test('get a warning where smaller supports had to be ruled out', async () => {
    const { warnings } = await lasso().select(draw(1, 100, 60, 60, 1))
    expect(warnings.map(({ code }) => code)).toEqual(['many-effects'])
  })

  test('are not imagined where the fit on every column is nearly exact', async () => {
    for (let seed = 0; seed < 20; seed++) {
      expect((await lasso().select(draw(seed, 40, 35, 2, 2))).warnings).toEqual([])
    }
  })

  test('do not carry a choice past maxVariables', async () => {
    const selector = lasso({ maxVariables: 10, rule: 'criterion' })
    expect((await selector.select(draw(1, 100, 60, 60, 1))).selected.length).toBeLessThan(11)
  })
})

describe('weights and copies', () => {
  const table = draw(2, 300, 40, 4, 0.8)
  const { x, y, random } = table
  const rows = [...y.keys()]

  test.each([
    ['large', () => 100],
    ['tiny', () => 1e-9],
    ['uneven', () => Math.exp(random.normal())],
    ['very heavy on three rows', (row) => (row < 3 ? 1000 : 1)],
  ])('%s weights buy no false predictor, and are used in the fit', async (_, weigh) => {
    const weights = rows.map(weigh)
    const { selected, model } = await lasso().select({ x, y, weights })
    expect(selected.toSorted()).toEqual(namesUpTo(4))
    const { x1, x2, x3, x4 } = x
    const exact = lassoPath({ x: { x1, x2, x3, x4 }, y, weights }, { lambdas: [0] })
    const [coefficients] = denseFit(exact, exact.steps[0]).coefficients
    expect(model.coefficients[0]).toEqual(closeTo(coefficients, 8))
  })

  test('five copies of each row have the likelihoods of one', async () => {
    const copied = takeRows(table, Array(5).fill(rows).flat())
    const [once, often] = [await lasso().select(table), await lasso().select(copied)]
    expect(often.selected).toEqual(once.selected)
    expect(often.candidates[0].logLikelihood).toBeCloseTo(once.candidates[0].logLikelihood, 6)
  })

  test('rows of next to no weight have no say, even if they are most of the table', async () => {
    const mixed = y.map((value, i) => (i < 100 ? value : 10 * x.x9[i]))
    const weights = rows.map((i) => (i < 100 ? 1 : 1e-8))
    expect(await selectedBy({ x, y: mixed, weights })).toEqual(namesUpTo(4))
  })

  test('the counts of a frequency table are evidence', async () => {
    const bit = (place) => Array.from({ length: 16 }, (_, row) => (row >> place) & 1)
    const [a, b, c, outcome] = [0, 1, 2, 3].map(bit)
    const weights = a.map((value, i) => (value === outcome[i] ? 600 : 400))
    expect(await selectedBy({ x: { a, b, c }, y: outcome, weights, weightKind: 'counts' })).toEqual(
      ['a'],
    )
  })
})

test('the summary names the selected predictors', async () => {
  expect((await lasso().select(draw(3, 50, 5, 1, 3))).summary).toMatch(/^Selected 1 of 5 .*: x1\.$/)
})

describe('outliers', () => {
  test.each([1, 2, 3])('do not pay for a rare predictor in their row (seed %i)', async (seed) => {
    const { x, y } = draw(seed, 300, 10, 1, 1)
    const rare = y.map((_, row) => Number(row < 5))
    const selected = await selectedBy({ x: { ...x, rare }, y: y.with(0, 25) })
    expect(selected).toContain('x1')
    expect(selected).not.toContain('rare')
  })

  test('are not what the events of a rare outcome are', async () => {
    const random = createRandom(1)
    const [cause, other] = randomColumns(random, 5000, 2)
    const y = cause.map((x) => Number(random.uniform() < 0.01 * Math.exp(x)))
    expect(await selectedBy({ x: { cause, other }, y })).toEqual(['cause'])
  })

  test('leave a rare predictor that has an effect, and its least-squares coefficient', async () => {
    const random = createRandom(1)
    const rare = Array.from({ length: 300 }, (_, row) => Number(row < 4))
    const y = rare.map((flag, row) => 12 * flag + (row === 9 ? 15 : random.normal()))
    const { model } = await lasso().select({ x: { rare }, y })
    expect(model.coefficients[0][0]).toBeCloseTo(sum(y.slice(0, 4)) / 4 - sum(y.slice(4)) / 296, 8)
  })
})
