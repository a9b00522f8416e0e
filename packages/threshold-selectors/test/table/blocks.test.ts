import { disguise, simulateTable, tableScenarios } from '@vs/scenarios'
import { blocks } from '@vs/threshold-selectors'
import { describe, expect, test } from 'vitest'
import { codesOf, records, select, selectedIn } from './helpers'

// A small α keeps chance selections out of tests that expect the exact answer.
const strict = blocks({ alpha: 0.002 })

describe('recovery', () => {
  const names = [
    'friedman-100',
    'ishigami',
    'interaction-ar',
    'triple',
    'proxy',
    'mixed',
    'steps',
    'checkerboard-6',
    'parity',
    'sawtooth',
    'ratio',
    'text',
    'classes',
    'three-responses',
    'rare-causes',
  ]
  test.each(names)('finds exactly the relevant columns of %s', async (name) => {
    const { data, truth } = simulateTable(name, 3)
    expect((await strict.select(data)).selected.toSorted()).toEqual(truth.selected.toSorted())
  })

  test('selects from noise at times, and no more often than α allows', async () => {
    let alarms = 0
    for (let seed = 0; seed < 100; seed++) {
      const { data } = simulateTable(
        { ...tableScenarios['noise-t3'], rows: 60, predictors: 6 },
        seed,
      )
      alarms += Number((await blocks({ alpha: 0.5 }).select(data)).selected.length > 0)
    }
    expect(alarms).toBeGreaterThan(3)
    expect(alarms).toBeLessThan(50)
  })

  test('a neighbour takes no credit for a sharp interaction that the fit cannot follow', async () => {
    const table = records(6000, 2, ({ x1, x2 }, random) => ({
      near1: x1 + 0.05 * random.normal(),
      near2: x2 + 0.05 * random.normal(),
      y: Number(x1 > x2) + 0.1 * random.normal(),
    }))
    expect(await selectedIn(table)).toEqual(['x1', 'x2'])
  })

  test('finds two correlated columns whose opposite effects hide each other', async () => {
    const { data, truth } = simulateTable('suppressor', 2)
    expect((await blocks().select(data)).selected.toSorted()).toEqual(truth.selected.toSorted())
  })

  test('stops at an exact fit', async () => {
    const { selected, model } = await select(records(200, 8, ({ x1, x2 }) => ({ y: x1 - 2 * x2 })))
    expect(selected.toSorted()).toEqual(['x1', 'x2'])
    expect(model.responses[0].explained).toBeCloseTo(1, 10)
  })

  test('units, offsets and column order change neither the columns nor their evidence', async () => {
    const { data } = simulateTable('twins', 5)
    const [plain, disguised] = [
      await blocks().select(data),
      await blocks().select(disguise(data, 1)),
    ]
    expect(disguised.selected).toEqual(plain.selected)
    disguised.evidence.forEach(({ strength }, k) => {
      expect(strength).toBeCloseTo(plain.evidence[k].strength, 4)
    })
  })
})

describe('what is reported', async () => {
  const table = records(3000, 6, ({ x1, x2, x3 }, random, row) => ({
    copy: 3 - 10 * x1,
    shift: ['day', 'night'][row % 2],
    y: 100 + 6 * x1 + 12 * (x2 - 0.5) * (x3 - 0.5) + 2 * (row % 2) + random.normal(),
  }))
  const selection = await select(table)
  const columns = Object.fromEntries(selection.model.columns.map((each) => [each.name, each]))

  test('of two copies, the first by name is selected and the other stands in', () => {
    expect(selection.selected.toSorted()).toEqual(['copy', 'shift', 'x2', 'x3'])
    expect([columns.copy.standIns, columns.x2.standIns]).toEqual([['x1'], []])
  })

  test('a pure interaction names its partner, and is mapped', () => {
    expect([columns.copy.partners, columns.x2.partners]).toEqual([[], ['x3']])
    const [{ names, at, fitted }] = selection.model.interactions
    expect(names).toEqual(['x2', 'x3'])
    expect(fitted[0][0]).toBeCloseTo(104 + 12 * (at[0][0] - 0.5) * (at[1][0] - 0.5), 0)
  })

  test('shares are those of the true variance, 3 + 1 + 1 + 1', () => {
    const shares = [columns.copy.share, columns.shift.share, columns.x2.share]
    for (const [k, part] of [3, 1, 1].entries()) expect(shares[k]).toBeCloseTo(part / 6, 1)
    expect(selection.model.responses[0].explained).toBeCloseTo(5 / 6, 1)
  })

  test("effects are in the user's units", () => {
    const { at, fitted } = columns.copy.effect
    for (const [k, copy] of at.entries())
      expect(fitted[0][k]).toBeCloseTo(101 + 0.6 * (3 - copy), 0)
    expect(columns.shift.effect.at).toEqual(['day', 'night'])
    expect(columns.shift.effect.fitted[0].map(Math.round)).toEqual([103, 105])
  })

  test('the views show the evidence, each effect and the interaction', () => {
    const kinds = selection.views.map(({ kind }) => kind).join(' ')
    expect(kinds).toBe('table table bars bars plot plot plot plot heatmap')
  })

  test('an interaction is not mapped where there are no rows', async () => {
    const wedge = records(600, 2, ({ x1, x2 }, random) => ({
      x2: x1 + x2,
      y: 8 * x1 * x2 + 0.2 * random.normal(),
    }))
    const [{ fitted }] = (await select(wedge)).model.interactions
    expect([fitted[0].at(-1), fitted.at(-1)[0]]).toEqual([null, null])
    expect([fitted[0][0], fitted.at(-1).at(-1)]).not.toContain(null)
  })

  test('a wide table says which families were skipped', async () => {
    const { model } = await select(records(30, 400, (_, random) => ({ y: random.normal() })))
    const skipped = model.families.filter(({ coverage }) => coverage === 0).map(({ name }) => name)
    expect(skipped).toEqual(['all triples', 'finest detail of all pairs'])
  })

  test('a search that runs out of rows says so', async () => {
    const weigh = (x) => x.reduce((sum, value, j) => sum + value / 2 ** j, 0)
    const coins = records(30, 20, () => ({})).map((x) => Object.values(x).map(Math.round))
    const selection = await select(coins.map((x) => ({ ...x, y: weigh(x) })))
    expect(selection.selected).toHaveLength(10)
    expect([selection.model.stoppedBy, codesOf(selection)]).toEqual(['columns', ['search-limit']])
  })
})
