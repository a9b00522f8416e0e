import { range, sum } from '@vs/core/numeric'
import { modelChecks } from '@vs/models/conformance'
import { blocks, loadModel, predict } from '@vs/threshold-selectors'
import { describe, expect, test } from 'vitest'
import { codesOf, records, select } from './helpers'

for (const { name, run } of modelChecks(blocks())) test(`the model ${name}`, run)

const errorOf = (model, rows) => predict(model, rows).accuracy.y.error

test('it follows curves and interactions, and its intervals cover new rows', async () => {
  const draw = ({ x1, x2, x3 }, random) => ({
    y: 3 * Math.sin(6 * x1) + 8 * x2 * x3 + 0.5 * random.normal(),
  })
  const { model } = await select(records(600, 40, draw))
  const { accuracy } = predict(loadModel(JSON.stringify(model)), records(2000, 40, draw, 2))
  expect(accuracy.y.error).toBeLessThan(0.56)
  expect(accuracy.y.coverage).toBeCloseTo(0.9, 1)
})

describe('whole numbers with zeros', () => {
  const lawIn = (model) => model.regression.laws[0].family.name

  test('are an amount if their effects add up, and are never predicted below 0', async () => {
    const draw = ({ x1, x2, x3 }, random) => ({
      y: Math.max(0, Math.round(900 * (x1 + x2 - x3) + 10 * random.normal())),
    })
    const { model } = await select(records(400, 5, draw))
    const { accuracy, predictions, intervals } = predict(model, records(1000, 5, draw, 2))
    expect(lawIn(model)).toBe('gaussian')
    expect(accuracy.y.error).toBeLessThan(45)
    expect(Math.min(...predictions.y, ...intervals.lower.y)).toBe(0)
  })

  test('are counts if their effects multiply', async () => {
    const draw = ({ x1, x2 }, random) => ({
      y: Math.floor(-Math.exp(2 * x1 + 2 * x2 - 1) * Math.log(random.uniform())),
    })
    expect(lawIn((await select(records(400, 5, draw))).model)).toBe('negative-binomial')
  })
})

test('classes get their probabilities', async () => {
  const chance = (x1) => 1 / (1 + Math.exp(3 - 6 * x1))
  const table = records(1500, 4, ({ x1 }, random) => ({
    y: random.uniform() < chance(x1) ? 'yes' : 'no',
  }))
  const rows = [0.2, 0.5, 0.8].map((x1) => ({ x1, x2: 0.5, x3: 0.5, x4: 0.5 }))
  const { yes } = predict((await select(table)).model, rows).probabilities.y
  for (const [k, { x1 }] of rows.entries()) expect(Math.abs(yes[k] - chance(x1))).toBeLessThan(0.1)
})

test('so do many classes', async () => {
  const odds = (x1) => range(8).map((k) => Math.exp(k * (x1 - 0.5)))
  const table = records(2000, 2, ({ x1 }, random) => {
    const draws = odds(x1).map((each) => -Math.log(random.uniform()) / each)
    return { y: `c${draws.indexOf(Math.min(...draws))}` }
  })
  const { y } = predict((await select(table)).model, [{ x1: 0.8, x2: 0.5 }]).probabilities
  for (const [k, each] of odds(0.8).entries())
    expect(Math.abs(y[`c${k}`][0] - each / sum(odds(0.8)))).toBeLessThan(0.08)
})

describe('with one strong column and many faint ones', async () => {
  const draw = (x, random) => ({ y: 8 * x.x1 + 0.5 * sum(Object.values(x)) + random.normal() })
  const { selected, model } = await select(records(300, 60, draw))
  const fresh = records(1500, 60, draw, 2)
  const reduced = fresh.map((row) =>
    Object.fromEntries([...selected, 'y'].map((name) => [name, row[name]])),
  )

  test('the model uses the remainder, and still predicts without it', () => {
    expect(model.restPredicts).toBe(true)
    expect(errorOf(model, fresh)).toBeLessThan(0.85 * errorOf(model, reduced))
    expect(codesOf(predict(model, reduced))).toContain('fewer-columns')
  })

  test('the shares explained are those of new rows', () => {
    const mean = sum(fresh.map(({ y }) => y)) / fresh.length
    const variance = sum(fresh.map(({ y }) => (y - mean) ** 2)) / fresh.length
    const [{ explained, explainedWithRest }] = model.responses
    expect(Math.abs(explained - 1 + errorOf(model, reduced) ** 2 / variance)).toBeLessThan(0.1)
    expect(Math.abs(explainedWithRest - 1 + errorOf(model, fresh) ** 2 / variance)).toBeLessThan(
      0.1,
    )
  })
})

test('columns that won by luck explain little of held-out rows', async () => {
  const shares = []
  for (const seed of range(60)) {
    const noise = records(30, 100, (_, random) => ({ y: random.normal() }), seed)
    const { model } = await select(noise, {}, { alpha: 0.999 })
    const isOfTrends = model.columns.every(
      ({ depth, partners }) => depth === 1 && partners.length === 0,
    )
    if (model.columns.length > 0 && isOfTrends) shares.push(model.responses[0].explained)
  }
  // On the rows that chose it, such a column explains over a quarter.
  expect(sum(shares) / shares.length).toBeLessThan(0.18)
})

test('an effect of the size said to be detectable is found about four times in five', async () => {
  const tableOf = (slope, seed) =>
    records(150, 35, ({ x1 }, random) => ({ y: slope * x1 + random.normal() }), seed)
  const [{ detectable }] = (await select(tableOf(0, 1), {}, {})).model.responses
  const slope = Math.sqrt((12 * detectable) / (1 - detectable))
  let found = 0
  for (const seed of range(30))
    found += Number((await select(tableOf(slope, seed), {}, {})).selected.includes('x1'))
  expect(found).toBeGreaterThan(16)
  expect(found).toBeLessThan(30)
})

describe('the views', async () => {
  const table = records(800, 13, ({ x1, x2, ...rest }, random) => {
    const dose = Math.max(0, x1 - 0.55)
    return { x1: dose, y: 30 * dose * x2 + 3 * sum(Object.values(rest)) + 0.3 * random.normal() }
  })
  const { views, model } = await select(table)

  test('a map shows the value that most rows hold', () => {
    expect(views.find(({ title }) => title === 'x1 × x2').rows).toContain('0')
  })

  test('a curve has a band and a rug, and keeps within the data', () => {
    const { curves, rug } = views.find(({ title }) => title === 'Effect of x1')
    const [{ x, y, band }] = curves
    expect(y.every((value, k) => band.lower[k] < value && value < band.upper[k])).toBe(true)
    expect([x[0], rug[0]]).toEqual([0, 0])
    expect(x.at(-1)).toBeLessThan(0.45)
  })

  test('a cut is captioned', () => {
    const effects = views.filter(({ section }) => section === 'Effects')
    expect([model.columns.length, effects.length]).toEqual([13, 12])
    expect(effects[0].caption).toContain('Only the 12 strongest of 13 variables')
  })
})
