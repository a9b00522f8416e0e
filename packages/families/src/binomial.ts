import {
  checkOptionNames,
  createSpec,
  type Derivatives,
  type Family,
  InputError,
  type Observations,
} from '@vs/core'
import { meanOf, weightedSum } from '@vs/core/numeric'
import { logBetaTail } from '@vs/core/tails'
import { expEach, log1pEach } from '@vs/kernels'
import { anyRow, checkRoles, checkRows, checkTwoClasses, countFault } from './checks'
import { logCount, logFactorial } from './log-gamma'
import { createScratch } from './scratch'

export const logistic = (eta: number) => 1 / (1 + Math.exp(-eta))

const oddsRoom = /* @__PURE__ */ createScratch()
const densityRoom = /* @__PURE__ */ createScratch()

function checkSuccesses(observations: Observations, trials: Float64Array): void {
  checkRows(observations, (y, row) => {
    if (countFault(trials[row])) return `its trials, ${trials[row]}, are not a count`
    return countFault(y) || (y > trials[row] && `that is more than its ${trials[row]} trials`)
  })
  const fault = (what: string) => new InputError(`Column "${observations.name}" has no ${what}.`)
  if (!anyRow(observations, (y) => y > 0)) throw fault('successes')
  if (!anyRow(observations, (y, row) => y < trials[row])) throw fault('failures')
}

function check(observations: Observations): void {
  const { name, levels, trials } = observations
  checkRoles(observations, 'binomial', ['trials'])
  if (levels && trials) throw new InputError(`Column "${name}" is text, so it cannot have trials.`)
  if (levels && levels.length > 2) {
    throw new InputError(`Column "${name}" has ${levels.length} classes; use multinomial.`)
  }
  if (trials) checkSuccesses(observations, trials)
  else {
    checkRows(observations, (y) => y !== 0 && y !== 1 && 'binomial needs two classes, or trials')
    checkTwoClasses(observations)
  }
}

function evaluate(
  { y, weights, trials }: Observations,
  eta: Float64Array,
  densities: Float64Array,
  out?: Derivatives,
): Float64Array {
  // The odds of the less likely outcome, which cannot overflow.
  const odds = oddsRoom(y.length)
  for (let i = 0; i < y.length; i++) odds[i] = -Math.abs(eta[i])
  log1pEach(1, expEach(odds, odds), densities)
  for (let i = 0; i < y.length; i++) {
    const m = trials ? trials[i] : 1
    const isLikely = Number(eta[i] > 0)
    const surplus = y[i] - m * isLikely
    densities[i] = surplus * eta[i] - m * densities[i]
    if (m > 1) densities[i] += logFactorial(m) - logFactorial(y[i]) - logFactorial(m - y[i])
    if (!out) continue
    const w = weights ? weights[i] : 1
    const greater = 1 / (1 + odds[i])
    const lesser = m * odds[i] * greater
    out.score[i] = w * (surplus + (2 * isLikely - 1) * lesser)
    out.curvature[i] = w * lesser * greater
  }
  return densities
}

/** Two classes, 0 and 1, or successes out of trials. η is the log odds of the second class. */
export function binomial(options: object = {}): Family {
  checkOptionNames('binomial', options, [])
  return {
    spec: createSpec('binomial'),
    isCategorical: true,
    isDiscrete: true,
    check,
    start({ y, weights, trials }) {
      const share = meanOf(y, weights) / (trials ? meanOf(trials, weights) : 1) || 0
      return { intercepts: [Math.log((share || 1e-10) / (1 - share || 1e-10))], shape: [] }
    },
    expand: (observations, eta, _, out) =>
      weightedSum(evaluate(observations, eta, densityRoom(eta.length), out), observations.weights),
    saturated(observations) {
      const { y, weights, trials } = observations
      if (!trials) return 0
      const eta = y.map((count, i) => logCount(count) - logCount(trials[i] - count))
      return weightedSum(evaluate(observations, eta, densityRoom(y.length)), weights)
    },
    logDensity: (observations, eta, _, out) => void evaluate(observations, eta, out),
    mean: (eta) => eta.map(logistic),
    cdf(y, eta, _, trials = 1) {
      const k = Math.floor(y)
      if (k < 0 || k >= trials) return k < 0 ? 0 : 1
      return Math.exp(logBetaTail(logistic(eta), k + 1, trials - k, logistic(-eta)))
    },
  }
}
