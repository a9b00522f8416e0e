import { createRandom } from '@vs/core'
import { normalTail } from '@vs/core/tails'
import { expect, test } from 'vitest'
import {
  blockCondition,
  coefficientCondition,
  formatIndex,
  fromCoefficients,
  indexSampler,
  indexSet,
  observe,
  toMultiIndex,
} from '../src'

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length

test('an observation depends on its index and seed, and not on the order of reading or on d', () => {
  const indices = [...indexSet(5, 2, 17)]
  const read = (d, seed, list) => list.map(observe({ d, n: 4, signal: [] }, seed).read)
  expect(read(1e12, 3, indices.toReversed()).reverse()).toEqual(read(5, 3, indices))
  expect(read(5, 4, indices)).not.toEqual(read(5, 3, indices))
})

test('the noise is standard normal, and unrelated between neighbouring indices and seeds', () => {
  const indices = [...indexSet(250, 2, 2)]
  const [noise, other] = [1, 2].map((seed) =>
    indices.map(observe({ d: 250, n: 1, signal: [] }, seed).read),
  )
  const limit = 4 / Math.sqrt(noise.length)
  for (const z of [-3, -1, 0, 2, 3.5]) {
    const share = normalTail(z)
    expect(Math.abs(mean(noise.map((value) => value > z)) - share)).toBeLessThan(
      limit * Math.sqrt(share * (1 - share)),
    )
  }
  for (const partner of [other, ...[1, 2, 3, 4].map((lag) => noise.slice(lag))]) {
    expect(Math.abs(mean(partner.map((value, i) => value * noise[i])))).toBeLessThan(limit)
    expect(
      Math.abs(mean(partner.map((value, i) => (value ** 2 - 1) * (noise[i] ** 2 - 1)))),
    ).toBeLessThan(2 * limit)
  }
})

test('the signal is added at its own index only', () => {
  const { read } = observe({ d: 1e9, n: 1e12, signal: [{ index: { 7: 1, 1e9: -2 }, value: 3 }] })
  expect(read(toMultiIndex({ 7: 1, 1e9: -2 }))).toBeCloseTo(3, 4)
  expect(read(toMultiIndex({ 7: 1, 1e9: 2 }))).toBeCloseTo(0, 4)
})

test('listed coefficients are read back, and a missing one is an error', () => {
  const { read, budget } = fromCoefficients({
    d: 2,
    n: 1,
    coefficients: [{ index: [0, 2], value: 4 }],
  })
  expect([read(toMultiIndex({ 2: 2 })), budget]).toEqual([4, 16])
  expect(() => read(toMultiIndex([1]))).toThrow('no value at the index {1: 1}')
})

test('indices are drawn uniformly', () => {
  const members = [...indexSet(3, 2, 97)].filter(({ variables }) => variables.length === 2)
  const counts = new Map(members.map((index) => [formatIndex(index), 0]))
  const [draw, random] = [indexSampler(3, 97), createRandom(1)]
  for (let i = 0; i < 200 * members.length; i++) {
    const key = formatIndex(draw(random, 2))
    counts.set(key, counts.get(key) + 1)
  }
  expect(mean([...counts.values()].map((count) => (count - 200) ** 2 / 200))).toBeLessThan(1.5)
})

test('condition (4) starts to hold where its formula says', () => {
  const condition = coefficientCondition({ d: 1000, relevant: 1, kappa: 1, smoothness: 7.9 })
  expect([600, 601].map(condition.holdsAt)).toEqual([false, true])
  expect(Math.exp(condition.logSampleSize)).toBeCloseTo(64 * Math.log(6000 * 15.8 ** 0.25), 9)
  expect(condition.errorBound).toBeCloseTo(8.36e-5, 7)
  expect(condition.hammingBound).toBe(2 * condition.errorBound)
})

test('condition (5) starts to hold where its formula says', () => {
  const problem = { d: 50, relevant: 2, kappa: 1, smoothness: 1 }
  const printed = blockCondition(problem, { asPrinted: true })
  expect([254, 255].map(printed.holdsAt)).toEqual([false, true])
  expect(printed.errorBound).toBe(0.24)
  expect(blockCondition(problem).errorBound).toBeCloseTo(1 / 50 + 2 * 50 ** (-27 / 16), 14)
})

test('a loose bound s costs less than the paper says', () => {
  const problem = { d: 1000, relevant: 2, sparsity: 10, kappa: 1, smoothness: 3 }
  for (const condition of [coefficientCondition, blockCondition]) {
    expect(condition(problem).logSampleSize).toBeLessThan(
      condition(problem, { asPrinted: true }).logSampleSize,
    )
  }
})

test.each([
  [{ kappa: 3 }, /kappa \(3\) cannot exceed smoothness/],
  [{ relevant: 11 }, /relevant \(11\) cannot exceed d/],
  [{ relevant: 1.5 }, /relevant must be a whole number/],
  [{ d: 10.5 }, /d must be a whole number/],
  [{ sparsity: 1 }, /sparsity must be/],
])('the problem %o is refused by name', (change, message) => {
  expect(() => blockCondition({ d: 10, relevant: 2, kappa: 1, smoothness: 2, ...change })).toThrow(
    message,
  )
})
