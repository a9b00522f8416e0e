import { createRandom } from '@vs/core'
import { denseCoefficients, lasso, lassoPath, predict } from '@vs/lasso-path'
import { expect, test } from 'vitest'
import { closeTo, codesOf, drawResponse, named, sum, toSparse } from './helpers'

function thinTable(family, rows, count, density) {
  const random = createRandom(1, family)
  const cell = (share) => (random.uniform() < share ? 1 + random.uniform() : 0)
  const columns = Array.from({ length: count }, (_, j) =>
    Array.from({ length: rows }, () => cell(j < 2 ? 0.4 : density)),
  )
  const eta = columns[0].map((value, i) => value - columns[1][i])
  return { columns, roles: drawResponse(family, eta, random), random }
}

const explained = ({ steps }) => steps.map((step) => step.explained)

test.each([
  ['gaussian', {}],
  ['gaussian', { intercept: false, alpha: 0.5 }],
  ['binomial', { groups: [['x1', 'x5', 'x6']] }],
  ['multinomial', {}],
  ['poisson', { lower: 0 }],
  ['cox', { penaltyFactors: { x3: 0 } }],
])('sparse and dense columns give one %s path with %o', (family, given) => {
  const { columns, roles, random } = thinTable(family, 150, 30, 0.15)
  const data = { ...roles, weights: roles.y.map(() => 0.5 + random.uniform()) }
  const options = { ...given, family, lambdaCount: 6, lambdaRatio: 0.03, tolerance: 1e-13 }
  const [dense, sparse] = [named(columns), toSparse(columns)].map((x) =>
    lassoPath({ x, ...data }, options),
  )
  for (const [k, step] of dense.steps.entries())
    expect(denseCoefficients(sparse, sparse.steps[k])).toEqual(
      closeTo(denseCoefficients(dense, step), 4),
    )
})

test.each(['gaussian', 'binomial'])(
  'a %s support too large for a Gram matrix fits as well',
  (family) => {
    const { columns, roles } = thinTable(family, 1100, 1200, 0.02)
    const options = { family, lambdaCount: 8, lambdaRatio: 0.015 }
    const [dense, sparse] = [named(columns), toSparse(columns)].map((x) =>
      lassoPath({ x, ...roles }, options),
    )
    expect(sparse.steps.at(-1).variables).toBeGreaterThan(400)
    expect(explained(sparse)).toEqual(closeTo(explained(dense), 3))
    expect(sparse.warnings).toEqual([])
  },
)

test('empty sparse columns and copies are set aside, as dense ones are', () => {
  const { columns, roles } = thinTable('gaussian', 60, 3, 0.2)
  const all = [...columns, columns[0].map(() => 0), columns[0].map((value) => -3 * value)]
  const [dense, sparse] = [named(all), toSparse(all)].map((x) =>
    lassoPath({ x, ...roles }, { lambdas: [0.01] }),
  )
  expect(codesOf(sparse)).toEqual(codesOf(dense))
  expect(denseCoefficients(sparse, sparse.steps[0])).toEqual(
    closeTo(denseCoefficients(dense, dense.steps[0]), 7),
  )
})

test.each([{}, { folds: 3 }])(
  'the Selector with %o selects and predicts alike from both',
  async (options) => {
    const { columns, roles } = thinTable('binomial', 400, 40, 0.1)
    const inputs = [named(columns), toSparse(columns)]
    const [dense, sparse] = await Promise.all(
      inputs.map((x) => lasso(options).select({ x, ...roles })),
    )
    expect(sparse.selected.slice(0, 2).toSorted()).toEqual(['x1', 'x2'])
    const chances = inputs.map((x) => predict(sparse.model, x).predictions.y)
    expect(chances[1]).toEqual(closeTo(chances[0], 10))
    if (!options.folds) expect(sparse.selected).toEqual(dense.selected)
  },
)

test('a text column of thousands of levels, too large to write out, is fitted and selected', async () => {
  const random = createRandom(2)
  const effects = Array.from({ length: 12_000 }, () => 3 * random.normal())
  const rows = Array.from({ length: 60_000 }, (_, row) => row)
  const x = {
    shop: rows.map((row) => `shop ${row % 12_000}`),
    price: rows.map(random.normal),
    other: rows.map(random.normal),
  }
  const y = rows.map((row) => effects[row % 12_000] + x.price[row] + random.normal() / 10)
  const { selected, model } = await lasso().select({ x, y })
  expect(selected).toEqual(['shop', 'price'])
  const fitted = predict(model, x).predictions.y
  expect(sum(fitted.map((each, row) => (each - y[row]) ** 2)) / y.length).toBeCloseTo(0.008, 3)
})
