import { axpy, dot, multiply, Workspace } from '@vs/kernels'
import { expect, test } from 'vitest'
import { naiveDot, randomVector } from './helpers'

const space = new Workspace(1e5)
const lengths = Array.from({ length: 35 }, (_, length) => length)

test.each(lengths)('the vector kernels match naive loops at length %i', (length) => {
  const [a, b, out] = [0, 1, 2].map(() => randomVector(space, length))
  expect(dot(space, a, b)).toBeCloseTo(naiveDot(a, b), 12)
  multiply(space, a, b, out)
  expect([...out]).toEqual([...a].map((value, i) => value * b[i]))
  const expected = [...b].map((value, i) => value + 0.3 * a[i])
  axpy(space, 0.3, a, b)
  expect([...b]).toEqual(expected)
})
