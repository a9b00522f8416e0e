import { createRandom, datasetOf, takeRows } from '@vs/core'
import { lasso, lassoPath } from '@vs/lasso-path'
import { guardedSlope } from '@vs/slope-heuristic'
import { expect, test } from 'vitest'
import {
  codesOf,
  countPasses,
  familyTable,
  linearTable,
  named,
  randomColumns,
  sum,
} from './helpers'

const selects = async (data, names) =>
  (await lasso().select(data)).selected.toSorted().join() === names
const list = (length, value) => Array.from({ length }, (_, i) => value(i))

function walk(random) {
  let place = 0
  return list(200, () => (place += random.normal()))
}

function patients(random, effect) {
  const own = () => list(40, random.normal).flatMap((value) => Array(8).fill(value))
  const x = named([list(320, random.normal), ...list(10, own)])
  const y = own().map((value, row) => 2 * value + effect * x.x1[row] + random.normal())
  return { data: { ...x, patient_id: list(320, (row) => `P${row >> 3}`), y }, response: 'y' }
}

function walks(random, effect) {
  const x = named(list(8, () => walk(random)))
  const y = walk(random).map((value, row) => value + effect * x.x1[row])
  return {
    data: { ...x, date: list(200, (row) => new Date(Date.UTC(2020, 0, row + 1))), y },
    response: 'y',
  }
}

const blanked = (x, random) =>
  named(
    Object.values(x).map((column) => column.map((each) => (random.uniform() < 0.1 ? null : each))),
  )
const slipped = (values) => values.map((each, row) => (row === 5 ? 100 : 1) * (10 + each))

test.each([
  [
    'a tenth of the cells are blank',
    'x1,x2,x3',
    ({ x, y, random }) => ({ x: blanked(x, random), y }),
  ],
  ['a predictor has a typo', 'x1,x2,x3', ({ x, y }) => ({ x: { ...x, x1: slipped(x.x1) }, y })],
  ['the response has a typo', 'x1,x2,x3', ({ x, y }) => ({ x, y: slipped(y) })],
  ['patients have many rows of noise', '', ({ random }) => patients(random, 0)],
  ['patients have many rows and one effect', 'x1', ({ random }) => patients(random, 0.5)],
  ['random walks are unrelated', '', ({ random }) => walks(random, 0)],
  ['one random walk drives another', 'x1', ({ random }) => walks(random, 1)],
  [
    'flags are rare and the response skewed',
    '',
    ({ y, random }) => ({
      x: named(list(150, () => y.map(() => Number(random.uniform() < 0.015)))),
      y: y.map(() => Math.exp(1.5 * random.normal())),
    }),
  ],
  [
    'ten responses share a signal',
    'x1,x2,x3,x4,x5',
    ({ random }) => {
      const x = randomColumns(random, 50, 8)
      const response = () =>
        x[0].map((_, i) => sum(x.slice(0, 5).map((column) => column[i])) + random.normal())
      return { x: named(x), y: named(list(10, response), 'y') }
    },
  ],
])('the selection is right where %s', async (_, names, change) => {
  const isRight = (seed) => selects(change(linearTable(seed, 300, 25)), names)
  expect(await countPasses(10, isRight)).toBeGreaterThanOrEqual(7)
})

test('given lambdas get the objective on the cells as they are', async () => {
  const { x, y } = linearTable(1, 200, 4)
  const [data, options] = [{ x: { ...x, x1: slipped(x.x1) }, y }, { lambdas: [0.1] }]
  expect((await lasso(options).select(data)).path.steps).toEqual(lassoPath(data, options).steps)
})

test('options by position still fit when a column is empty', async () => {
  const { x, y } = linearTable(1, 100, 4)
  const { selected } = await lasso({ penaltyFactors: [1, 1, 1, 1, 0] }).select({
    x: { none: y.map(() => null), ...x },
    y,
  })
  expect(selected).toContain('x4')
})

test("cross-validation keeps a patient's rows together once the residuals call for it", async () => {
  const selection = await lasso({ rule: 'min', lambdaCount: 20 }).select(
    patients(createRandom(1), 0),
  )
  expect(codesOf(selection)).toContain('related-rows')
})

test('many small effects are not a silent nothing', async () => {
  const speaks = async (seed) => {
    const random = createRandom(seed)
    const x = randomColumns(random, 130, 200)
    const y = x[0].map((_, i) => sum(x.slice(0, 36).map((column) => column[i])) + random.normal())
    const selection = await lasso().select({ x: named(x), y })
    return selection.selected.length > 10 || codesOf(selection).includes('many-effects')
  }
  expect(await countPasses(4, speaks)).toBeGreaterThanOrEqual(3)
})

test("a criterion's name changes nothing", async () => {
  const { x, y } = linearTable(1, 200, 10)
  const data = { x: { ...x, rare: y.map((_, row) => Number(row < 3)) }, y: y.with(0, y[0] + 6) }
  const { choose, penalty } = guardedSlope()
  const [own, bare] = await Promise.all(
    [guardedSlope(), { choose, penalty }].map((criterion) => lasso({ criterion }).select(data)),
  )
  expect([bare.selected, bare.candidates]).toEqual([own.selected, own.candidates])
})

test('the best subset of a size is that of an exhaustive search', async () => {
  const isBest = async (seed) => {
    const { x, y } = linearTable(seed, 25, 9, 0.8)
    const names = Object.keys(x)
    const subsets = list(512, (bits) => names.filter((_, j) => (bits >> j) & 1)).filter(
      ({ length }) => length === 4,
    )
    const fits = subsets.map(
      (subset) =>
        lassoPath(
          { x: Object.fromEntries(subset.map((name) => [name, x[name]])), y },
          { lambdas: [0] },
        ).steps[0].explained,
    )
    const { selected } = await lasso({ subsetSize: 4 }).select({ x, y })
    return selected.toSorted().join() === subsets[fits.indexOf(Math.max(...fits))].join()
  }
  expect(await countPasses(6, isBest)).toBeGreaterThanOrEqual(5)
})

test.each([
  ['gaussian', { maxVariables: 4 }],
  ['gaussian', { maxVariables: 4, penaltyFactors: { x9: 0 } }],
  ['gaussian', {}],
  ['binomial', { maxVariables: 4 }],
])('a %s subsample under %o selects what its own table would', async (family, options) => {
  const table = familyTable(family, 1, 160, 30)
  const data = datasetOf({ ...table, y: table.y.with(3, null) })
  const selector = lasso(options)
  const select = selector.resampler(data)
  for (const stride of [2, 3]) {
    const rows = Int32Array.from(list(160, (row) => row).filter((row) => row % stride === 1))
    const { selected } = await selector.select(takeRows(data, rows))
    expect((await select(rows, {})).toSorted()).toEqual(selected.toSorted())
  }
})
