import { inlineExecutor } from '@vs/core'
import { summarizeRecovery } from '@vs/scenarios'
import {
  blockCondition,
  coefficientCondition,
  exampleSignal,
  signalShapes,
} from '@vs/sequence-model'
import { expect, test } from 'vitest'
import {
  coefficients,
  exactError,
  sequenceBlocks,
  simulateSelection,
  stagedCoefficients,
  studyRecovery,
} from '../../src/sequence'

const wave = (index, value) => ({ index, value })
const replicates = 4000

/** Within four standard errors, for `samples` independent estimates of one rate. */
function expectRate(measured, expected, samples = 1) {
  const variance = (samples * Math.max(expected * (1 - expected), 1e-3)) / replicates
  expect(Math.abs(measured - expected)).toBeLessThan(4 * Math.sqrt(variance))
}

const worked = { d: 6, n: 1, signal: [wave([1], 3.5), wave([1, -1], 4)] }
const workedOptions = { sparsity: 2, budget: 17, threshold: 3 }

test.each(['dense', 'sparse'])(
  'the %s error rate of Ĵ₁ agrees with the exact formula',
  async (method) => {
    const selector = coefficients(workedOptions)
    const { error, falseChance } = exactError(selector, worked)
    const study = await studyRecovery(selector, worked, { replicates, method })
    expect(1 - error).toBeCloseTo(0.5151381218, 10)
    expectRate(study.errorRate, error)
    expectRate(study.falseRate, falseChance)
  },
)

test('at a billion variables, level α is exact and simulation agrees with the formula', async () => {
  const selector = coefficients({ sparsity: 3, alpha: 0.2 })
  const model = { d: 1e9, n: 140, signal: [wave({ 5: 1, 70: -2, 1e9: 1 }, 1)] }
  expect(exactError(selector, { ...model, signal: [] }).error).toBeCloseTo(0.2, 10)
  expectRate(
    (await studyRecovery(selector, model, { replicates })).errorRate,
    exactError(selector, model).error,
  )
})

const blocks = (threshold, budget = [1, 2]) =>
  sequenceBlocks({ sparsity: threshold.length, budget, threshold })

test.each([
  [
    'staged Ĵ₁',
    stagedCoefficients(workedOptions),
    { ...worked, signal: [wave([1], 3), wave([0, 1], 4)] },
    'sparse',
  ],
  ['Ĵ₂ on single variables', blocks([11], [16]), { d: 20, n: 1, signal: [wave([2], 3)] }, 'sparse'],
  ['Ĵ₂ on noise', blocks([11, 22]), { d: 12, n: 1, signal: [] }, 'sparse'],
  [
    'Ĵ₂ with a wider second ball',
    blocks([9, 36], [1, 17]),
    { d: 7, n: 4, signal: [wave([2], 2), wave([0, 1, -2], 2), wave([0, 1], 1)] },
    'sparse',
  ],
  [
    'Ĵ₂ where only pairs select',
    blocks([40, 14]),
    { d: 4, n: 1, signal: [wave([1], 3), wave([0, 1], 3)] },
    'sparse',
  ],
  [
    'Ĵ₂ on triples',
    blocks([10, 20, 36], [1, 2, 3]),
    { d: 5, n: 1, signal: [wave([1, 1, -1], 4)] },
    'supports',
  ],
])('simulating %s agrees with running it', async (_, selector, model, method) => {
  const fast = await studyRecovery(selector, model, { replicates, method })
  const dense = await studyRecovery(selector, model, { replicates, method: 'dense' }, { seed: 2 })
  for (const rate of ['errorRate', 'missRate', 'falseRate']) expectRate(fast[rate], dense[rate], 2)
  expect(Math.abs(fast.hamming - dense.hamming)).toBeLessThan(0.1)
})

test('Ĵ₂ selects 0.83 of 30 noise variables on average in the worked case', async () => {
  const { hamming } = await studyRecovery(
    blocks([11, 22]),
    { d: 30, n: 1, signal: [] },
    { replicates },
  )
  expect(hamming).toBeCloseTo(0.826, 1)
})

test('Ĵ₂ keeps its level among many variables', async () => {
  const study = await studyRecovery(sequenceBlocks({ sparsity: 2, alpha: 0.2 }), {
    d: 1e4,
    n: 1,
    signal: [],
  })
  expect(study.falseRate).toBeGreaterThan(0.1)
  expect(study.errorInterval[0]).toBeLessThan(0.2)
})

test('where no exact simulation would finish, the rates are upper bounds and say so', async () => {
  const selector = sequenceBlocks({ sparsity: 3, budget: 3 })
  const model = { d: 8, n: 14, signal: [wave({ 2: 1 }, 1), wave({ 4: 1, 7: 1 }, 1.5)] }
  const [exact, bound] = await Promise.all(
    ['supports', 'bound'].map((method) => studyRecovery(selector, model, { method })),
  )
  expect(bound.errorRate).toBeGreaterThan(exact.errorRate)
  const huge = await studyRecovery(selector, { ...model, d: 1e9, n: 1e4 })
  expect(huge).toMatchObject({
    method: 'bound',
    errorRate: expect.closeTo(0.05, 9),
    warnings: [{ code: 'upper-bound' }],
  })
  await expect(simulateSelection(selector, { ...model, d: 1e9 })).rejects.toThrow(
    /too many to draw/,
  )
})

test.each(signalShapes)(
  'where (4) or (5) holds, the error on the %s signal is within its bound',
  async (shape) => {
    const [d, options] = [12, { sparsity: 2, kappa: 0.5, smoothness: 3 }]
    const problem = { ...options, d, relevant: 2 }
    const at = ({ logSampleSize }) => ({
      d,
      n: Math.exp(logSampleSize),
      signal: exampleSignal(shape, problem),
    })
    const [four, five] = [coefficientCondition(problem), blockCondition(problem)]
    expect(exactError(coefficients(options), at(four)).error).toBeLessThanOrEqual(four.errorBound)
    expect((await studyRecovery(sequenceBlocks(options), at(five))).hamming).toBeLessThanOrEqual(
      five.hammingBound,
    )
  },
)

test('a simulated selection names its variables and what selected them', async () => {
  const model = { d: 1e6, n: 400, signal: [wave({ 17: 1, 999999: -1 }, 1)] }
  const { selected, evidence } = await simulateSelection(
    sequenceBlocks({ sparsity: 2, alpha: 1e-4 }),
    model,
  )
  expect(selected).toEqual(['x17', 'x999999'])
  expect(evidence[0].detail).toContain('block {x17, x999999}')
})

test('a study gives the same result when each job runs on a copy of its input', async () => {
  const run = async (batch) =>
    (
      await Promise.all(
        batch.jobs.map((job) =>
          inlineExecutor.run({ ...batch, input: structuredClone(batch.input), jobs: [job] }),
        ),
      )
    ).flat()
  const study = (executor) =>
    studyRecovery(blocks([11, 22]), worked, { replicates: 77 }, { seed: 5, executor })
  expect(await study({ run })).toEqual(await study())
  expect((await study()).replicates).toBe(77)
})

test('a threshold that noise passes too often to list is refused', async () => {
  const selector = coefficients({ sparsity: 2, threshold: 2 })
  await expect(studyRecovery(selector, { d: 1e9, n: 1, signal: [] })).rejects.toThrow(
    /Raise threshold/,
  )
})

test('the interval of an error rate is Wilson’s', () => {
  const outcomes = Array.from({ length: 20 }, (_, i) => ({ missed: Number(i < 3), spurious: 0 }))
  expect(summarizeRecovery(outcomes).errorInterval).toEqual([
    expect.closeTo(0.05237, 5),
    expect.closeTo(0.36042, 5),
  ])
})
