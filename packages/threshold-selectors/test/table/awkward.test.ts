import { createRandom, takeRows, toDataset } from '@vs/core'
import { range } from '@vs/core/numeric'
import { simulateTable, tableScenarios } from '@vs/scenarios'
import { blocks } from '@vs/threshold-selectors'
import { describe, expect, test } from 'vitest'
import { codesOf, records, select, selectedIn } from './helpers'

/** In how many of so many draws the answer is wrong. */
async function errorsIn(name, runs, sizing = {}, alpha = 0.05) {
  let errors = 0
  for (const seed of range(runs)) {
    const { data, truth } = simulateTable({ ...tableScenarios[name], ...sizing }, seed)
    const { selected } = await blocks({ alpha }).select(data)
    errors += Number(selected.toSorted().join() !== truth.selected.toSorted().join())
  }
  return errors
}

test.each([
  ['noise-unbalanced-30', { predictors: 40 }],
  ['noise-zero-amounts', { rows: 400, predictors: 35 }],
  ['noise-subjects', { rows: 160 }],
  ['noise-walks', { rows: 120 }],
])('%s seldom raises an alarm', async (name, sizing) => {
  expect(await errorsIn(name, 12, sizing)).toBeLessThan(4)
})

test.each(['rare-large', 'skew-spread', 'subjects', 'walks', 'survival', 'rare-levels'])(
  '%s is mostly exactly right',
  async (name) => expect(await errorsIn(name, 6, {}, 0.02)).toBeLessThan(3),
)

test('the effects of pooled levels are not credited to columns that go with them', async () => {
  expect(await errorsIn('pooled-levels', 1, { predictors: 7 }, 0.002)).toBe(0)
})

test('a change of spread, and a chance of far values, are called what they are', async () => {
  const spread = await blocks({ alpha: 0.002 }).select(
    simulateTable({ ...tableScenarios['skew-spread'], rows: 3000 }, 1).data,
  )
  expect(spread.model.spreadOnly).toHaveLength(1)
  expect(spread.summary).toMatch(/x\d+ changes the spread/)
  const draw = (seed) =>
    records(
      1500,
      4,
      ({ x1 }, random) => ({
        y: random.normal() + 100 * Number(random.uniform() < 0.1 * x1 ** 6),
      }),
      seed,
    )
  const found = []
  for (const seed of range(6)) found.push((await select(draw(seed))).model.columns[0])
  expect(
    found.filter((each) => each?.name === 'x1' && each.foundIn === 'tail').length,
  ).toBeGreaterThan(3)
})

describe('related rows', () => {
  test.each([
    ['subjects', 'subject', /related within patient_id/],
    ['walks', 'time', /related along date/],
  ])('%s are found, said, and the same in any order of the rows', async (name, role, words) => {
    const { data } = simulateTable(name, 1)
    const found = await blocks().select(data)
    expect([found.model.relatedRows.role, codesOf(found)]).toEqual([role, ['related-rows']])
    expect(found.summary).toMatch(words)
    const shuffled = takeRows(data, createRandom(1).shuffle(range(data.rowCount)))
    const declared = await blocks().select({
      ...shuffled,
      identifiers: [],
      [role]: shuffled.identifiers[0],
    })
    expect(declared.selected).toEqual(found.selected)
    expect(declared.model.responses[0].explained).toBeCloseTo(found.model.responses[0].explained, 4)
  })

  test('a date is not used when a selected column accounts for the trend', async () => {
    let [found, used] = [0, 0]
    for (const seed of range(12)) {
      const draw = ({ x1 }, random, row) => {
        const level = Math.sin(row / 20) + x1
        return { level, date: new Date(2020, 0, 1 + row), y: 2 * level + random.normal() }
      }
      const { selected, model } = await select(records(200, 3, draw, seed))
      found += Number(selected.includes('level'))
      used += Number(model.relatedRows !== null)
    }
    expect(found).toBeGreaterThan(10)
    expect(used).toBeLessThan(6)
  })
})

describe('weights', () => {
  const table = records(300, 4, ({ x1, x2 }, random, row) => ({
    w: 1 + (row % 3),
    y: Number(random.uniform() < 0.2 + 0.5 * Math.round(x1)),
    ...Object.fromEntries([x1, x2].map((value, j) => [`x${j + 1}`, Math.round(value)])),
  })).map(({ x3, x4, ...row }) => row)

  test('a count of 2 is two copies of the row', async () => {
    const counted = await select(table, { weights: 'w', weightKind: 'counts' })
    const copied = await select(
      table.flatMap((row) => Array(row.w).fill(row)),
      { ignore: 'w' },
    )
    expect(counted.model.columns).toEqual(copied.model.columns)
    expect(counted.model.rowCount).toBe(600)
  })

  test('sampling weights say which rows count, and their scale adds no evidence', async () => {
    const survey = records(800, 4, ({ x1, x2 }, random, row) => ({
      w: row % 2 ? 1 + x2 : 1e-3,
      y: (row % 2 ? 3 * x1 : 3 * x2) + random.normal(),
    }))
    const roles = { weights: 'w', weightKind: 'sampling' }
    const selection = await select(survey, roles)
    const scaled = await select(
      survey.map((row) => ({ ...row, w: 1000 * row.w })),
      roles,
    )
    expect(selection.selected).toEqual(['x1'])
    expect(scaled.evidence[0].strength).toBeCloseTo(selection.evidence[0].strength, 6)
  })
})

test('a column that sets only the exposure or the number of trials is not selected', async () => {
  const table = records(400, 4, ({ x1, x2 }, random) => {
    const trials = Math.ceil(5 + 60 * x2)
    const y = range(trials).filter(() => random.uniform() < 0.05 + 0.15 * x1).length
    return { trials, exposure: Math.log(trials), y }
  })
  expect(await selectedIn(table, { trials: 'trials', ignore: 'exposure' })).toEqual(['x1'])
  expect(await selectedIn(table, { offset: 'exposure', ignore: 'trials' })).toEqual(['x1'])
})

test('rows are taken in any form', async () => {
  const table = records(100, 3, ({ x1 }, random) => ({ y: 4 * x1 + random.normal() }))
  const loose = await blocks().select({
    x: table.map(({ y, ...x }) => x),
    y: table.map(({ y }) => y),
  })
  expect(loose.model.columns).toEqual(
    (await blocks().select(toDataset(table, { response: 'y' }))).model.columns,
  )
})
