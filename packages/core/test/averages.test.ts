import fc from 'fast-check'
import { expect, test } from 'vitest'
import { clamp, meanOf, medianOf, medianOfSorted, selectRank, varianceOf } from '../src/numeric'

test('a row of weight 0 has no say in a mean, even if it is missing', () => {
  expect(meanOf([1, Number.NaN, 4], Float64Array.of(2, 0, 1))).toBe(2)
  expect(meanOf([1, 2], Float64Array.of(0, 0))).toBe(0)
})

test('a variance does not cancel under a large offset', () => {
  expect(varianceOf([1e12 + 1, 1e12 + 3])).toBe(1)
})

test('selection agrees with sorting', () => {
  const lists = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 40 })
  fc.assert(
    fc.property(lists, fc.nat(), (list, draw) => {
      const sorted = Float64Array.from(list).sort()
      const rank = draw % list.length
      expect(selectRank(Float64Array.from(list), rank)).toBe(sorted[rank])
      expect(medianOf(list)).toBe(medianOfSorted(sorted))
    }),
    { seed: 1 },
  )
})

test('clamp holds a value within its limits', () => {
  expect([-2, 0.5, 3].map((value) => clamp(value, 0, 1))).toEqual([0, 0.5, 1])
})

test('selection takes linear time in a column that rises and then falls', () => {
  const tent = new Float64Array(400_001).map((_, i) => -Math.abs(i - 200_000))
  expect(medianOf(tent)).toBe(-100_000)
})
