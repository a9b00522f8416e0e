import { countBlock, logOf } from '@vs/sequence-model'
import { describe, expect, test } from 'vitest'
import lattice from '../../sequence-model/test/fixtures/lattice.json'
import { approximateCounts, gammaStar, latticeExponent, latticeSeries, saddlePoint } from '../src'

const expectClose = (actual, expected) =>
  expect(Math.abs(actual / Number(expected) - 1)).toBeLessThan(1e-10)

describe.each([4, 2])('with exponent %d', (norm) => {
  const reference = lattice[`norm${norm}`]

  test('the saddle points agree with 50-digit values', () => {
    for (const { gamma, z, h, l, l2, growth, ratioNote, ratioSharp } of reference.saddle) {
      const point = saddlePoint(gamma, norm)
      expectClose(point.z, z)
      expectClose(point.h, h)
      expectClose(point.exponent, l)
      expectClose(point.curvature, l2)
      expectClose(point.growth, growth)
      expectClose(point.ratio.paper, ratioNote)
      expectClose(point.ratio.sharp, ratioSharp)
      expectClose(latticeSeries(Number(z), norm), h)
      expectClose(latticeExponent(gamma, Number(z), norm), l)
    }
  })

  test('the approximate counts agree with 50-digit values', () => {
    for (const { gamma, dStar, approxN1, approxN1minusN2 } of reference.N1N2) {
      const { logAll, logBlock } = approximateCounts(dStar, gamma, norm)
      expectClose(Math.exp(logAll), approxN1)
      expectClose(Math.exp(logBlock), approxN1minusN2)
    }
  })

  test('both forms of γ* agree with the reference', () => {
    for (const { LoverKappa, note, sharp } of reference.gammaStar) {
      expect([gammaStar(LoverKappa, 'paper', norm), gammaStar(LoverKappa, 'sharp', norm)]).toEqual([
        note,
        sharp,
      ])
    }
  })
})

test.each([
  [4, 1, [1.432, 0.737, 1.326, 0.949, 0.997]],
  [4, 2, [0.5, 0.533, 0.992, 0.928, 0.974]],
  [2, 1, [1.002, 0.989, 0.996, 0.998, 0.999]],
])('exact counts approach the formula for q = %d, γ = %d', (norm, gamma, ratios) => {
  const ratioAt = (size) =>
    Math.exp(
      logOf(countBlock(size, gamma * size, norm)) - approximateCounts(size, gamma, norm).logBlock,
    )
  expect([10, 20, 50, 100, 200].map(ratioAt)).toEqual(
    ratios.map((ratio) => expect.closeTo(ratio, 3)),
  )
})
