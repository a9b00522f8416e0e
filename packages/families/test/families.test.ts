import { createRandom } from '@vs/core'
import { familyChecks } from '@vs/core/conformance'
import { describe, expect, it } from 'vitest'
import {
  auc,
  baselineHazard,
  binomial,
  censored,
  concordance,
  cox,
  familyFor,
  fitGlm,
  gaussian,
  multinomial,
  negativeBinomial,
  observationsOf,
  poisson,
  quantileOf,
  rowwiseFamily,
  survival,
  toFamily,
  zeroInflated,
} from '../src'
import { logFactorial } from '../src/log-gamma'
import r from './r-values.json'

const d = Object.fromEntries(Object.entries(r.table).map(([k, v]) => [k, Float64Array.from(v)]))
const column = (values, levels?) => ({ name: 'y', values: Float64Array.from(values), levels })
const rows = (y, rest = {}) => ({ name: 'y', y, weights: d.w, ...rest })
const lives = rows(d.time, { event: d.e, strata: d.s })

const inverseGaussian = rowwiseFamily({
  name: 'inverse-gaussian',
  shape: [1],
  logDensity: (y, eta, [k]) =>
    0.5 * Math.log(k / (2 * Math.PI * y ** 3)) - (k * (y * Math.exp(-eta) - 1) ** 2) / (2 * y),
  score: (y, eta, [k]) => k * (y * Math.exp(-eta) - 1) * Math.exp(-eta),
  curvature: (_, eta, [k]) => k * Math.exp(-eta),
  mean: Math.exp,
  link: Math.log,
  faultOf: (y) => y <= 0 && 'it must be positive',
})

const cases = {
  gaussian: [gaussian(), rows(d.normal)],
  binomial: [binomial(), rows(d.k, { trials: d.m })],
  poisson: [poisson(), rows(d.count)],
  negativeBinomial: [negativeBinomial(), rows(d.count)],
  multinomial: [multinomial(), rows(d.class, { levels: ['a', 'b', 'c'] })],
  efron: [cox(), lives],
  breslow: [cox({ ties: 'breslow' }), lives],
}

const ratings = rows(d.normal.map((y) => Math.min(2, Math.max(-1, Math.round(y)))))
const zeros = rows(d.count.map((y, i) => y * d.e[i]))
const others = {
  rowwise: [inverseGaussian, rows(d.time)],
  rounded: [censored({ lower: -1, upper: 2, step: 1 }), ratings],
  skewed: [censored({ lower: 0, power: 0.5 }), rows(d.time)],
  zeroInflated: [zeroInflated({ family: 'negative-binomial' }), zeros],
}

describe.each(Object.entries({ ...cases, ...others }))('%s', (name, [family, observations]) => {
  for (const check of familyChecks(family, { observations })) it(check.name, check.run)

  it.skipIf(name === 'rowwise' || name === 'zeroInflated')(
    'has the exact diagonal of the Hessian as its curvature',
    () => {
      const { intercepts, shape } = family.start(observations)
      const eta = Float64Array.from(intercepts.flatMap((b) => [...d.a].map((a) => a + b)))
      const at = (i, step) => {
        const out = { score: eta.slice(), curvature: eta.slice() }
        family.expand(observations, eta.with(i, eta[i] + step), shape, out)
        return out
      }
      for (let i = 0; i < eta.length; i += 3) {
        const bend = (at(i, -1e-5).score[i] - at(i, 1e-5).score[i]) / 2e-5
        expect(at(i, 0).curvature[i]).toBeCloseTo(bend, 5)
      }
    },
  )
})

it.each(Object.entries(cases))(
  '%s reaches its saturated ℓ with an η for each row',
  (name, [family, given]) => {
    const observations = {
      ...given,
      y: name === 'gaussian' ? given.y : given.y.map((y) => Math.min(y, 6)),
    }
    const own = Array.from(given.y, (_, row) => given.y.map((_, i) => Number(i === row)))
    const isTied = (i, j) =>
      observations.y[i] === observations.y[j] && d.e[i] === d.e[j] && d.s[i] === d.s[j]
    const columns = given.event ? own.map((x, row) => x.map((_, i) => Number(isTied(i, row)))) : own
    const { logLikelihood, shape } = fitGlm(family, observations, columns, { holdShape: true })
    expect(logLikelihood).toBeCloseTo(family.saturated(observations, shape), 1)
  },
)

it.each([600, 800, 35_000])('gives a negative binomial count its density at η = %d', (eta) => {
  const out = new Float64Array(1)
  negativeBinomial().logDensity(
    { name: 'y', y: Float64Array.of(3) },
    Float64Array.of(eta),
    [1],
    out,
  )
  // With θ = 1 the count is geometric, and its chance is 1/μ once μ is huge.
  expect(out[0]).toBeCloseTo(-eta, 6)
})

describe('fitGlm', () => {
  it.each(Object.entries(cases))("gives R's %s fit", (name, [family, observations]) => {
    const offset = name === 'multinomial' ? undefined : d.o
    const fit = fitGlm(family, observations, [d.a, d.b], { offset })
    const expected = r.fits[name]
    const flat = ({ intercepts, slopes }) =>
      intercepts.flatMap((b, k) => [b, ...slopes[k]]).slice(-expected.estimates.length)
    expect(fit).toMatchObject({
      converged: true,
      isSeparated: false,
      rank: expected.estimates.length,
    })
    expect(fit.logLikelihood).toBeCloseTo(expected.logLikelihood, 6)
    expect(flat(fit)).toEqual(expected.estimates.map((b) => expect.closeTo(b, offset ? 6 : 4)))
    // lm divides by n − p, and glm.nb takes the expected information.
    const digits = { gaussian: 1, negativeBinomial: 0.5 }[name] ?? 4
    const ratios = flat(fit.standardErrors).map((error, j) => error / expected.errors[j])
    expect(ratios).toEqual(ratios.map(() => expect.closeTo(1, digits)))
    if (expected.theta) expect(fit.shape[0]).toBeCloseTo(expected.theta, 6)
    if (!expected.survival) return
    const [[a, b]] = fit.slopes
    const baseline = baselineHazard(observations, fit.eta, { ties: name })[1]
    expect(survival(baseline, a + 105 * b, 2)).toBeCloseTo(expected.survival, 6)
    expect(concordance(observations, fit.eta)).toBeCloseTo(expected.concordance, 6)
  })

  it("gives R's fit of a rounded and censored response", () => {
    const { intercepts, slopes, shape, logLikelihood } = fitGlm(...others.rounded, [d.a, d.b])
    const { estimates, scale } = r.fits.censored
    expect(logLikelihood).toBeCloseTo(r.fits.censored.logLikelihood, 7)
    expect([...intercepts, ...slopes[0], Math.sqrt(shape[0])]).toEqual(
      [...estimates, scale].map((value) => expect.closeTo(value, 4)),
    )
  })

  it('finds the excess of zeros that matches their share and the mean', () => {
    const family = zeroInflated({ family: 'poisson' })
    const { intercepts, shape, eta } = fitGlm(
      family,
      { name: 'y', y: Float64Array.of(0, 0, 0, 0, 1, 2, 2, 3) },
      [],
    )
    expect(family.cdf(0, intercepts[0], shape)).toBeCloseTo(0.5, 5)
    expect(family.mean(eta, shape, 8)[0]).toBeCloseTo(1, 5)
  })

  it('stays finite on separable classes, and says so', () => {
    const observations = rows(d.a.map((a) => Number(a > 0)))
    const fit = fitGlm(binomial(), observations, [d.a, d.b])
    expect(fit.isSeparated).toBe(true)
    expect(fit.slopes[0].every(Number.isFinite)).toBe(true)
    expect(fit.logLikelihood).toBeCloseTo(0, 6)
    expect(fitGlm(binomial(), observations, [d.a], { ridge: 1 }).isSeparated).toBe(false)
  })

  it('gives copies and constants no slope', () => {
    const fit = fitGlm(poisson(), rows(d.count), [d.a, d.a.map((a) => 3 * a), d.a.map(() => 0.1)])
    expect(fit.rank).toBe(2)
    expect(fit.slopes[0].slice(1).map(Math.abs)).toEqual([0, 0])
  })

  it('balances the score against a ridge, for each class', () => {
    const [family, observations] = cases.multinomial
    const { slopes, intercepts, eta } = fitGlm(family, observations, [d.b], { ridge: 50 })
    const out = { score: eta.slice(), curvature: eta.slice() }
    family.expand(observations, eta, [], out)
    slopes.forEach(([slope], k) => {
      const gradient = d.b.reduce((all, b, i) => all + b * out.score[k * d.b.length + i], 0)
      expect(gradient).toBeCloseTo(50 * slope, 5)
      expect(eta[k * d.b.length]).toBeCloseTo(intercepts[k] + slope * d.b[0], 8)
    })
  })

  it("reaches Poisson's limit on counts that vary too little", () => {
    const observations = rows(d.w)
    const fit = fitGlm(negativeBinomial(), observations, [d.a])
    expect(fit.converged).toBe(true)
    expect(fit.logLikelihood).toBeCloseTo(fitGlm(poisson(), observations, [d.a]).logLikelihood, 4)
  })

  it('finds the same θ from any start', () => {
    const observations = rows(d.count)
    const { eta, shape } = fitGlm(negativeBinomial(), observations, [d.a])
    for (let log = -6; log < 8; log += 0.1) {
      const [theta] = negativeBinomial().fitShape(observations, eta, [Math.exp(log)])
      expect(theta / shape[0]).toBeCloseTo(1, 3)
    }
  })

  it("fits a row-wise family's shape", () => {
    const [k] = fitGlm(inverseGaussian, { name: 'y', y: d.time }, []).shape
    const mean = (values) => values.reduce((a, b) => a + b) / values.length
    expect(1 / k).toBeCloseTo(mean(d.time.map((y) => 1 / y)) - 1 / mean(d.time), 5)
  })
})

describe('responses', () => {
  it('call for a family', () => {
    const random = createRandom(1)
    const draw = (f) => column(Array.from({ length: 500 }, f))
    const nameFor = (response, roles = {}) => familyFor(roles, response).spec.name
    expect(nameFor(column(d.normal))).toBe('gaussian')
    expect(nameFor(draw(() => Math.round(170 + 10 * random.normal())))).toBe('gaussian')
    expect(nameFor(column([-1, 1, 1]))).toBe('binomial')
    expect(nameFor(column([0, 1, 2], ['a', 'b', 'c']))).toBe('multinomial')
    expect(nameFor(column(d.count))).toBe('negative-binomial')
    expect(nameFor(column(d.k), { trials: column(d.m) })).toBe('binomial')
    expect(nameFor(column(d.time), { event: column(d.e) })).toBe('cox')
  })

  it('take numbers as classes, and words as events', () => {
    expect(observationsOf({}, column([1, -1]), binomial())).toMatchObject({ levels: ['-1', '1'] })
    const event = column([0, 1], ['alive', 'dead'])
    expect([...observationsOf({ event }, column([3, 4]), cox()).event]).toEqual([0, 1])
  })

  it.each([
    ['poisson', [1, -2], {}, /holds -2 in row 2; a count cannot be negative/],
    ['negative-binomial', [1.5], {}, /row 1; a count must be a whole number/],
    ['binomial', [1, 1], {}, /one class only/],
    ['binomial', [1, 4], { trials: column([2, 3]) }, /row 2; that is more than its 3 trials/],
    ['cox', [1, 2], { event: column([0, 0]) }, /no events/],
    ['poisson', [1, 2], { trials: column([2, 3]) }, /trials belongs to the binomial/],
    ['poison', [1], {}, /Did you mean "poisson"/],
  ])('are refused by %s: %j', (name, y, roles, message) => {
    expect(() => observationsOf(roles, column(y), toFamily(name))).toThrow(message)
  })
})

it('finds the AUC that counting pairs does', () => {
  const scores = d.a.map(Math.round)
  let [right, pairs] = [0, 0]
  for (const i of d.e.keys()) {
    for (const j of d.e.keys()) {
      const weight = d.w[i] * d.w[j] * d.e[i] * (1 - d.e[j])
      right += (weight * (1 + Math.sign(scores[i] - scores[j]))) / 2
      pairs += weight
    }
  }
  expect(auc(rows(d.e), scores)).toBeCloseTo(right / pairs, 12)
})

it('finds quantiles and factorials', () => {
  const counts = (y) => poisson().cdf(y, Math.log(10), [])
  expect([0.05, 0.95].map((p) => quantileOf(counts, p, { near: 10, isDiscrete: true }))).toEqual([
    5, 15,
  ])
  expect(quantileOf((y) => gaussian().cdf(y, 0, [1]), 0.975, { near: 0 })).toBeCloseTo(1.959964, 6)
  expect(logFactorial(100)).toBeCloseTo(363.73937555556347, 11)
})

it('knows the mean of a censored normal', () => {
  const meanOf = (options) => censored(options).mean(Float64Array.of(0), [4], 1)[0]
  expect(meanOf({ lower: 0 })).toBeCloseTo(2 / Math.sqrt(2 * Math.PI), 2)
  expect(meanOf({ lower: 0, power: 0.5 })).toBeCloseTo(2, 3)
  expect(meanOf({})).toBeCloseTo(0, 9)
})
