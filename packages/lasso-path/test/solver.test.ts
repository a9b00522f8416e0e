import { createRandom } from '@vs/core'
import { Workspace } from '@vs/kernels'
import { ElasticNet, lassoSolver, lassoSolverCapacity } from '@vs/lasso-path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { randomColumns, violation } from './helpers'

function solverOn(columns, options) {
  const rows = columns[0].length
  const space = new Workspace(
    (rows + 1) * columns.length + lassoSolverCapacity(rows, columns.length),
  )
  const x = space.matrix(rows, columns.length)
  for (const [j, column] of columns.entries()) x.column(j).set(column)
  return lassoSolver(space, x, options)
}

test('one solver meets the optimality conditions for changing weights, responses and starts', () => {
  const problem = fc.record({
    seed: fc.nat(),
    rows: fc.integer({ min: 5, max: 60 }),
    groups: fc.array(fc.constantFrom(1, 1, 1, 2, 4), { minLength: 1, maxLength: 70, size: 'max' }),
    single: fc.boolean(),
    correlation: fc.constantFrom(0, 0.7, 0.999),
    intercept: fc.boolean(),
    ridge: fc.constantFrom(0, 0, 0.5),
  })
  const holds = ({ seed, rows, single, correlation, intercept, ridge, ...drawn }) => {
    const random = createRandom(seed)
    const groups = single ? drawn.groups.map(() => 1) : drawn.groups
    const width = groups.reduce((a, b) => a + b)
    const x = randomColumns(random, rows, width, correlation)
    const factors = groups.map((_, g) => (g === 2 && rows > 20 ? 0 : 0.5 + random.uniform()))
    const penalty = new ElasticNet(1, ridge)
    const solver = solverOn(x, { groups, penaltyFactors: factors, intercept, penalty })
    let start = new Float64Array(width)
    for (const share of [0.5, 0.01, 0.1, 1e-3]) {
      const response = x[0].map((value, i) => 3 + value - x[width - 1][i] / 2 + random.normal())
      const weights = response.map(() => random.uniform() ** 4)
      const lambda = share * solver.largestLambda({ response, weights })
      const fit = solver.solve({ response, weights, lambda, start, tolerance: 1e-13 })
      start = fit.coefficients
      expect(fit.converged).toBe(true)
      const answer = { intercepts: [fit.intercept], coefficients: [fit.coefficients] }
      const terms = { x, y: [response], weights, groups, factors, intercept, ridge, lambda }
      expect(violation(terms, answer)).toBeLessThan(1e-3 * lambda)
    }
  }
  fc.assert(fc.property(problem, holds), { seed: 1, numRuns: 400, endOnFailure: true })
})

test.each([398, 600])(
  'a wrong start of %i columns, which crowds the working set, does no harm',
  (count) => {
    const random = createRandom(5)
    const x = randomColumns(random, 60, 900, 0.3)
    const response = x[899].map((value) => value + random.normal())
    const start = x.map((_, j) => (j < count ? 0.1 : 0))
    const fit = solverOn(x).solve({ response, lambda: 0.02, start, tolerance: 1e-12 })
    const answer = { intercepts: [fit.intercept], coefficients: [fit.coefficients] }
    expect(fit.converged).toBe(true)
    expect(violation({ x, y: [response], lambda: 0.02 }, answer)).toBeLessThan(1e-8)
  },
)
