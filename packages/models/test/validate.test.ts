import { createRandom, datasetOf, InputError, takeRows } from '@vs/core'
import { range } from '@vs/core/numeric'
import { expect, test } from 'vitest'
import { crossValidate } from '../src'

const everything = { select: ({ predictorNames }) => ({ selected: predictorNames }) }

function line(count) {
  const random = createRandom(1, 'validate')
  const a = range(count).map(() => random.normal())
  return { x: { a }, y: a.map((value) => 2 * value + random.normal()) }
}

test("leaving one row out gives the line's closed form, and the mean's", async () => {
  const { x, y } = line(25)
  const mean = (values) => values.reduce((sum, value) => sum + value) / 25
  const [u, v] = [x.a, y].map((values) => values.map((value) => value - mean(values)))
  const spread = 25 * mean(u.map((value) => value ** 2))
  const slope = (25 * mean(u.map((value, i) => value * v[i]))) / spread
  const press = mean(
    u.map((value, i) => ((v[i] - slope * value) / (1 - 1 / 25 - value ** 2 / spread)) ** 2),
  )
  const { methods } = await crossValidate({ line: everything }, { x, y }, { folds: range(25) })
  expect(methods.map(({ name, error, columns }) => [name, error, columns])).toEqual([
    ['line', expect.closeTo(Math.sqrt(press), 8), 1],
    ['mean', expect.closeTo((25 / 24) * Math.sqrt(mean(v.map((value) => value ** 2))), 8), 0],
  ])
})

test('selection is repeated in each fold, so that picking among noise earns nothing', async () => {
  const random = createRandom(2)
  const x = range(100).map(() => range(1000).map(() => random.normal()))
  const greedy = {
    select({ predictors, responses: [y] }) {
      const energy = ({ values }) =>
        values.reduce((sum, value, row) => sum + value * y.values[row], 0) ** 2
      const ranked = predictors
        .map((column) => [column.name, energy(column)])
        .sort((a, b) => b[1] - a[1])
      return { selected: ranked.slice(0, 15).map(([name]) => name) }
    },
  }
  const { methods, summary } = await crossValidate(greedy, { x, y: x.map(() => random.normal()) })
  expect(methods[0].error).toBeGreaterThan(0.9 * methods[1].error)
  expect(summary).toContain('no method predicts')
})

test('the order of the rows changes nothing', async () => {
  const data = datasetOf(line(60))
  const errors = async (rows) => (await crossValidate(everything, rows)).methods[0].errors
  expect(await errors(takeRows(data, range(60).reverse()))).toEqual(
    (await errors(data)).map((error) => expect.closeTo(error, 10)),
  )
})

test("a repeating identifier keeps its subject's rows in one fold", async () => {
  const random = createRandom(3)
  const levels = range(30).map(() => 3 * random.normal())
  const data = range(180).map((row) => ({
    patient_id: row % 30,
    a: random.normal(),
    y: levels[row % 30] + random.normal(),
  }))
  const seen = []
  const spy = {
    select({ identifiers: [id], rowCount }) {
      seen.push([new Set(id.values).size, rowCount])
      return { selected: [] }
    },
  }
  await crossValidate(spy, { data, response: 'y' })
  expect(seen).toEqual(range(5).map(() => [24, 144]))
})

test('a method that refuses the table is left out, unless it is the only one', async () => {
  const fussy = { select: () => Promise.reject(new InputError('Not for me.')) }
  const { methods, warnings } = await crossValidate({ fussy, everything }, line(40))
  expect(methods.map(({ name }) => name)).toEqual(['everything', 'mean'])
  expect(warnings[0].message).toMatch(/fussy.*Not for me/)
  await expect(crossValidate(fussy, line(40))).rejects.toThrow('Not for me.')
})
