import { createRandom } from '@vs/core'
import { lassoPath } from '@vs/lasso-path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  denseFit,
  deviation,
  linearTable,
  named,
  randomColumns,
  residualsOf,
  sum,
  violation,
} from './helpers'

const TIGHT = { tolerance: 1e-13, lambdaCount: 8, lambdaRatio: 0.003 }

/** Checks each step in the coordinates in which the penalty is stated. */
function expectOptimal(path, { x, y, weights, ...terms }, standardize = true) {
  const scales = x.map((column) => (standardize ? deviation(column, weights) : 1))
  const scaled = x.map((column, j) => column.map((value) => value / scales[j]))
  expect(path.warnings.map(({ code }) => code)).not.toContain('not-converged')
  for (const step of path.steps) {
    const { intercepts, coefficients } = denseFit(path, step)
    const answer = {
      intercepts,
      coefficients: coefficients.map((b) => b.map((value, j) => value * scales[j])),
    }
    const problem = { ...terms, x: scaled, y, weights, lambda: step.lambda }
    expect(violation(problem, answer)).toBeLessThan(1e-4 * step.lambda + 1e-9)
  }
}

const PENALTIES = [
  { name: 'the lasso' },
  { name: 'the elastic net', alpha: 0.4 },
  { name: 'ridge regression', alpha: 0 },
  { name: 'the group lasso', width: 3 },
  { name: 'the group elastic net', width: 2, alpha: 0.7 },
  { name: 'the multi-response lasso', responses: 3 },
  { name: 'the multi-response group elastic net', responses: 2, width: 2, alpha: 0.5 },
]

test.each(PENALTIES)(
  '$name meets its optimality conditions',
  ({ alpha = 1, width = 1, responses = 1 }) => {
    const drawn = fc.record({
      seed: fc.nat(),
      rows: fc.integer({ min: 12, max: 50 }),
      count: fc.integer({ min: 2, max: 25 }),
      correlation: fc.constantFrom(0, 0.6, 0.99),
      standardize: fc.boolean(),
      intercept: fc.boolean(),
      forced: fc.boolean(),
    })
    const holds = ({ seed, rows, count, correlation, standardize, intercept, forced }) => {
      const random = createRandom(seed)
      const x = randomColumns(random, rows, count * width, correlation).map((column, j) =>
        column.map((value) => (1 + (j % 3)) * value + 1),
      )
      const y = randomColumns(random, rows, responses).map((noise, m) =>
        noise.map((value, i) => value + (m + 1) * x[0][i] - x[1][i]),
      )
      const weights = y[0].map(() => 0.1 + random.uniform())
      const given = Array.from({ length: count }, (_, g) =>
        forced && g === 0 ? 0 : 0.5 + random.uniform(),
      )
      const names = Object.keys(named(x))
      const groups = given.map((_, g) => names.slice(g * width, (g + 1) * width))
      const penaltyFactors = given.flatMap((factor) => Array(width).fill(factor))
      const options = {
        ...TIGHT,
        alpha,
        standardize,
        intercept,
        penaltyFactors,
        ...(width > 1 && { groups }),
      }
      const path = lassoPath(
        { x: named(x), y: named(y, 'y'), weights },
        { ...options, standardizeResponses: false },
      )
      const factors = given.map((factor) => (Math.sqrt(width) * factor * count) / sum(given))
      const ridge = (1 - alpha) / (responses === 1 ? deviation(y[0], weights, intercept) : 1)
      expectOptimal(
        path,
        { x, y, weights, groups: given.map(() => width), factors, intercept, l1: alpha, ridge },
        standardize,
      )
    }
    fc.assert(fc.property(drawn, holds), { seed: 2, numRuns: 25, endOnFailure: true })
  },
)

test('the adaptive lasso is the lasso with factors from least squares', () => {
  const drawn = fc.record({ seed: fc.nat(), power: fc.constantFrom(0.5, 1, 2) })
  const holds = ({ seed, power }) => {
    const data = linearTable(seed, 60, 8, 0.5)
    const x = Object.values(data.x)
    const pilot = lassoPath(data, { lambdas: [0] })
    const sizes = denseFit(pilot, pilot.steps[0]).coefficients[0].map(
      (b, j) => Math.abs(b) * deviation(x[j]),
    )
    const factors = sizes.map((size) => (Math.max(...sizes) / size) ** power)
    expectOptimal(lassoPath(data, { ...TIGHT, adaptive: power }), { x, y: [data.y], factors })
  }
  fc.assert(fc.property(drawn, holds), { seed: 3, numRuns: 20 })
})

test.each([
  { alpha: 0, responses: 1 },
  { alpha: 0.005, responses: 1 },
  { alpha: 0.02, responses: 2 },
])('a support too large for a Gram matrix is optimal too: %o', ({ alpha, responses }) => {
  const random = createRandom(4)
  const x = randomColumns(random, 20, 1500, 0.5)
  const y = randomColumns(random, 20, responses)
  const path = lassoPath(
    { x: named(x), y: named(y, 'y') },
    { ...TIGHT, alpha, standardizeResponses: false },
  )
  expect(path.steps.at(-1).variables).toBeGreaterThan(400)
  expectOptimal(path, {
    x,
    y,
    l1: alpha,
    ridge: (1 - alpha) / (responses === 1 ? deviation(y[0]) : 1),
  })
})

test('a tall table, read in slabs, is solved as well', () => {
  const { x, y, random } = linearTable(6, 1301, 7, 0.5)
  const weights = y.map(random.uniform)
  expectOptimal(lassoPath({ x, y, weights }, TIGHT), { x: Object.values(x), y: [y], weights })
})

test.each([1, 3])('the path converges on smooth spectra with %i responses', (responses) => {
  const random = createRandom(7)
  const amounts = randomColumns(random, 60, 12)
  const peak = (k, j) => Math.exp(-(((j / 80 - k / 11) / 0.25) ** 2))
  const x = Array.from({ length: 80 }, (_, j) =>
    amounts[0].map(
      (_, i) => sum(amounts.map((amount, k) => amount[i] * peak(k, j))) + 1e-6 * random.normal(),
    ),
  )
  const y = amounts
    .slice(4, 4 + responses)
    .map((amount) => amount.map((value) => value + random.normal() / 20))
  const path = lassoPath(
    { x: named(x), y: named(y, 'y') },
    { lambdaRatio: 1e-5, lambdaCount: 25, tolerance: 1e-10, standardizeResponses: false },
  )
  expectOptimal(path, { x, y })
})

test('the reported gap bounds the distance to the optimum', () => {
  const data = linearTable(8, 40, 30, 0.8)
  const x = Object.values(data.x)
  const y = [data.y, x[3].map((value, i) => value + data.y[i])]
  const solve = (tolerance) =>
    lassoPath(
      { x: data.x, y: named(y, 'y') },
      { tolerance, lambdaCount: 10, standardize: false, standardizeResponses: false },
    )
  const objectives = (path) =>
    path.steps.map((step) => {
      const fit = denseFit(path, step)
      const sizes = x.map((_, j) => Math.hypot(...fit.coefficients.map((b) => b[j])))
      return Math.hypot(...residualsOf(x, y, fit).flat()) ** 2 / 80 + step.lambda * sum(sizes)
    })
  const loose = solve(0.05)
  const least = objectives(solve(1e-13))
  const excess = objectives(loose).map((value, k) => 1 - least[k] / value)
  expect(Math.max(...excess)).toBeGreaterThan(1e-8)
  for (const [k, { gap }] of loose.steps.entries()) {
    expect(gap).toBeLessThanOrEqual(0.05)
    expect(excess[k]).toBeLessThanOrEqual(gap + 1e-12)
  }
})
