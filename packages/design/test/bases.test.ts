import { createRandom, toTable } from '@vs/core'
import { basisChecks } from '@vs/core/conformance'
import { range } from '@vs/core/numeric'
import { describe, expect, test } from 'vitest'
import { expand, levels, linear, missing, product, spline, writeTerms } from '../src'

function example() {
  const random = createRandom(1)
  const rows = range(60).map((row) => ({
    a: random.normal(),
    b: Math.exp(random.normal()),
    site: 'xxyz'[row % 4],
  }))
  return toTable(rows).columns
}

describe.each([
  ['linear', linear(), [0]],
  ['missing', missing(), [0]],
  ['levels', levels(), [2]],
  ['spline', spline(), [1]],
  ['product', product(), [0, 2]],
  ['product of levels', product({ of: [levels({ baseline: false }), spline()] }), [2, 1]],
  ['product of a spline', product({ of: [spline()] }), [1, 0]],
])('%s', (_, basis, places) => {
  const columns = () => places.map((j) => example()[j])
  for (const { name, run } of basisChecks(basis, { columns })) test(name, run)
})

test('the checks catch a Basis that standardises the rows that it is given', async () => {
  const leaky = {
    ...linear(),
    write: (_, [{ values }], __, out) =>
      out.set(values.map((value) => value - Math.min(...values))),
  }
  await expect(
    basisChecks(leaky)
      .find(({ id }) => id === 'new-rows')
      .run(),
  ).rejects.toThrow(/other terms/)
})

test("a spline's bend has a hat for its second derivative, and is 0 beyond the data", () => {
  const values = Float64Array.from(range(401), (row) => row / 400)
  const basis = spline({ line: false })
  const { variable } = expand(basis, [{ name: 'a', values }])
  const at = (...points) => {
    const out = new Float64Array(points.length)
    basis.write(variable.state, [{ name: 'a', values: Float64Array.from(points) }], 1, out)
    return out
  }
  const second = (x) =>
    at(x - 1e-4, x, x + 1e-4).reduce((sum, y, i) => sum + [1, -2, 1][i] * y, 0) / 1e-8
  expect([0.1, 0.375, 0.5, 0.9].map((x) => Math.abs(second(x) / second(0.5)))).toEqual(
    [0, 0.5, 1, 0].map((x) => expect.closeTo(x, 3)),
  )
  expect([...at(-3, 0, 1, 9)]).toEqual(range(4).map(() => expect.closeTo(0, 12)))
})

test('a product does not depend on offsets', () => {
  const [a, b] = example()
  const termOf = (...columns) => [...writeTerms([expand(product(), columns)], 60)[0]]
  expect(termOf({ ...a, values: a.values.map((value) => value + 1000) }, b)).toEqual(
    termOf(a, b).map((x) => expect.closeTo(x, 8)),
  )
})
