import { range } from '@vs/core/numeric'
import { simulateTable, tableScenarios } from '@vs/scenarios'
import { blocks } from '@vs/threshold-selectors'
import { expect, test } from 'vitest'
import { records, select } from './helpers'

test('a false discovery rate finds more of many weak effects, and few false ones', async () => {
  const totals = { strict: 0, lenient: 0, false: 0 }
  for (const seed of range(3)) {
    const { data, truth } = simulateTable({ ...tableScenarios['weak-30'], predictors: 200 }, seed)
    const isTrue = (name) => truth.selected.includes(name)
    const { selected, summary } = await blocks({ fdr: 0.1 }).select(data)
    totals.strict += (await blocks().select(data)).selected.filter(isTrue).length
    totals.lenient += selected.filter(isTrue).length
    totals.false += selected.filter((name) => !isTrue(name)).length
    expect(summary).toContain('false discovery rate 0.1')
  }
  expect(totals.lenient).toBeGreaterThan(1.3 * totals.strict)
  expect(totals.false).toBeLessThan(0.25 * totals.lenient)
})

test('it leaves out, and names, a moderate effect that could as well be its twin’s', async () => {
  const draw = ({ x1, x2, x3 }, random) => ({
    twin: x3 + 0.01 * random.normal(),
    y: 4 * x1 + 4 * x2 + 0.9 * x3 + random.normal(),
  })
  let named = 0
  for (const seed of range(10)) {
    const { selected, model } = await select(records(400, 10, draw, seed), {}, { fdr: 0.1 })
    const isTwin = (name) => name === 'x3' || name === 'twin'
    expect(selected).toEqual(expect.arrayContaining(['x1', 'x2']))
    named += Number(model.contested.some(isTwin) && !selected.some(isTwin))
  }
  expect(named).toBeGreaterThan(6)
})

test('all the relevant columns are listed under those that stand for them', async () => {
  const table = records(500, 10, ({ x1, x2, x3 }, random) => ({
    like1: x1 + 0.2 * random.normal(),
    like2: x2 + 0.1 * random.normal(),
    y: 4 * x1 + 20 * (x2 - 0.5) * (x3 - 0.5) + 0.5 * random.normal(),
  }))
  const { selected, model } = await select(table, {}, { alpha: 0.002, allRelevant: true })
  const groups = model.columns.map(({ name, relatives }) => [
    name,
    relatives.map((each) => each.name),
  ])
  expect(Object.fromEntries(groups)).toEqual({ x1: ['like1'], x2: ['like2'], x3: [] })
  expect(selected.slice(3).toSorted()).toEqual(['like1', 'like2'])
})

test('the two error rates exclude each other', () => {
  expect(() => blocks({ alpha: 0.05, fdr: 0.1 })).toThrow(/alpha or fdr/)
  expect(() => blocks({ fdr: 1 })).toThrow(/fdr must be/)
})
