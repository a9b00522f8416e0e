import { readFileSync } from 'node:fs'
import { jklDivergence, klDivergence, loadModel, predict } from '@vs/mixreg-em'
import { simulateMixture } from '@vs/scenarios'
import { describe, expect, test } from 'vitest'
import { jointDensities, sum } from './helpers'

const savedText = readFileSync(new URL('fixtures/model-v1.json', import.meta.url), 'utf8')
const saved = loadModel(savedText)
const row = { x: 0.5, site: 'north', y1: 1, y2: -1 }

const line = (intercept, variance, extra = {}) => ({
  weight: 1,
  intercepts: [intercept],
  coefficients: [[2]],
  variances: [variance],
  loadings: [],
  degreesOfFreedom: [],
  ...extra,
})
const mixtureOf = (...components) => ({ responses: ['y'], predictors: [{ name: 'x' }], components })

describe('prediction', () => {
  test('intervals are the quantiles of the noise, Gaussian or Student', () => {
    const upper = (component) => predict(mixtureOf(component), { x: [3] }).intervals.upper.y[0]
    expect(upper(line(1, 4))).toBeCloseTo(7 + 2 * 1.644853627, 6)
    expect(upper(line(1, 4, { degreesOfFreedom: [3] }))).toBeCloseTo(7 + 2 * 2.353363435, 6)
  })

  test("between groups far apart, each end is a quantile of one group's noise", () => {
    const far = mixtureOf(line(0, 1, { weight: 0.5 }), line(100, 1, { weight: 0.5 }))
    const { predictions, intervals } = predict(far, { x: [0] })
    expect(predictions.y[0]).toBeCloseTo(50, 9)
    expect(intervals.lower.y[0]).toBeCloseTo(-1.281551566, 6)
    expect(intervals.upper.y[0]).toBeCloseTo(101.281551566, 6)
  })

  test.each(['four-groups', 'two-heavy-tails'])('true intervals cover 90%% of %s', (scenario) => {
    const { data, truth } = simulateMixture(scenario, 1)
    const { lower, upper } = predict(truth.mixture, data).intervals
    const inside = data.responses.flatMap(({ name, values }) =>
      [...values].map((value, i) => Number(value > lower[name][i] && value < upper[name][i])),
    )
    expect(Math.abs(sum(inside) / inside.length - 0.9)).toBeLessThan(0.03)
  })

  test("a row's responses inform its memberships, and never its prediction", () => {
    const { memberships, predictions } = predict(saved, [
      row,
      { ...row, y2: null },
      { ...row, y1: null, y2: null },
    ])
    const joint = jointDensities(saved, row)
    expect(memberships[0][0]).toBeCloseTo(joint[0] / sum(joint), 9)
    expect(new Set(memberships[0]).size).toBe(3)
    expect(new Set(predictions.y1).size).toBe(1)
  })

  test('a row without a predictor gets nothing from a version 1 model, and is counted', () => {
    const { predictions, labels, warnings } = predict(saved, [{ ...row, x: null }, row])
    expect([predictions.y1[0], labels[0]]).toEqual([Number.NaN, null])
    expect(warnings.at(-1).message).toMatch(/1 row/)
  })

  test('a missing column, an unseen level or text for numbers is named', () => {
    expect(() => predict(saved, [{ site: 'north' }])).toThrow(/column "x"/)
    expect(predict(saved, [row, { ...row, site: 'moon' }]).warnings[0].message).toMatch(/moon/)
    expect(() => predict(saved, [{ ...row, x: 'high' }])).toThrow(/"x" holds text/)
  })
})

describe('saved models', () => {
  test('a version 1 file opens whole, and predicts what its parameters say', () => {
    expect(saved).toMatchObject({ ...JSON.parse(savedText), version: 2 })
    const { groupPredictions } = predict(saved, [{ x: 2, site: saved.predictors[0].levels[0] }])
    const { intercepts, coefficients } = saved.components[1]
    expect(groupPredictions[1].y1[0]).toBeCloseTo(
      intercepts[0] + 2 * coefficients[0][saved.terms.indexOf('x')],
      9,
    )
  })

  test('damage is refused, with its place', () => {
    const damaged = (change) => {
      const model = JSON.parse(savedText)
      change(model)
      return () => loadModel(JSON.stringify(model))
    }
    expect(() => loadModel(savedText.slice(0, 100))).toThrow(/not valid JSON/)
    expect(() => loadModel('null')).toThrow(/not a model/)
    expect(damaged((model) => Object.assign(model, { version: 3 }))).toThrow(/version 3/)
    expect(damaged((model) => model.components[1].coefficients[0].pop())).toThrow(
      /components.1.coefficients.0/,
    )
    expect(damaged((model) => model.components[0].variances.fill(-1))).toThrow(/variances/)
    expect(damaged((model) => model.components.pop())).toThrow(/add up to 1/)
  })
})

describe('divergences', () => {
  const rows = { x: [-1, 0, 2] }
  const [s, t] = [mixtureOf(line(0, 1)), mixtureOf(line(1, 4, { coefficients: [[3]] }))]

  test('KL between two regressions matches its closed form, within its standard error', () => {
    const expected = sum(rows.x.map((x) => Math.LN2 + (1 + (1 + x) ** 2) / 8 - 0.5)) / 3
    const { value, standardError } = klDivergence(s, t, rows)
    expect(standardError).toBeLessThan(0.01)
    expect(Math.abs(value - expected)).toBeLessThan(4 * standardError)
  })

  test('JKL is zero for equal laws, below KL, and at most −log(1 − ρ)/ρ', () => {
    expect(jklDivergence(s, s, rows).value).toBeCloseTo(0, 12)
    expect(jklDivergence(s, t, rows).value).toBeLessThan(klDivergence(s, t, rows).value)
    const far = mixtureOf(line(1000, 1))
    expect(jklDivergence(s, far, rows, { rho: 0.25 }).value).toBeCloseTo(-4 * Math.log(0.75), 9)
  })

  test('KL from correlated noise to its margins is their mutual information', () => {
    const component = {
      ...line(0, 1),
      intercepts: [0, 0],
      coefficients: [[0], [0]],
      variances: [1, 2],
      loadings: [[1, -2]],
    }
    const law = (extra) => ({ ...mixtureOf({ ...component, ...extra }), responses: ['a', 'b'] })
    const independent = law({ variances: [2, 6], loadings: [] })
    const { value, standardError } = klDivergence(law({}), independent, rows)
    expect(Math.abs(value + Math.log(1 - 4 / 12) / 2)).toBeLessThan(4 * standardError)
  })
})

test('a file that the first release wrote predicts the numbers that it did', () => {
  const { model, rows, expected } = JSON.parse(
    readFileSync(new URL('fixtures/released.json', import.meta.url), 'utf8'),
  )
  const numbersOf = ({ predictions, intervals: { lower, upper }, memberships }) =>
    [predictions, lower, upper, memberships].flatMap(Object.values).flat()
  const found = numbersOf(predict(loadModel(JSON.stringify(model)), rows))
  expect(found).toEqual(numbersOf(expected).map((value) => expect.closeTo(value, 6)))
})
