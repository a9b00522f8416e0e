import { expect, test } from 'vitest'
import * as tails from '../src/tails'
import fromR from './fixtures/tails.json'

const expectClose = (actual, expected, tolerance) =>
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance * Math.abs(expected))

test.each(fromR.normal)('the normal tail at %d and its inverse agree with R', (z, logP) => {
  expectClose(tails.logNormalTail(z), logP, 1e-12)
  expectClose(tails.normalQuantileOfLog(logP), z, 1e-11)
})

test.each(fromR.chiSquare)(
  'the chi-square tail at %d on %d degrees and its inverse agree with R',
  (x, degrees, logP) => {
    expectClose(tails.logChiSquareTail(x, degrees), logP, 1e-10)
    expectClose(tails.chiSquareQuantileOfLog(logP, degrees), x, 1e-10)
  },
)

test.each(fromR.beta)('the beta tail at %d with shapes %d, %d agrees with R', (x, a, b, logP) => {
  expectClose(tails.logBetaTail(x, a, b), logP, 1e-9)
})

test('the beta tail uses the complement when x rounds to 1', () => {
  expectClose(tails.logBetaTail(1, 1, 50, 1e-30), 50 * Math.log(1e-30), 1e-13)
})

test('the ends of each range give 0, 1 or infinity', () => {
  expect([-Infinity, 0, Infinity].map(tails.normalTail)).toEqual([1, 0.5, 0])
  expect([0, 0.5, 1].map(tails.normalQuantile)).toEqual([Infinity, 0, -Infinity])
  expect([0, Infinity].map((x) => tails.chiSquareTail(x, 3))).toEqual([1, 0])
  expect([0, 1].map((p) => tails.chiSquareQuantile(p, 3))).toEqual([Infinity, 0])
  expect([0, 1].map((x) => tails.logBetaTail(x, 2, 3))).toEqual([0, -Infinity])
})
