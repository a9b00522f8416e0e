import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  blockIndices,
  choose,
  costOf,
  countBall,
  countBlock,
  countIndexSet,
  countLattice,
  countPatterns,
  formatIndex,
  formatLogCount,
  indexSet,
  indexSetTable,
  logOf,
  toBudget,
} from '../src'
import lattice from './fixtures/lattice.json'

describe.each([4, 2])('with exponent %d', (norm) => {
  const reference = lattice[`norm${norm}`]

  test('block sizes equal the reference counts', () => {
    for (const { dStar, budget, value } of reference.N) {
      expect(countBlock(dStar, budget, norm)).toBe(BigInt(value))
    }
  })

  test('index set sizes equal the reference counts', () => {
    for (const { d, l, budget, value } of reference.S) {
      expect(countIndexSet(d, l, budget, norm)).toBe(BigInt(value))
    }
  })

  test('N₁, N₂ and T equal the reference counts', () => {
    for (const { dStar, budget, N1, N2, N1minusN2, T } of reference.N1N2) {
      const [all, without, block, totalCost] = [N1, N2, N1minusN2, T].map(BigInt)
      expect(countBall(dStar, budget, norm)).toEqual({ all, without, block, totalCost })
    }
  })

  test('an index set lists each of its members once, and as many as it counts', () => {
    const upTo = (max) => fc.integer({ min: 0, max })
    const property = fc.property(upTo(4), upTo(5), upTo(norm ** 3), (d, order, budget) => {
      const members = [...indexSet(d, order, budget, norm)]
      expect(BigInt(new Set(members.map(formatIndex)).size)).toBe(
        countIndexSet(d, order, budget, norm),
      )
      expect(BigInt(members.length)).toBe(countIndexSet(d, order, budget, norm))
      expect(
        members.every(
          ({ frequencies }) => frequencies.reduce((sum, k) => sum + k ** norm, 0) <= budget,
        ),
      ).toBe(true)
    })
    fc.assert(property, { seed: 1, numRuns: 60 })
  })
})

test('the size of an index set is the sum over its orders', () => {
  const terms = Array.from({ length: 41 }, (_, i) => choose(1e9, i) * countPatterns(i, 300))
  expect(countIndexSet(1e9, 40, 300)).toBe(terms.reduce((sum, term) => sum + term))
})

test('a few entries are counted at once under a huge budget, and agree with the tables', () => {
  expect(countBlock(1, 300 ** 4)).toBe(600n)
  expect(countBlock(1, 300 ** 4 - 1)).toBe(598n)
  expect(countIndexSet(50, 3, 5000)).toBe(indexSetTable(50, 3, 5000)[5000])
})

test('the worked counts come out', () => {
  expect(countIndexSet(6, 2, 17)).toBe(205n)
  expect(countIndexSet(1000, 3, 6) - 1n).toBe(1_331_336_000n)
  expect(countBall(10, 10)).toMatchObject({ all: 59_049n, without: 19_683n })
  expect(countLattice(15, 15)).toBe(3n ** 15n)
  expect([10, 20, 100].map((size) => Number(countBlock(size, size)).toPrecision(2))).toEqual([
    '3.9e+4',
    '2.3e+9',
    '6.5e+50',
  ])
})

test('an index set among a billion variables starts at once', () => {
  const [origin, first, second] = indexSet(1e9, 3, 20)
  expect([origin, first, second].map(formatIndex)).toEqual(['{}', '{1: 1}', '{1: -1}'])
})

test('a block holds the indices within its set that involve its variable', () => {
  const members = [...blockIndices(7, [40, 7, 12], 18)]
  expect(BigInt(members.length)).toBe(countBlock(3, 18))
  for (const { variables, frequencies } of members) {
    expect(variables[0]).toBe(7)
    expect(costOf(frequencies)).toBeLessThanOrEqual(18)
  }
})

test('a budget does not depend on the units of L and κ', () => {
  expect(toBudget((2 * 0.3) / 0.1)).toBe(6)
  expect(toBudget(5.9999)).toBe(5)
})

test('counts beyond a double keep their logarithm and can be printed', () => {
  expect(logOf(7n * 10n ** 400n)).toBeCloseTo(Math.log(7) + 400 * Math.LN10, 11)
  expect(formatLogCount(logOf(7n * 10n ** 400n))).toBe('7e+400')
  expect([1e15, 9.999e20].map(Math.log).map(formatLogCount)).toEqual(['1e+15', '1e+21'])
})

test('bad or hopeless counts are refused by name', () => {
  expect(() => countLattice(2.5, 3)).toThrow(/dimension must be a whole number/)
  expect(() => countIndexSet(10, 2, -1)).toThrow(/budget/)
  expect(() => countLattice(1000, 1e9)).toThrow(/too large to count/)
})
