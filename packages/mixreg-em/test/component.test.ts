import { componentOf, components, lassoAuto, predict } from '@vs/mixreg-em'
import { componentChecks } from '@vs/mixreg-em/conformance'
import { describe, expect, test } from 'vitest'
import { drawn, sum } from './helpers'

const variance = ({ y, weights }, eta) =>
  sum(y.map((value, row) => weights[row] * (value - eta[row]) ** 2)) / sum(weights)
const normal = {
  name: 'normal',
  dimension: 1,
  logDensity: (y, eta, [v]) => -((y - eta) ** 2 / v + Math.log(2 * Math.PI * v)) / 2,
  fit: (rows) => [variance(rows, rows.regress(rows.weights))],
}

describe.each([
  ['the Gaussian component', components.gaussian],
  ['a lifted one', () => componentOf(normal)],
])('%s', (_, factory) => {
  test.each(componentChecks(factory))('$name', ({ run }) => run())
})

test('the checks catch a fit that does not climb', async () => {
  let calls = 0
  const careless = { ...normal, fit: (rows) => [normal.fit(rows)[0] * (1 + (calls++ % 5))] }
  const { run } = componentChecks(() => componentOf(careless)).find(({ id }) => id === 'ascent')
  await expect(run()).rejects.toThrow(/It fell/)
})

test('a lifted Gaussian finds the optimum of the built-in one', async () => {
  const { data } = drawn(200, 1, (random, row) => {
    const [x, idle] = [random.normal(), random.normal()]
    return { x, idle, y: 50 + (row % 2 ? 30 : -20) * x + 5 * random.normal() }
  })
  const options = { clusters: [1, 2], plain: true, force: 'x' }
  const lifted = await lassoAuto({ ...options, component: componentOf(normal) }).select(data)
  const builtIn = await lassoAuto({ ...options, noise: 'gaussian' }).select(data)
  expect(lifted.model.logLikelihood).toBeCloseTo(builtIn.model.logLikelihood, 4)
  expect(lifted.model.dimension).toBe(builtIn.model.dimension)
  expect(() => predict(lifted.model, data)).toThrow(/no component "normal"/)
})
