import { lassoAuto } from '@vs/mixreg-em'
import { expect, test } from 'vitest'
import { drawn, range, sum } from './helpers'

const viewOf = ({ views }, title) => views.find((view) => view.title.startsWith(title))

test('curves are drawn as curves, ranked truly, and mapped in their own order', async () => {
  const { data } = drawn(150, 1, (random, row) => {
    const x = range(4).map(() => random.normal())
    const y = range(14).map((m) => [
      `y${m}`,
      (row % 2) * 6 * Math.sin(m / 4) + 0.5 * x[0] + 2 * x[3] + random.normal(),
    ])
    return Object.fromEntries([...x.map((value, j) => [`x${j}`, value]), ...y])
  })
  const selection = await lassoAuto({ clusters: 2 }).select(data)
  expect(selection.evidence.slice(0, 2).map(({ name }) => name)).toEqual(['x3', 'x0'])
  const { curves } = viewOf(selection, 'Responses')
  expect(Math.abs(curves[0].y[6] - curves[1].y[6])).toBeGreaterThan(4)
  expect(viewOf(selection, 'Slopes in group 1').rows).toEqual(data.responseNames)
  expect(viewOf(selection, 'Equations').caption).toMatch(/Only 3 of the 14 responses/)
})

test('among correlated predictors, no plot strays beyond the data', async () => {
  const { data } = drawn(150, 1, (random) => {
    const [level, tilt] = [random.normal(), 0.01 * random.normal()]
    return { a: level + tilt, b: level - tilt, y: 20 + 500 * tilt + random.normal() / 2 }
  })
  const { views, selected } = await lassoAuto({ clusters: 1, without: 'scale' }).select(data)
  const drawnValues = views
    .filter(({ title }) => title.startsWith('y against'))
    .flatMap(({ points }) => points[0].y)
  expect(selected).toEqual(['a', 'b'])
  expect(sum(drawnValues) / drawnValues.length).toBeCloseTo(sum(data.responses[0].values) / 150, 6)
  expect(Math.max(...drawnValues)).toBeCloseTo(Math.max(...data.responses[0].values), 6)
})
