import fc from 'fast-check'
import { expect, test } from 'vitest'
import { byName } from '../src/columns'
import { orderOf, range } from '../src/numeric'

test('orderOf is a stable sort, even of values that differ only in their last bits', () => {
  const close = fc.nat(8).map((steps) => 1 + steps * Number.EPSILON)
  const cell = fc.oneof(
    fc.double(),
    close,
    close.map((x) => -x),
    fc.constantFrom(0, -0, Number.NaN),
  )
  fc.assert(
    fc.property(fc.array(cell, { maxLength: 70 }), (cells) => {
      const [missing, filled] = [true, false].map((wanted) =>
        range(cells.length).filter((i) => Number.isNaN(cells[i]) === wanted),
      )
      filled.sort((a, b) => cells[a] - cells[b] || 0)
      expect([...orderOf(Float64Array.from(cells))]).toEqual([...filled, ...missing])
    }),
    { seed: 1, numRuns: 500 },
  )
})

test('ties go by the given rule', () => {
  expect([...orderOf(Float64Array.of(2, 1, 2, 1), (a, b) => b - a)]).toEqual([3, 1, 2, 0])
})

test('names are ordered as people count, whatever order they come in', () => {
  const names = [
    'Age',
    'age',
    'bmi',
    'x',
    'x1',
    'x1b',
    'x2',
    'X3',
    'x10',
    'x10a',
    'x19',
    'x100',
    'xa',
  ]
  fc.assert(
    fc.property(fc.shuffledSubarray(names, { minLength: names.length }), (shuffled) => {
      const sorted = shuffled.map((name) => ({ name })).sort(byName)
      expect(sorted.map(({ name }) => name)).toEqual(names)
    }),
    { seed: 1 },
  )
})
