import { expect, it } from 'vitest'
import { expEach, log1pEach } from '../src'

const x = new Float64Array(2501).map((_, i) => -190 + 0.35 * i)
const worstError = (actual, expected) =>
  Math.max(...actual.map((value, i) => Math.abs(value / expected[i] - 1)))

it('exponentiates an array of any length', () => {
  expect(worstError(expEach(x, x.slice()), x.map(Math.exp))).toBeLessThan(1e-13)
  const ends = Float64Array.of(-Infinity, -201, 1e4)
  expect([...expEach(ends, ends)].map(Math.log)).toEqual([
    -Infinity,
    -Infinity,
    expect.closeTo(700),
  ])
})

it('keeps the digits of log(1 + x) for a tiny x', () => {
  const values = x.map(Math.exp)
  const expected = values.map((value) => Math.log1p(value / 4))
  expect(worstError(log1pEach(0.25, values, values), expected)).toBeLessThan(1e-13)
})
