import { rowwiseFamily } from '@vs/families'
import { denseCoefficients, lasso, lassoPath, loadModel, modelOf, predict } from '@vs/lasso-path'
import { modelChecks } from '@vs/models/conformance'
import { describe, expect, test } from 'vitest'
import {
  closeTo,
  codesOf,
  countPasses,
  familyTable,
  linearTable,
  logistic,
  named,
  sum,
} from './helpers'

describe.each(['binomial', 'multinomial', 'poisson', 'negative-binomial', 'cox'])(
  '%s',
  (family) => {
    test('is detected, and its clear effects are selected', async () => {
      const isRight = async (seed) => {
        const { selected, path } = await lasso().select(familyTable(family, seed, 400, 15))
        return path.family.name === family && selected.toSorted().join() === 'x1,x2'
      }
      expect(await countPasses(6, isRight)).toBeGreaterThanOrEqual(4)
    })

    test('selects nothing from noise', async () => {
      const isQuiet = async (seed) =>
        (await lasso({ family }).select(familyTable(family, seed, 120, 30, 0))).selected.length ===
        0
      expect(await countPasses(8, isQuiet)).toBeGreaterThanOrEqual(6)
    })

    test('starts its grid where the first predictor is about to enter', () => {
      const data = familyTable(family, 1, 100, 5)
      const [first] = lassoPath(data, { family, lambdaCount: 2 }).steps
      expect([first.variables, first.explained]).toEqual([0, 0])
      expect(
        lassoPath(data, { family, lambdas: [0.98 * first.lambda] }).steps[0].variables,
      ).toBeGreaterThan(0)
    })

    test('has a gap that bounds how much more deviance could be explained', () => {
      const data = familyTable(family, 2, 80, 120)
      const [loose, tight] = [1e-8, 1e-13].map((tolerance) =>
        lassoPath(data, { family, tolerance, lambdaCount: 10, lambdaRatio: 0.15 }),
      )
      expect(Math.max(...loose.steps.map(({ gap }) => gap))).toBeLessThanOrEqual(1e-8)
      for (const [k, { explained }] of loose.steps.entries())
        expect(explained).toBeCloseTo(tight.steps[k].explained, 3)
    })

    test('cross-validates, and its saved model predicts the same', async () => {
      const data = familyTable(family, 3, 200, 6)
      const { model, crossValidation, selected } = await lasso({
        family,
        folds: 4,
        lambdaCount: 20,
      }).select(data)
      const { errors, best, auc, concordance, accuracy } = crossValidation
      expect(errors[best]).toBeLessThan(errors[0])
      expect(selected).toEqual(expect.arrayContaining(['x1', 'x2']))
      const ranking = { binomial: auc, cox: concordance, multinomial: accuracy }[family]
      if (ranking) expect(ranking[best]).toBeGreaterThan(0.6)
      expect(predict(loadModel(JSON.stringify(model)), data.x)).toEqual(predict(model, data.x))
    })
  },
)

describe.each([{}, { folds: 3 }, { basis: 'spline' }])('the model under %o', (options) => {
  for (const { name, run } of modelChecks(lasso(options))) test(name, run)
})

test('many equal effects, which enter the path at once, are all found and no more', async () => {
  const { x, random } = linearTable(1, 2500, 50)
  const relevant = Object.values(x).slice(0, 32)
  const y = x.x1.map((_, i) =>
    Number(random.uniform() < logistic(sum(relevant.map((column) => column[i])) / 2)),
  )
  const { selected } = await lasso().select({ x, y })
  expect(selected).toEqual(expect.arrayContaining(Object.keys(named(relevant))))
  expect(selected.length).toBeLessThan(35)
})

test('the held-out deviance is that of separate fits', async () => {
  const data = familyTable('poisson', 1, 15, 3)
  const options = { family: 'poisson', lambdas: [0.2], tolerance: 1e-12 }
  const { crossValidation } = await lasso({ ...options, folds: 15 }).select(data)
  const deviances = data.y.map((y, row) => {
    const weights = data.y.map((_, i) => Number(i !== row))
    const path = lassoPath({ ...data, weights }, options)
    const mean = predict(modelOf(path, path.steps[0], data), data.x).predictions.y[row]
    return 2 * ((y && y * Math.log(y / mean)) - y + mean)
  })
  expect(crossValidation.errors[0]).toBeCloseTo(sum(deviances) / 15, 4)
})

test('numbers get squared error on a path, and text its own family', () => {
  const data = familyTable('binomial', 1, 80, 3)
  const text = lassoPath({ ...data, y: data.y.map((each) => (each ? 'yes' : 'no')) })
  expect(lassoPath(data).family.name).toBe('gaussian')
  expect(text).toMatchObject({ family: { name: 'binomial' }, classes: ['no', 'yes'] })
  expect(text.steps).toEqual(lassoPath(data, { family: 'binomial' }).steps)
})

test('whole numbers that are straight in their predictors stay Gaussian', async () => {
  const { x, random } = linearTable(1, 400, 6)
  const skewed = x.x1.map((value) => Math.exp(0.8 * value))
  const y = skewed.map((value) => Math.max(0, Math.round(4 + 8 * value + random.normal())))
  const { selected, path } = await lasso().select({ x: { ...x, x1: skewed }, y })
  expect([selected[0], path.family.name]).toEqual(['x1', 'gaussian'])
})

test("a plugin's Family gets the path, the criterion and the model", async () => {
  const family = rowwiseFamily({
    name: 'logit',
    logDensity: (y, eta) => y * eta - Math.log1p(Math.exp(eta)),
    score: (y, eta) => y - logistic(eta),
    curvature: (_, eta) => logistic(eta) * logistic(-eta),
    mean: logistic,
    link: (mean) => Math.log(mean / (1 - mean)),
  })
  const data = familyTable('binomial', 1, 300, 6)
  const [own, builtIn] = [family, 'binomial'].map((each) =>
    lassoPath(data, { family: each, lambdas: [0.02] }),
  )
  expect(denseCoefficients(own, own.steps[0])).toEqual(
    closeTo(denseCoefficients(builtIn, builtIn.steps[0]), 3),
  )
  expect((await lasso({ family }).select(data)).selected).toEqual(
    expect.arrayContaining(['x1', 'x2']),
  )
})

test.each([{}, { rule: 'min' }])(
  'a Basis lets a curved effect in as one predictor, under %o',
  async (options) => {
    const { x, random } = linearTable(1, 400, 5)
    const y = x.x3.map((value) => value * value + random.normal() / 4)
    const { selected, model } = await lasso({ ...options, basis: 'spline' }).select({ x, y })
    expect(selected[0]).toBe('x3')
    const rows = { ...named(Array(5).fill([0, 0, 0])), x3: [-1, 0, 1] }
    expect(predict(model, rows).predictions.y).toEqual(closeTo([1, 0, 1], 0))
  },
)

describe('separable classes', () => {
  const { x } = linearTable(1, 60, 4)
  const data = { x, y: x.x2.map((value) => (value > 0 ? 'up' : 'down')) }

  test.each([{}, { lambdas: [0] }, { lambdas: [0], lower: -1e6 }, { penaltyFactors: { x2: 0 } }])(
    'give a finite path that says so: %o',
    (options) => {
      const path = lassoPath(data, options)
      expect(codesOf(path)).toEqual(['separation'])
      expect(path.steps.flatMap(({ coefficients }) => coefficients[0]).every(Number.isFinite)).toBe(
        true,
      )
    },
  )

  test('give the Selector their separator, and modest probabilities', async () => {
    const selection = await lasso().select(data)
    expect([selection.selected, codesOf(selection)]).toEqual([['x2'], ['separation']])
    expect(predict(selection.model, { x2: [0.1] }).probabilities.y.up[0]).toBeLessThan(0.9)
  })
})

describe('lambda 0 on powers of a narrow range', () => {
  const t = Array.from({ length: 80 }, (_, row) => -9 + (6 * row) / 79)
  const powers = (degree, values) =>
    named(Array.from({ length: degree }, (_, k) => values.map((each) => each ** (k + 1))))
  const y = t.map((value, row) => Math.sin(2 * value) + Math.sin(row * row) / 100)

  test('is the least squares of the centred powers, which span the same', () => {
    const [raw, centred] = [t, t.map((each) => each + 6)].map((values) =>
      lassoPath({ x: powers(9, values), y }, { lambdas: [0] }),
    )
    expect((1 - raw.steps[0].explained) / (1 - centred.steps[0].explained)).toBeCloseTo(1, 5)
    expect(
      denseCoefficients(raw, raw.steps[0])[8] / denseCoefficients(centred, centred.steps[0])[8],
    ).toBeCloseTo(1, 4)
    expect(raw.warnings).toEqual([])
  })

  test('says so where the digits run out', () => {
    expect(codesOf(lassoPath({ x: powers(25, t), y }, { lambdas: [0] }))).toEqual(['collinear'])
  })
})

describe('bad responses are refused by name', () => {
  const { x } = linearTable(1, 30, 3)
  const counts = x.x1.map((_, row) => row % 4)
  const classes = counts.map((each) => 'abab'[each])

  test.each([
    [{ y: counts.with(4, -1) }, { family: 'poisson' }, /"y".*row 5/],
    [{ y: counts.with(4, 0.5).with(1, null) }, { family: 'negative-binomial' }, /"y".*row 5/],
    [{ y: classes.map(() => 'a') }, {}, /"y".*(one class|constant)/],
    [{ y: counts, trials: counts.map(() => 2) }, {}, /row 4.*2 trials/],
    [{ y: counts, event: counts.map(() => 0) }, {}, /no events/],
    [
      { y: classes.with(3, 'c') },
      { folds: 5 },
      /class "c" of "y" has only 1 row: too few for 5 folds/,
    ],
    [{ y: { u: counts, v: counts } }, { family: 'poisson' }, /takes one response/],
    [{ y: counts }, { family: 'poison' }, /poisson/],
  ])('case %#', async (roles, options, message) => {
    await expect(async () => lasso(options).select({ x, ...roles })).rejects.toThrow(message)
  })

  test('but a lone row of a class is only never held out, unless folds were asked for', async () => {
    const { model } = await lasso({ rule: 'min', lambdaCount: 5 }).select({
      x,
      y: classes.with(3, 'c'),
    })
    expect(model.laws[0].classes).toEqual(['a', 'b', 'c'])
  })
})
