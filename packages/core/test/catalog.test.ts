import { createCatalog, DEFAULT_SEED, fromXY, InputError, PluginError } from '@vs/core'
import { replaceWithSpecs } from '@vs/core/remote'
import { expect, test } from 'vitest'

const data = fromXY({ a: [1, 2, 3], b: [2, 1, 5] }, [1, 0, 1])
const candidates = ['p', 'q'].map((id, dimension) => ({ id, dimension, logLikelihood: 0 }))
const source = './mine.js'
const selecting = (select) =>
  createCatalog([{ source, selectors: { mine: () => ({ select }) } }]).selector('mine')
const choosing = (choose) =>
  createCatalog([{ source, criteria: { mine: () => ({ choose }) } }]).criterion('mine')
const throwing = (error) => () => {
  throw error
}

test("fills in what the smallest selector leaves out, and passes the data's warnings on", async () => {
  const warnings = [{ code: 'read', message: 'Skipped a title.' }]
  const selector = selecting((_, { seed }) => ({ selected: ['b', 'b'], summary: `Seed ${seed}` }))
  expect(selector.spec).toEqual({ name: 'mine', options: {} })
  expect(await selector.select({ ...data, warnings })).toEqual({
    selected: ['b'],
    evidence: [{ name: 'b', strength: 1 }],
    model: null,
    summary: `Seed ${DEFAULT_SEED}`,
    warnings,
  })
})

test('fills in what the smallest criterion leaves out', () => {
  const choice = choosing(() => ({ id: 'q' })).choose(candidates, { rows: 3 })
  expect(choice).toEqual({ id: 'q', scores: [1, 0], diagnostics: {}, warnings: [] })
})

test.each([
  [undefined, /no "selected"/],
  [{ selected: [0] }, /no "selected"/],
  [{ selected: ['a', 'y', 'c'] }, /not predictors: y, c/],
  [{ selected: [], evidence: [{ name: 'a', strength: Number.NaN }] }, /"evidence"/],
  [{ selected: [], warnings: ['careful'] }, /"warnings"/],
  [{ selected: [], views: [null] }, /"views"/],
  [{ selected: [], groups: { labels: [1], memberships: [] } }, /"groups"/],
])('names a selector that returns %j', async (result, fault) => {
  const error = await selecting(() => result)
    .select(data)
    .catch((thrown) => thrown)
  expect(error).toBeInstanceOf(PluginError)
  expect(error.message).toMatch(/^The selector "mine" of \.\/mine\.js returned/)
  expect(error.message).toMatch(fault)
})

test.each([
  [() => ({ id: 'r' }), /"mine".*no candidate has: "r"/],
  [() => ({ id: 'p', scores: [1] }), /"mine".*"scores"/],
  [async () => ({ id: 'p' }), /"mine".*must not be async/],
  [throwing('Oops'), /criterion "mine" of \.\/mine\.js failed: Oops/],
])('names a criterion that misbehaves (%#)', (choose, message) => {
  expect(() => choosing(choose).choose(candidates, { rows: 3 })).toThrow(message)
})

test('blames the criterion, not the selector that called it', async () => {
  const criterion = choosing(throwing(new TypeError('Oops')))
  const selector = selecting(() => criterion.choose(candidates, { rows: 3 }))
  await expect(selector.select(data)).rejects.toThrow(/^The criterion "mine"/)
})

test("keeps a plugin's InputError an InputError, and an abort an abort", async () => {
  const refused = selecting(throwing(new InputError('Too few rows.'))).select(data)
  await expect(refused).rejects.toThrow(
    new InputError('The selector "mine" of ./mine.js: Too few rows.'),
  )
  const controller = new AbortController()
  const aborted = selecting((_, { signal }) => {
    controller.abort()
    signal.throwIfAborted()
  }).select(data, { signal: controller.signal })
  await expect(aborted).rejects.toHaveProperty('name', 'AbortError')
})

test('builds nested Selectors and Criteria again from their Specs', async () => {
  const catalog = createCatalog([
    {
      criteria: { nth: ({ n }) => ({ choose: (all) => ({ id: all[n].id }) }) },
      selectors: {
        ask: ({ criterion }) => ({
          select: () => ({ selected: [], model: criterion.choose(candidates).id }),
        }),
      },
    },
  ])
  const selector = catalog.selector('ask', { criterion: catalog.criterion('nth', { n: 1 }) })
  const [revived] = catalog.revive(JSON.parse(JSON.stringify(replaceWithSpecs([selector]))))
  expect(revived.spec).toEqual(selector.spec)
  expect((await revived.select(data)).model).toBe('q')
})

test('refuses unknown names, clashing names and things that are not factories', () => {
  const module = { selectors: { first: () => ({}), flat: { select() {} } } }
  const catalog = createCatalog([module, module])
  expect(() => catalog.selector('frist')).toThrow(/no selector "frist".*first/)
  expect(() => catalog.criterion('constructor')).toThrow(InputError)
  expect(() => catalog.selector('first')).toThrow(/method "select"/)
  expect(() => catalog.selector('flat')).toThrow(/must be a function/)
  const rival = { source, selectors: { first: () => ({}) } }
  expect(() => createCatalog([module, rival])).toThrow(/"first" of \.\/mine\.js has the name/)
})
