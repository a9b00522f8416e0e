import { cosines, expand, writeTerms } from '@vs/design'
import { expect, test } from 'vitest'

const termsOf = (values, depth) =>
  writeTerms([expand(cosines({ depth }), [{ name: 'x', values }])], values.length)

test('on an even grid the terms are the cosines of the half period', () => {
  const values = Float64Array.from({ length: 101 }, (_, row) => 5 + 3 * row)
  termsOf(values, 3).forEach((term, k) => {
    for (const row of [0, 17, 100])
      expect(term[row]).toBeCloseTo(Math.cos(((k + 1) * Math.PI * row) / 100), 12)
  })
})

test('a mirrored column has the same terms, but for their signs', () => {
  const values = Float64Array.from({ length: 90 }, (_, row) => Math.max(0, row - 40) ** 3)
  const mirrored = termsOf(
    values.map((value) => -value),
    4,
  )
  termsOf(values, 4).forEach((term, k) => {
    for (const [row, value] of term.entries())
      expect(mirrored[k][row]).toBeCloseTo(k % 2 ? value : -value, 10)
  })
})

test('a column of three values has two terms', () => {
  expect(termsOf(Float64Array.of(0, 0, 1, 1, 1, 5), 6)).toHaveLength(2)
})
