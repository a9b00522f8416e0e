import { inner, range } from '@vs/core/numeric'
import { describe, expect, it } from 'vitest'
import { expand, wavelet, waveletAt, writeTerms } from '../src'
import { WAVELET_FILTERS } from '../src/bases/wavelet-filters'

describe.each(Object.entries(WAVELET_FILTERS))('the wavelets of %s', (filter, low) => {
  it.each([1, 2, 7, 48, 101])('are orthonormal on %i points', (length) => {
    const all = range(length).map((index) => waveletAt(length, index, { filter }))
    const errors = all.flatMap((a, i) => all.map((b, j) => Math.abs(inner(a, b) - Number(i === j))))
    expect(Math.max(...errors)).toBeLessThan(1e-12)
  })

  it('are blind to polynomials, away from the ends', () => {
    const middle = waveletAt(201, 150, { filter })
    for (const power of range(low.length / 2)) {
      const polynomial = range(201).map((point) => ((point - 100) / 4) ** power)
      expect(inner(middle, polynomial)).toBeCloseTo(0, 10)
    }
  })
})

it("gives Haar's sums and differences as terms", () => {
  const columns = [4, 2, 5, 1, 9].map((value, j) => ({
    name: `t${j}`,
    values: Float64Array.of(value),
  }))
  const expansion = expand(wavelet({ filter: 'haar' }), columns)
  const expected = [6, 0, Math.SQRT2, 2 * Math.SQRT2, 9].map((value) => expect.closeTo(value, 12))
  expect(writeTerms([expansion], 1).map(([value]) => value)).toEqual(expected)
  expect(expansion.names[0]).toBe('t0..t4 wavelet 1')
})
