import { readFileSync } from 'node:fs'
import { createRandom } from '@vs/core'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { slopeHeuristic } from '../src'

const fixture = (file) => readFileSync(new URL(`fixtures/${file}`, import.meta.url), 'utf8')

function readModels(name) {
  const lines = fixture(`${name}.csv`).trim().split('\n').slice(1)
  return lines.map((line) => {
    const [model, ...numbers] = line.split(',')
    const [pen, complexity, contrast] = numbers.map(Number)
    return { model, pen, complexity, contrast }
  })
}

function expectClose(actual, expected) {
  expect(actual).toHaveLength(expected.length)
  for (const [i, value] of expected.entries()) {
    expect(Math.abs(actual[i] - value)).toBeLessThanOrEqual(1e-8 * Math.abs(value))
  }
}

/** Nested models whose fit gains `gain(D)` nats at the D-th parameter. */
function nested(count, gain, rows = 1000) {
  let logLikelihood = 0
  return Array.from({ length: count }, (_, i) => {
    logLikelihood += gain(i + 1)
    const complexity = i + 1
    return {
      model: `m${complexity}`,
      pen: complexity / rows,
      complexity,
      contrast: -logLikelihood / rows,
    }
  })
}

const elbowAt = (size) => (dimension) => (dimension <= size ? 50 : 0.5 + 0.1 * Math.sin(dimension))
const codes = ({ warnings }) => warnings.map(({ code }) => code)

describe.each(['badtail', 'logshape', 'outliers', 'tenrows', 'ties'])('on %s', (name) => {
  const models = readModels(name)
  const capushe = JSON.parse(fixture(`${name}.json`))

  test.each([
    ['bisquare', capushe.DDSE],
    ['least-squares', capushe.DDSE_leastSquares],
  ])("slope estimation by %s gives capushe's slopes, plateau and model", (regression, expected) => {
    const { model, ddse } = slopeHeuristic(models, { regression })
    const { fit, interval, start, length } = ddse.plateau
    expect(model).toBe(expected.model)
    expect(ddse.fits.map((each) => each.model)).toEqual(expected.modelForEachSlope)
    expectClose(
      ddse.fits.map(({ slope }) => slope),
      expected.slopes,
    )
    expectClose(interval, expected.interval)
    expectClose([fit.intercept, fit.slope], Object.values(expected.finalLine))
    expect([start + 1, length, fit.points]).toEqual([
      [expected.plateauStarts].flat()[expected.selectedPlateau - 1],
      [expected.plateauLengths].flat()[expected.selectedPlateau - 1],
      expected.pointsUsed,
    ])
  })

  test.each(['ddse', 'jump'])('%s ignores units, offsets and the order of the rows', (method) => {
    const { model, slope } = slopeHeuristic(models, { method })
    for (const scale of [1e-14, 1e12]) {
      const disguised = createRandom(1)
        .shuffle(models)
        .map((row) => ({ ...row, pen: 7 * row.pen, contrast: scale * (row.contrast + 1000) }))
      const choice = slopeHeuristic(disguised, { method })
      expect(choice.model).toBe(model)
      expect((7 * choice.slope) / scale / slope).toBeCloseTo(1, 6)
    }
  })
})

test.each(['badtail', 'logshape', 'outliers', 'ties'])(
  "on %s the dimension jump gives capushe's path and model",
  (name) => {
    const expected = JSON.parse(fixture(`${name}.json`)).Djump
    const { model, slope, jump } = slopeHeuristic(readModels(name), { method: 'jump' })
    expect(model).toBe(expected.model)
    expect(jump.path.map((step) => step.model)).toEqual(expected.modelPath)
    expectClose(
      jump.path.map(({ kappa }) => kappa),
      expected.kappaBreakpoints,
    )
    expectClose([slope], [expected.kappaMin])
  },
)

const anyTable = fc
  .array(fc.tuple(fc.nat(30), fc.integer({ min: -50, max: 50 })), { minLength: 1, maxLength: 40 })
  .map((rows) =>
    rows.map(([pen, contrast], i) => ({ model: `m${i}`, pen, complexity: pen, contrast })),
  )

test('each step of the jump path minimises the penalised contrast until the next', () => {
  const holds = (models) => {
    const { path } = slopeHeuristic(models).jump
    path.forEach(({ kappa, model }, step) => {
      const between = (kappa + (path[step + 1]?.kappa ?? kappa + 2)) / 2
      const score = ({ pen, contrast }) => contrast + between * pen
      expect(score(models.find((row) => row.model === model))).toBe(Math.min(...models.map(score)))
    })
  }
  fc.assert(fc.property(anyTable, holds), { seed: 1 })
})

test('any table gives a result of finite numbers', () => {
  const holds = (models, method) => {
    const finite = (_, value) => {
      if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${value}`)
      return value
    }
    expect(JSON.stringify(slopeHeuristic(models, { method }), finite)).toContain('"model":"m')
  }
  fc.assert(fc.property(anyTable, fc.constantFrom('ddse', 'jump'), holds), {
    seed: 2,
    numRuns: 500,
  })
})

test('a collection with a long linear tail draws no warning', () => {
  expect(slopeHeuristic(nested(40, elbowAt(6)))).toMatchObject({ model: 'm6', warnings: [] })
})

test.each([
  ['still curves', (dimension) => 100 / dimension ** 1.5],
  ['stops soon after the elbow', elbowAt(22)],
  ['falls steadily but far faster than chance', (dimension) => (dimension <= 3 ? 200 : 8)],
])('a collection that %s has not reached its linear regime', (_, gain) => {
  expect(codes(slopeHeuristic(nested(40, gain)))).toContain('no-linear-regime')
})

test.each(['ddse', 'jump'])('%s says when the other calibration disagrees', (method) => {
  const { warnings } = slopeHeuristic(readModels('badtail'), { method })
  expect(warnings.at(-1).message).toMatch(/disagree.*"m013".*"m016"/)
})

test.each(['ddse', 'jump'])('a table too small for %s gets its elbow and a warning', (method) => {
  const choice = slopeHeuristic(nested(7, elbowAt(3)), { method })
  expect([choice.model, choice.rule, codes(choice)]).toEqual(['m3', 'rough', ['too-few-models']])
})

test('given the number of rows, the BIC chooses from a table too small to calibrate', () => {
  const choice = slopeHeuristic(nested(4, elbowAt(4)), { rows: 1000 })
  expect(choice).toMatchObject({ model: 'm4', rule: 'bic', slope: null })
})

test('thinning the fits of a large table keeps its choice and slope', () => {
  const random = createRandom(3)
  const models = nested(600, (dimension) => (dimension <= 40 ? 30 : random.normal() ** 2 / 2))
  const [all, thinned] = [slopeHeuristic(models), slopeHeuristic(models, { maxFits: 60 })]
  expect([all.ddse.fits.length, thinned.ddse.fits.length]).toEqual([599, 60])
  expect(thinned.model).toBe(all.model)
  expect(thinned.slope / all.slope).toBeCloseTo(1, 1)
})

test('a row with a missing cell is left out and named', () => {
  const models = nested(30, elbowAt(4))
  models[19].contrast = null
  const { model, warnings } = slopeHeuristic(models)
  expect(model).toBe('m4')
  expect(warnings).toEqual([{ code: 'rows-left-out', message: expect.stringMatching(/: 20\./) }])
})

test.each([
  [[], {}, /no model/],
  [[{ model: 'a', pen: 1, contrast: 1 }], {}, /no column "complexity"/],
  [[{ model: 'a', pen: 1, complexity: -1, contrast: 1 }], {}, /complexity in row 1/],
  [[{ model: 'a', pen: 1, complexity: 1, contrast: 'low' }], {}, /"contrast".*row 1/],
  [[{ model: 'a', pen: 1, complexity: 1, contrast: Infinity }], {}, /"contrast".*row 1/],
  [nested(3, elbowAt(1)), { method: 'jumps' }, /Did you mean "jump"/],
  [nested(3, elbowAt(1)), { facter: 2 }, /Did you mean "factor"/],
])('bad input is refused by name (%#)', (models, options, message) => {
  expect(() => slopeHeuristic(models, options)).toThrow(message)
})
