import { createRandom } from '@vs/core'
import {
  denseCoefficients,
  ElasticNet,
  lasso,
  lassoPath,
  mcp,
  penaltyChecks,
  scad,
} from '@vs/lasso-path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  closeTo,
  denseFit,
  familyTable,
  linearTable,
  named,
  randomColumns,
  residualsOf,
  sum,
} from './helpers'

describe.each([new ElasticNet(), new ElasticNet(0.3, 2), mcp(), mcp({ gamma: 1.2 }), scad()])(
  '$spec.name',
  (penalty) => {
    for (const { name, run } of penaltyChecks(penalty)) test(name, run)
  },
)

test('the checks catch a wrong proximal step', async () => {
  const { run } = penaltyChecks({
    ...mcp(),
    shrink: (length, step) => Math.max(0, length - step),
  }).find(({ id }) => id === 'shrink')
  await expect(run()).rejects.toThrow('is not the minimiser')
})

// The least-squares coefficients are 3 and 1.
const ORTHOGONAL = { x: { a: [1, 1, -1, -1], b: [1, -1, 1, -1] }, y: [9, 7, 3, 1] }

test.each([
  [{ penalty: 'mcp' }, [3, 0.3]],
  [{ penalty: 'scad' }, [3, 0.2]],
  [{ penalty: mcp({ gamma: 5 }) }, [2.75, 0.25]],
  [{ penalty: scad({ gamma: 5 }) }, [8 / 3, 0.2]],
  [{ upper: 1 }, [1, 0.2]],
  [{ upper: { b: 0 } }, [2.2, 0]],
  [{ relax: true }, [3, 1]],
  [{ relax: 0.5 }, [2.6, 0.6]],
])('on orthogonal columns, case %# has its closed form', (options, expected) => {
  const path = lassoPath(ORTHOGONAL, { ...options, lambdas: [0.8] })
  expect(denseCoefficients(path, path.steps[0])).toEqual(closeTo(expected, 5))
})

test.each(['gaussian', 'binomial', 'poisson', 'cox'])(
  'MCP leaves strong %s effects unshrunk',
  (family) => {
    const data = familyTable(family, 1, 600, 20)
    const path = lassoPath(data, { family, penalty: 'mcp' })
    const step = path.steps.findLast(({ variables }) => variables === 2)
    const exact = lassoPath(
      { ...data, x: { x1: data.x.x1, x2: data.x.x2 } },
      { family, lambdas: [0] },
    )
    expect(path.warnings).toEqual([])
    expect(denseCoefficients(path, step).slice(0, 2)).toEqual(
      closeTo(denseCoefficients(exact, exact.steps[0]), 2),
    )
  },
)

test('bounded coefficients meet the conditions of Karush, Kuhn and Tucker', () => {
  const drawn = fc.record({
    seed: fc.nat(),
    count: fc.integer({ min: 2, max: 40 }),
    responses: fc.constantFrom(1, 1, 3),
    lower: fc.constantFrom(0, -0.1),
    upper: fc.constantFrom(0.3, 100),
  })
  const holds = ({ seed, count, responses, lower, upper }) => {
    const random = createRandom(seed)
    const x = randomColumns(random, 30, count, 0.5)
    const y = randomColumns(random, 30, responses).map((noise) =>
      noise.map((each, i) => each + x[0][i] - x[1][i]),
    )
    const lambdas = [0.3, 0.05, 0.005]
    const options = {
      lower,
      upper,
      lambdas,
      standardize: false,
      standardizeResponses: false,
      tolerance: 1e-12,
    }
    const path = lassoPath({ x: named(x), y: named(y, 'y') }, options)
    for (const step of path.steps) {
      const fit = denseFit(path, step)
      const residuals = residualsOf(x, y, fit)
      for (const [j, column] of x.entries()) {
        const b = fit.coefficients.map((each) => each[j])
        const length = Math.hypot(...b)
        const free = residuals.map((r, m) => {
          const score =
            sum(r.map((each, i) => each * column[i])) / 30 -
            (length && (step.lambda * b[m]) / length)
          return (b[m] <= lower && score < 0) || (b[m] >= upper && score > 0) ? 0 : score
        })
        expect(Math.hypot(...free)).toBeLessThan((length ? 0 : step.lambda) + 1e-5)
        expect(b.every((each) => each >= lower && each <= upper)).toBe(true)
      }
    }
  }
  fc.assert(fc.property(drawn, holds), { seed: 1, numRuns: 30, endOnFailure: true })
})

test("a criterion's refit keeps within the bounds", async () => {
  const { selected, model } = await lasso({ lower: 0, upper: 1.5 }).select(linearTable(1, 400, 6))
  expect(selected).toEqual(['x1', 'x3'])
  expect(model.coefficients[0][0]).toBeCloseTo(1.5, 9)
})

test('cross-validation relaxes the lasso where a few effects are strong', async () => {
  const data = linearTable(1, 200, 300)
  const [plain, relaxed] = [
    await lasso({ rule: '1se' }).select(data),
    await lasso({ relax: true }).select(data),
  ]
  const least = ({ crossValidation: { errors, best } }) => errors[best]
  expect(relaxed.crossValidation.relax).toBeGreaterThan(0)
  expect(least(relaxed)).toBeLessThan(least(plain))
})

test.each([
  [{ lower: 1 }, 'Each lower bound must be a number, at most 0; got 1.'],
  [{ upper: { x9: 1 } }, 'upper: there is no predictor "x9"'],
  [{ penalty: 'mpc' }, 'mcp'],
  [{ penalty: 'mcp', alpha: 0.5 }, 'Give either alpha'],
  [{ penalty: { shrink() {} } }, 'a method "value"'],
  [{ relax: 2 }, 'relax must be'],
])('bad option %# is refused by name', (options, message) => {
  expect(() => lassoPath(ORTHOGONAL, options)).toThrow(message)
})
