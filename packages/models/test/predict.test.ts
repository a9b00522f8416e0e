import { readFileSync } from 'node:fs'
import { createRandom, datasetOf } from '@vs/core'
import { range } from '@vs/core/numeric'
import { describe, expect, test } from 'vitest'
import { coefficientTable, loadModel, predict, saveSelection, toModel } from '../src'
import { modelChecks } from '../src/conformance'
import { coefficientMatrix } from '../src/matrix'

const everything = { select: ({ predictorNames }) => ({ selected: predictorNames }) }
const fit = (input) => toModel(everything.select(datasetOf(input)), input)

function simulate(seed, count, respond = (eta, random) => eta + random.normal()) {
  const random = createRandom(seed, 'predict')
  const x = range(count).map((row) => ({ dose: random.normal(), site: 'aabc'[row % 4] }))
  return { x, y: x.map(({ dose, site }) => respond(dose + Number(site === 'b'), random)) }
}
const joined = ({ x, y }) => x.map((row, i) => ({ ...row, y: y[i] }))
const asClass = (eta, random) => (eta + random.normal() > 0.5 ? 'yes' : 'no')

describe.each([
  ['numbers', undefined],
  ['two classes', () => simulate(1, 100, asClass)],
  [
    'three classes',
    () =>
      simulate(
        1,
        100,
        (eta, random) => 'pqr'[Math.min(2, Math.floor(Math.abs(eta + random.normal())))],
      ),
  ],
])('a refit on %s', (_, input) => {
  for (const { name, run } of modelChecks(everything, { input })) test(name, run)
})

test('a refit is least squares, with its textbook standard errors', () => {
  // Σ(x − x̄)² = 10, the slope is 0.8 and the residual sum of squares 3.6.
  const table = coefficientTable(fit({ x: { a: [1, 2, 3, 4, 5] }, y: [1, 3, 2, 5, 4] }))
  expect(table[1]).toEqual({
    response: 'y',
    term: 'a',
    estimate: expect.closeTo(0.8, 9),
    standardError: expect.closeTo(Math.sqrt(0.12), 9),
  })
  const { matrix, terms } = coefficientMatrix(table)
  expect([terms, matrix.to1DArray()]).toEqual([
    ['(intercept)', 'a'],
    [expect.closeTo(0.6, 9), expect.closeTo(0.8, 9)],
  ])
})

test('rows that hold the response get the error and the coverage', () => {
  const { accuracy } = predict(fit(simulate(1, 2000)), joined(simulate(2, 4000)), { level: 0.8 })
  expect(accuracy.y).toEqual({
    rows: 4000,
    error: expect.closeTo(1, 0.8),
    coverage: expect.closeTo(0.8, 1),
  })
})

test('classes get probabilities that add up to 1, and the likeliest', () => {
  const { probabilities, classes } = predict(fit(simulate(1, 500, asClass)), {
    dose: [-3, 3],
    site: ['a', 'a'],
  })
  expect(classes.y).toEqual(['no', 'yes'])
  expect(probabilities.y.no[0] + probabilities.y.yes[0]).toBeCloseTo(1, 12)
})

test('a survival model gives the exponential curves that made the data', () => {
  const data = simulate(1, 4000, (eta, random) => -Math.log(random.uniform()) / Math.exp(eta))
  const model = fit({ ...data, event: data.y.map(() => 1) })
  const { survival } = predict(model, { dose: [0, 1], site: ['a', 'a'] }, { times: [0.5] })
  expect(survival.probabilities.flat()).toEqual(
    [Math.exp(-0.5), Math.exp(-0.5 * Math.E)].map((p) => expect.closeTo(p, 1)),
  )
})

describe('odd new rows', () => {
  const model = fit(simulate(1, 400))
  const at = (dose, site) => predict(model, [{ dose, site }])
  const meanAt = (dose, site) => at(dose, site).predictions.y[0]

  test('an unseen level gets the average effect, and a warning', () => {
    expect(meanAt(0, 'z')).toBeCloseTo(
      meanAt(0, 'a') / 2 + meanAt(0, 'b') / 4 + meanAt(0, 'c') / 4,
      10,
    )
    expect(at(0, 'z').warnings[0].message).toContain('site = "z" in row 1')
  })

  test('a missing cell and a code get the same prediction, and a warning', () => {
    expect(meanAt(-999, 'a')).toBe(meanAt(null, 'a'))
    expect(at(null, 'a').warnings.map(({ code }) => code)).toEqual(['cells-filled'])
  })

  test('a missing cell is filled from a twin, whose coefficient may cancel its own', () => {
    const random = createRandom(1)
    const x = range(300)
      .map(() => random.normal())
      .map((a) => ({ a, b: a + random.normal() / 100 }))
    const twins = fit({ x, y: x.map(({ a, b }) => 100 * (a - b) + random.normal() / 10) })
    expect(Math.abs(predict(twins, [{ a: 2, b: null }]).predictions.y[0])).toBeLessThan(1)
  })

  test('rows outside the training data are named', () => {
    const { outside, warnings } = predict(model, { dose: [0, 12], site: ['a', 'a'] })
    expect(outside).toEqual([2])
    expect(warnings[0].message).toMatch(/1 row lies outside.*dose in row 2/)
  })

  test('a matrix of another width is refused', () => {
    const x = range(20).map((row) => [row, (row * row) % 7, (row * 5) % 3])
    const narrow = toModel({ selected: ['x2'] }, { x, y: x.map(([, b], row) => b + (row % 2)) })
    expect(predict(narrow, [[0, 1, 2]]).predictions.y).toHaveLength(1)
    expect(() => predict(narrow, [[9, 0, 1, 2]])).toThrow(
      'have 4 columns, and the model was fitted on 3',
    )
  })
})

describe('files that version 0.1.0 saved', () => {
  const read = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8')
  const expected = JSON.parse(read('predictions'))

  test.each(['lasso', 'selection-lasso'])(
    '%s predicts the same numbers, also when saved again',
    (name) => {
      const model = loadModel(read(name))
      for (const each of [model, loadModel(JSON.stringify(model))]) {
        const { predictions } = predict(each, expected.rows)
        for (const [response, means] of Object.entries(expected[name])) {
          expect(predictions[response]).toEqual(means.map((mean) => expect.closeTo(mean, 12)))
        }
      }
    },
  )

  test('a selection of blocks opens whole, and predict says to refit', () => {
    const model = loadModel(read('selection-blocks'))
    const { spec, selected, evidence, model: own } = JSON.parse(read('selection-blocks'))
    expect(model.selection).toEqual({ spec, selected, evidence, model: own })
    expect(() => predict(model, expected.rows)).toThrow(/Refit with vs select/)
  })
})

test("a saved Selection keeps a plugin's own model beside the refit", () => {
  const selection = { selected: ['dose'], evidence: [], model: { note: 1 } }
  const refit = toModel(selection, simulate(1, 50))
  const loaded = loadModel(
    JSON.stringify(saveSelection(selection, { name: 'mine', options: {} }, refit)),
  )
  expect(loaded).toMatchObject({ ...refit, selection: { selected: ['dose'], model: { note: 1 } } })
})

test.each([
  [(model) => ({ ...model, version: 9 }), /format version 9/],
  [(model) => ({ ...model, coefficients: [[1]] }), /damaged at coefficients/],
  [(model) => ({ ...model, encoding: { ...model.encoding, sources: [] } }), /damaged at encoding/],
  [(model) => ({ ...model, format: 'other' }), /needs the plugin that made it/],
  [() => null, /not a model/],
])('a file that cannot be used is refused (%#)', (spoil, message) => {
  expect(() => loadModel(JSON.stringify(spoil(fit(simulate(1, 50)))))).toThrow(message)
})
