import { logChoose } from '@vs/core/numeric'
import { normalTail } from '@vs/core/tails'
import { countBall, countBlock, logOf } from '@vs/sequence-model'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  ballBound,
  describePlan,
  fano,
  minimaxLowerBound,
  orthogonalError,
  planSampleSize,
  planViews,
  proposition31,
  proposition32,
} from '../src'
import { ballTable, logBallBound } from '../src/ball-table'

const worked = { d: 1000, relevant: 3, kappa: 1, smoothness: 2 }

test('the worked figures come out', () => {
  expect(minimaxLowerBound({ ...worked, n: 20 }).error).toBeCloseTo(0.902097, 6)
  expect(proposition31({ ...worked, n: 20 }).simpleBound).toBeCloseTo(0.435077, 6)
  expect(fano(Math.log(2) / 16, Math.log(2))).toBeCloseTo(0.3539, 4)
  expect(fano(Math.log(3) / 16, Math.log(3))).toBeCloseTo(0.4864, 4)
})

test('the orthogonal bound has its closed forms', () => {
  for (const energy of [0.1, 4, 100, 900]) {
    expect(orthogonalError(energy, Math.LN2) / normalTail(Math.sqrt(energy / 2))).toBeCloseTo(1, 9)
  }
  expect(orthogonalError(0, Math.log(50))).toBeCloseTo(0.98, 12)
})

test('among very many sets the orthogonal bound falls at nκ = 2 log M', () => {
  expect(orthogonalError(1.9e5, 1e5)).toBeCloseTo(1, 9)
  expect(orthogonalError(2.1e5, 1e5)).toBeCloseTo(0, 9)
})

test('the orthogonal bound is above sharp Fano, which is above simple Fano', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true })
  const property = fc.property(between(0.01, 3), between(Math.LN2, 200), (share, logSets) => {
    const sharp = fano((share * logSets) / 2, logSets)
    expect(orthogonalError(share * logSets, logSets)).toBeGreaterThanOrEqual(sharp - 1e-12)
    expect(sharp).toBeGreaterThanOrEqual(fano((share * logSets) / 2, logSets, 'simple') - 1e-12)
  })
  fc.assert(property, { seed: 1, numRuns: 20 })
})

test('where Proposition 3.1 holds, the error is at least 0.35', () => {
  for (const [d, relevant] of [
    [2, 1],
    [3, 2],
    [1000, 3],
  ]) {
    const edge = (relevant * Math.log(d / relevant)) / 8
    const [inside, outside] = [0.999, 1.001].map((share) =>
      proposition31({ ...worked, d, relevant, n: share * edge }),
    )
    expect([inside.holds, outside.holds]).toEqual([true, false])
    expect(inside.errorBound).toBeGreaterThan(0.35)
  }
})

test('Theorem 4 follows from the counts, and gives nothing for a ball that is too rough', () => {
  const problem = { d: 1e6, relevant: 10, kappa: 1, smoothness: 2, n: 1000 }
  const divergence = (1e6 * 59049) / (4 * 39366 ** 2)
  expect(ballBound(problem, 10).simpleBound).toBeCloseTo(
    1 - (divergence + Math.LN2) / logChoose(1e6, 10),
    12,
  )
  expect(ballBound(problem, 100)).toMatchObject({ admissible: false, errorBound: 0 })
})

test('where Proposition 3.2 holds, the error is near 3/4', () => {
  const problem = { d: 1e6, relevant: 50, kappa: 1, smoothness: 10 }
  const { all, block } = countBall(50, 300)
  const edge = Number(block) * Math.sqrt(logChoose(1e6, 50) / Number(all))
  expect(proposition32({ ...problem, n: 0.9999 * edge })).toMatchObject({
    gamma: 6,
    holds: true,
    errorBound: expect.closeTo(0.75, 2),
  })
  expect(proposition32({ ...problem, n: 1.0001 * edge }).holds).toBe(false)
  expect(proposition32({ ...problem, n: 1, smoothness: 1.6 })).toBeNull()
})

test('the ball family takes the best admissible budget', () => {
  const problem = { d: 500, relevant: 6, kappa: 2, smoothness: 11, n: 200 }
  const each = Array.from({ length: 200 }, (_, i) => ballBound(problem, i + 1).errorBound)
  expect(
    minimaxLowerBound(problem).bounds.find(({ family }) => family === 'ball').error,
  ).toBeCloseTo(Math.max(...each), 10)
})

test('the stand-in for a count is never below it', () => {
  for (const [size, budget] of [
    [1, 15],
    [1, 81],
    [3, 700],
    [12, 40],
    [60, 900],
  ]) {
    expect(logBallBound(size, 2 * budget)(budget)).toBeGreaterThanOrEqual(
      logOf(countBall(size, budget).all) - 1e-12,
    )
    expect(ballTable(size, 1).logBlockAtMost(budget)).toBeGreaterThanOrEqual(
      logOf(countBlock(size, budget)) - 1e-12,
    )
  }
})

test('no lower bound exceeds a proved upper bound', () => {
  const queries = fc.record({
    relevant: fc.constantFrom(1, 2, 3, 6, 15, 40),
    others: fc.constantFrom(0, 1, 5, 1e3, 1e9),
    kappa: fc.constantFrom(1e-6, 0.3, 50),
    ratio: fc.constantFrom(1, 1.5, 9, 40, 1e7),
    error: fc.constantFrom(1e-9, 0.05, 0.4, 0.9),
  })
  const property = fc.property(queries, ({ relevant, others, kappa, ratio, error }) => {
    const problem = { d: relevant + others, relevant, kappa, smoothness: ratio * kappa }
    const { necessary, sufficient, estimators } = planSampleSize({ ...problem, error })
    for (const { n, errorBound } of estimators.filter((each) => each.errorBound < 1)) {
      expect(minimaxLowerBound({ ...problem, n }).error).toBeLessThanOrEqual(errorBound)
    }
    if (!necessary) return
    expect(necessary.n).toBeLessThan(sufficient.n)
    expect(minimaxLowerBound({ ...problem, n: necessary.n }).error / error).toBeCloseTo(1, 4)
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})

test('the verdict changes at the necessary and the sufficient n', () => {
  const { necessary, sufficient } = planSampleSize(worked)
  const sizes = [0.999 * necessary.n, 1.001 * necessary.n, 0.999 * sufficient.n, sufficient.n]
  expect(sizes.map((n) => planSampleSize({ ...worked, n }).verdict)).toEqual([
    'impossible',
    'open',
    'open',
    'possible',
  ])
})

test('the units of the function only rescale n', () => {
  const sizes = (unit) => {
    const { necessary, estimators } = planSampleSize({
      ...worked,
      kappa: unit,
      smoothness: 3 * unit,
    })
    return [necessary, ...estimators].map(({ n }) => n * unit)
  }
  expect(sizes(0.1)).toEqual(sizes(1e7).map((n) => expect.closeTo(n, 6)))
})

test('a plan whose n outgrows a double survives JSON, and can be told and drawn', () => {
  const plan = planSampleSize({ d: 1e9, relevant: 1000, kappa: 1, smoothness: 5, n: 1e6 })
  const views = planViews(plan)
  expect(JSON.parse(JSON.stringify([plan, views]))).toEqual([plan, views])
  expect(plan.necessary).toMatchObject({ n: null })
  expect(describePlan(plan).join(' ')).toMatch(/^Impossible.*less than n = \d\.\d+e\+3\d\d/)
})

test.each([
  [{ kappa: 3 }, /kappa/],
  [{ relevant: 1001 }, /relevant/],
  [{ n: 0 }, /n must/],
  [{ error: 1 }, /error must/],
  [{ smoothness: 1e20 }, /smoothness \/ kappa/],
  [{ eror: 0.1 }, /Did you mean "error"/],
])('the query %o is refused by name', (change, message) => {
  expect(() => planSampleSize({ ...worked, ...change })).toThrow(message)
})
