import type { Family, Observations } from '../contracts/family'
import { inner } from '../numeric/cholesky'
import { createRandom } from '../run/random'
import { type Check, demand, demandCoping, demandSerialisable } from './check'

export interface FamilyCheckOptions {
  /** A few dozen rows that the Family could have produced. */
  readonly observations: Observations
}

const WIDTH = 1e-4

function demandNear(actual: number, expected: number, what: string): void {
  const isNear = Math.abs(actual - expected) <= 1e-5 * (1 + Math.abs(expected))
  demand(isNear, `${what} is ${actual}, where ${expected} was expected.`)
}

/** The Family at a point near its start, with uneven weights and a direction to move in. */
function probe(family: Omit<Family, 'spec'>, given: Observations) {
  const random = createRandom(1)
  const rows = given.y.length
  const weights = given.y.map(() => 0.5 + random.uniform())
  const observations = { ...given, weights }
  const { intercepts, shape } = family.start(observations)
  const direction = new Float64Array(rows * intercepts.length).map(() => random.normal())
  const eta = direction.map((_, at) => intercepts[Math.floor(at / rows)] + 0.2 * random.uniform())
  const moved = (step: number, along: Float64Array = direction) => {
    const at = eta.map((each, i) => each + step * along[i])
    const out = { score: new Float64Array(at.length), curvature: new Float64Array(at.length) }
    return { value: family.expand(observations, at, shape, out), ...out }
  }
  return { observations, weights, shape, eta, direction, moved, ...moved(0) }
}

export function familyChecks(family: Omit<Family, 'spec'>, options: FamilyCheckOptions): Check[] {
  const check = (id: string, name: string, run: (at: ReturnType<typeof probe>) => unknown) => ({
    id,
    name,
    run: async () => void (await run(probe(family, options.observations))),
  })
  return [
    check('start', 'accepts its own data, and starts from plain numbers', (at) => {
      family.check(at.observations)
      demandSerialisable(family.start(at.observations), 'start')
      demandNear(family.expand(at.observations, at.eta, at.shape), at.value, 'ℓ alone')
    }),
    check('score', 'has a score that matches finite differences', ({ moved, score, direction }) => {
      const slope = (moved(WIDTH).value - moved(-WIDTH).value) / (2 * WIDTH)
      demandNear(inner(score, direction), slope, 'The score')
    }),
    check('curvature', 'has a finite curvature that is never negative', ({ curvature }) => {
      const odd = curvature.find((each) => !(each >= 0 && each < Infinity))
      demand(odd === undefined, `A curvature is ${odd}.`)
    }),
    check('hessian', 'has a Hessian that matches finite differences', (at) => {
      if (!family.hessian) return
      const product = new Float64Array(at.eta.length)
      family.hessian(at.observations, at.eta, at.shape)(at.direction, product)
      const [down, up] = [at.moved(-WIDTH).score, at.moved(WIDTH).score]
      for (const [i, entry] of product.entries()) {
        demandNear(entry, (down[i] - up[i]) / (2 * WIDTH), `Entry ${i} of the product`)
      }
    }),
    check('density', 'has log densities that add up to ℓ', (at) => {
      if (!family.logDensity) return
      const logs = new Float64Array(at.weights.length)
      family.logDensity(at.observations, at.eta, at.shape, logs)
      demandNear(inner(logs, at.weights), at.value, 'The weighted sum')
    }),
    check('shape', 'never lowers ℓ by fitting its shape', ({ observations, eta, shape, value }) => {
      const fitted = family.fitShape?.(observations, eta, shape) ?? shape
      const after = family.expand(observations, eta, fitted)
      demand(after >= value - 1e-9 * Math.abs(value), `ℓ fell from ${value} to ${after}.`)
    }),
    check('cdf', 'has a distribution function that agrees with its density', (at) => {
      if (!family.cdf || !family.logDensity) return
      const { y, trials } = at.observations
      const logs = new Float64Array(y.length)
      family.logDensity(at.observations, at.eta, at.shape, logs)
      for (const [i, log] of logs.entries()) {
        const cdf = (value: number) => family.cdf?.(value, at.eta[i], at.shape, trials?.[i]) ?? 0
        const half = family.isDiscrete ? 0.5 : WIDTH * (Math.abs(y[i]) || 1)
        const density = (cdf(y[i] + half) - cdf(y[i] - half)) / (2 * half)
        demandNear(density, Math.exp(log), `The slope of the cdf in row ${i + 1}`)
      }
    }),
    check('bad-input', 'refuses or copes with a negative response', ({ observations, eta }) =>
      demandCoping('a response of -1.5', () => {
        const odd = { ...observations, y: observations.y.with(0, -1.5) }
        family.check(odd)
        const value = family.expand(odd, eta, family.start(odd).shape)
        demand(Number.isFinite(value), `ℓ is ${value}.`)
      }),
    ),
  ]
}
