import { createRandom } from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  aic,
  bic,
  criteria,
  dimensionJump,
  extendedBic,
  guardedSlope,
  guardPenalty,
  icl,
  oraclePenaltyShape,
  oracleShape,
  slopeEstimation,
} from '../src'

const sample = { rows: 200, predictors: 1000, responses: 1 }

/** Models of 0 to `largest` variables, the k-th of which gains `gain(k)` nats. */
function path(largest, gain, predictors = 0) {
  let logLikelihood = -500
  return Array.from({ length: largest + 1 }, (_, size) => {
    if (size > 0) logLikelihood += gain(size)
    const logMultiplicity = logChoose(predictors, Math.min(size, predictors >> 1))
    return { id: `${size}`, logLikelihood, dimension: size + 1, logMultiplicity, entropy: 0 }
  })
}

const elbowAt =
  (size, rate = 0.5) =>
  (k) =>
    k <= size ? 40 : rate * (1 + 0.1 * Math.sin(k))
const codes = ({ warnings }) => warnings.map(({ code }) => code)

test('the information criteria score by their formulas, in nats', () => {
  const one = {
    id: 'a',
    logLikelihood: -10,
    dimension: 4,
    logMultiplicity: 3,
    picks: 2,
    entropy: 5,
  }
  const score = (criterion) => criterion.choose([one], sample).scores[0]
  const schwarz = 10 + 2 * Math.log(200)
  expect(score(aic())).toBe(14)
  expect(score(bic())).toBeCloseTo(schwarz, 12)
  expect(score(extendedBic())).toBeCloseTo(schwarz + 3, 12)
  expect(score(extendedBic({ gamma: 0.5 }))).toBeCloseTo(schwarz + 1.5, 12)
  expect(score(icl())).toBeCloseTo(schwarz + 5, 12)
  expect(score(guardedSlope())).toBeCloseTo(schwarz + 3 + Math.log(16), 12)
  expect(guardPenalty(one, sample)).toBeCloseTo(score(guardedSlope()) - 10, 12)
  expect(guardPenalty({ ...one, smallSampleFactor: 2 }, sample)).toBe(2 * guardPenalty(one, sample))
})

describe.each(Object.entries(criteria))('%s', (name, create) => {
  const anyCollection = fc
    .array(fc.tuple(fc.nat(40), fc.nat(6), fc.nat(3)), { minLength: 1, maxLength: 60 })
    .map((rows) =>
      rows.map(([dimension, shortfall, logMultiplicity], i) => ({
        id: `m${i}`,
        dimension,
        logLikelihood: Math.round(2 ** 20 * (30 * Math.sqrt(dimension) - shortfall)) / 2 ** 20,
        logMultiplicity,
        entropy: shortfall,
      })),
    )

  test('chooses its least score, whatever the order and the offset of the log-likelihoods', () => {
    const holds = (candidates) => {
      const choice = create().choose(candidates, sample)
      const chosen = candidates.findIndex(({ id }) => id === choice.id)
      expect(choice.scores[chosen]).toBe(Math.min(...choice.scores))
      expect(JSON.parse(JSON.stringify(choice))).toEqual(choice)
      const moved = createRandom(1)
        .shuffle(candidates)
        .map((each) => ({ ...each, logLikelihood: each.logLikelihood - 2 ** 24 }))
      expect(create().choose(moved, sample).id).toBe(choice.id)
    }
    fc.assert(fc.property(anyCollection, holds), { seed: 1 })
  })

  test('finds a clear elbow, in a long collection or a short one', () => {
    expect(create().spec.name).toBe(name)
    expect(create().choose(path(40, elbowAt(5)), sample)).toMatchObject({ id: '5', warnings: [] })
    expect(create().choose(path(4, elbowAt(3)), sample).id).toBe('3')
    expect(create().choose(path(4, elbowAt(4)), sample).id).toBe('4')
  })

  test('refuses bad input by name', () => {
    const broken = [{ ...path(0, elbowAt(0))[0], logLikelihood: Number.NaN }]
    expect(() => create().choose([], sample)).toThrow(/no candidate/)
    expect(() => create().choose(broken, sample)).toThrow(/logLikelihood of candidate "0"/)
    expect(() => create({ nonsense: 1 })).toThrow(/no option "nonsense"/)
  })
})

test('a criterion that lacks a field says which', () => {
  const bare = [{ id: 'a', logLikelihood: 0, dimension: 1 }]
  expect(() => icl().choose(bare, sample)).toThrow(/entropy/)
  expect(() => extendedBic().choose(bare, sample)).toThrow(/logMultiplicity/)
  expect(() => oracleShape().choose(bare, { rows: 9 })).toThrow(/predictors/)
  expect(guardedSlope().choose(bare, { rows: 9 }).id).toBe('a')
})

describe('the guarded criterion', () => {
  test.each([
    ['too-few-models', path(15, () => 20, 15)],
    ['too-short', path(50, (k) => (k <= 30 ? 9 : 5), 1000)],
    ['curved', path(60, (k) => 100 / k ** 2, 1000)],
  ])(
    'quietly makes the choice of the extended BIC where the regime is %s',
    (regime, candidates) => {
      const { id, scores } = extendedBic().choose(candidates, sample)
      expect(guardedSlope().choose(candidates, sample)).toMatchObject({
        id,
        scores,
        warnings: [],
        diagnostics: { rule: 'floor', regime, slope: null },
      })
    },
  )

  test('raises the penalty, and says so, when useless parameters gain more than they should', () => {
    const candidates = path(60, (k) => (k === 6 ? 3.2 : elbowAt(5, 2)(k)))
    const choice = guardedSlope().choose(candidates, sample)
    expect([choice.id, choice.diagnostics.floorChoice]).toEqual(['5', '6'])
    expect(choice.diagnostics.slope).toBeCloseTo(2, 1)
    expect(codes(choice)).toEqual(['penalty-raised'])
  })

  test('keeps its floor when a search of many predictors gains only what chance allows', () => {
    const predictors = 1e6
    const chance = (k) => 0.9 * Math.log(predictors / k)
    const candidates = path(60, (k) => (k <= 3 ? 20 : chance(k)), predictors)
    expect(guardedSlope().choose(candidates, sample)).toMatchObject({
      id: '3',
      diagnostics: { rule: 'floor', regime: 'linear' },
    })
  })

  test('is not moved by badly optimised models', () => {
    const candidates = path(60, elbowAt(5, 2))
    const failed = candidates.map(({ id, dimension }) => ({
      id: `failed ${id}`,
      dimension: dimension + 0.5,
      logLikelihood: -600,
    }))
    const diagnose = (all) => guardedSlope().choose(all, sample).diagnostics
    expect(diagnose([...candidates, ...failed])).toEqual(diagnose(candidates))
  })

  test('keeps its views small on a huge collection', () => {
    const { id, views } = guardedSlope().choose(path(150_000, elbowAt(5)), sample)
    expect(id).toBe('5')
    expect(JSON.stringify(views).length).toBeLessThan(60_000)
  })
})

describe.each([slopeEstimation, dimensionJump])('%o', (create) => {
  test('charges twice the slope for each parameter', () => {
    const candidates = path(40, elbowAt(5, 1.5))
    const { scores, diagnostics } = create().choose(candidates, sample)
    expect(diagnostics.slope).toBeCloseTo(1.5, 1)
    expect(scores[9]).toBeCloseTo(2 * diagnostics.slope * 10 - candidates[9].logLikelihood, 9)
  })

  test('warns when every model still gains', () => {
    const candidates = path(30, (k) => 20 - k / 10)
    expect(codes(create().choose(candidates, sample))).toContain('no-linear-regime')
  })

  test.each([
    ['too-few-models', path(8, elbowAt(8))],
    ['no-linear-regime', path(30, (k) => -k)],
  ])('leaves the choice to the extended BIC, with the warning %s', (code, candidates) => {
    const choice = create().choose(candidates, sample)
    expect(choice.scores).toEqual(extendedBic().choose(candidates, sample).scores)
    expect([choice.diagnostics.rule, codes(choice)[0]]).toEqual(['ebic', code])
  })
})

describe('the oracle shape', () => {
  test("is the theorem's formula", () => {
    const shape = oraclePenaltyShape(
      20,
      { rows: 400, predictors: 50, responses: 2 },
      { B: 2, tau: 3 },
    )
    expect(shape).toBeCloseTo(0.05 * (4 - Math.log(0.2) + 3 * Math.log((400 * Math.E) / 16)), 12)
  })

  test('never falls as the dimension grows', () => {
    const holds = (predictors, responses, B, tau) => {
      const sizes = { rows: 300, predictors, responses }
      const shapes = Array.from({ length: 301 }, (_, D) => oraclePenaltyShape(D, sizes, { B, tau }))
      expect(shapes).toEqual(shapes.toSorted((a, b) => a - b))
    }
    const count = (max) => fc.integer({ min: 1, max })
    const constant = fc.double({ min: 0.1, max: 5, noNaN: true })
    fc.assert(fc.property(count(100), count(15), constant, constant, holds), { seed: 1 })
  })
})

test('a penalty known in advance is the least that its criterion charges', () => {
  const sample = { rows: 100 }
  const size = { dimension: 7, logMultiplicity: 3, picks: 2, entropy: 4 }
  for (const make of [criteria.guarded, criteria.bic, criteria.aic, criteria.ebic, criteria.icl]) {
    const { penalty, choose } = make()
    const { scores } = choose([{ id: 'a', logLikelihood: -50, ...size }], sample)
    expect(penalty(size, sample)).toBeCloseTo(scores[0] - 50, 10)
    expect(penalty({ dimension: 7 }, sample)).toBeLessThanOrEqual(penalty(size, sample))
  }
  expect(criteria.slope().penalty).toBeUndefined()
})
