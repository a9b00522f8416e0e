import { tableFromArrays } from 'apache-arrow'
import { table } from 'arquero'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  createCatalog,
  createRandom,
  datasetOf,
  runTasks,
  splitUnits,
  takeRows,
  toSelector,
  toTable,
} from '../src'
import { densify } from '../src/columns'
import { range } from '../src/numeric'

const cells = {
  a: [1.5, null, 3],
  site: ['b', 'a', 'b'],
  day: [0, 1, 2].map((day) => new Date(864e5 * day)),
}

test.each([
  ['Arrow', tableFromArrays(cells)],
  ['Arquero', table(cells)],
])('an %s table gives the columns of its cells', (_, input) => {
  expect(toTable(input)).toEqual(toTable(cells))
})

test('{ x, y } and { data, response } give one Dataset, and anything else an error that says so', () => {
  const [a, y, subject] = [
    [1, 2, 4],
    [3, 1, 2],
    ['p', 'p', 'q'],
  ]
  expect(datasetOf({ x: { a }, y, subject })).toEqual(
    datasetOf({ data: { a, y, subject }, response: 'y', subject: 'subject' }),
  )
  expect(() => datasetOf([[1, 2]])).toThrow(/\{ x, y \}/)
  expect(() => datasetOf({ x: { a }, y, weight: y })).toThrow('Did you mean "weights"?')
})

test('taking rows of sparse columns is taking them of the dense ones', () => {
  const column = fc.array(fc.constantFrom(0, 0, 1, -2.5), { minLength: 6, maxLength: 6 })
  fc.assert(
    fc.property(
      fc.array(column, { minLength: 1, maxLength: 4 }),
      fc.array(fc.nat(5), { minLength: 1 }),
      (columns, taken) => {
        const rows = columns.map((values) => range(6).filter((row) => values[row] !== 0))
        const starts = range(columns.length + 1).map((j) => rows.slice(0, j).flat().length)
        const x = { rowCount: 6, starts, rows: rows.flat(), values: columns.flat().filter(Boolean) }
        const { predictors } = densify(takeRows(datasetOf({ x, y: range(6) }), taken))
        expect(predictors.map(({ values }) => [...values])).toEqual(
          columns.map((values) => taken.map((row) => values[row])),
        )
      },
    ),
    { seed: 1 },
  )
})

test('folds spread a rare class evenly, and cut a series into runs', () => {
  const y = range(50).map((row) => (row < 5 ? 'rare' : 'usual'))
  const folds = splitUnits(datasetOf({ x: range(50), y }), 5, createRandom(1))
  expect([...folds.slice(0, 5).sort()]).toEqual(range(5))
  const series = datasetOf({ x: range(6), y: range(6), time: [5, 0, 3, 1, 4, 2] })
  expect([...splitUnits(series, 3, createRandom(1))]).toEqual([2, 0, 1, 0, 2, 1])
})

test('a bare selector takes any input, and its tasks stay on the calling thread', async () => {
  const selector = toSelector({ select: ({ predictorNames }) => ({ selected: predictorNames }) })
  expect(await selector.select({ x: { a: [1, 2] }, y: [2, 1] })).toMatchObject({
    selected: ['a'],
    model: null,
  })
  const executor = { run: () => Promise.reject(new Error('It cannot be rebuilt here.')) }
  expect(await runTasks({ executor }, { name: 'one', run: () => 1 }, {}, [{ selector }])).toEqual([
    1,
  ])
})

test("an option may name a plugin's part, whose errors name the plugin", async () => {
  const mine = { source: './mine.js', families: { odd: () => ({ expand: () => JSON.parse('') }) } }
  const host = { selectors: { fit: ({ family }) => ({ select: () => family.expand() }) } }
  const selector = createCatalog([host, mine]).selector('fit', { family: 'odd' })
  await expect(selector.select({ x: [1, 2], y: [2, 1] })).rejects.toThrow(
    'The family "odd" of ./mine.js failed',
  )
})
