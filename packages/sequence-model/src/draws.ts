/** Exact draws from the model that never list its coefficients. An energy is a sum of n y_k². */
import type { Random } from '@vs/core'
import { chiSquareQuantileOfLog, logChiSquareTail } from '@vs/core/tails'
import { randomGamma } from 'd3-random'
import { frequencyCosts } from './budget'
import { patternCounter } from './counts'
import { logChanceOfRate, logOf, logRateOfChance } from './logs'
import type { MultiIndex } from './multi-index'

/** Draws the energy of `degrees` coefficients whose n θ_k² add up to `signal`. */
export function energySampler(random: Random): (degrees: number, signal?: number) => number {
  const gamma = randomGamma.source(random.uniform)
  const samplers = new Map<number, () => number>()
  const central = (degrees: number) => {
    const sampler = samplers.get(degrees) ?? gamma(degrees / 2, 2)
    if (!samplers.has(degrees)) samplers.set(degrees, sampler)
    return sampler()
  }
  return (degrees, signal) =>
    signal ? (random.normal() + Math.sqrt(signal)) ** 2 + central(degrees - 1) : central(degrees)
}

/**
 * A chi-square is the highest point of a Poisson process with −log P(χ² ≤ w) points above w on
 * average. This is the logarithm of that rate.
 */
export const logRateAbove = (energy: number, degrees: number) =>
  logRateOfChance(logChiSquareTail(energy, degrees))

/**
 * The points between `floor` and `ceiling`, from the top down, of e^logCount such processes pooled.
 * Give each point to one of them at random: the first that a process gets is its chi-square.
 */
export function* largestEnergies(
  random: Random,
  pool: { logCount: number; degrees: number; floor: number; ceiling?: number },
): Generator<number> {
  const { logCount, degrees, floor, ceiling = Infinity } = pool
  const last = Math.exp(logCount + logRateAbove(floor, degrees))
  let arrival = Math.exp(logCount + logRateAbove(ceiling, degrees))
  while (true) {
    arrival -= Math.log1p(-random.uniform())
    if (arrival >= last) return
    yield chiSquareQuantileOfLog(logChanceOfRate(Math.log(arrival) - logCount), degrees)
  }
}

/** `order` distinct variables, sorted. */
export const drawSupport = (random: Random, d: number, order: number) =>
  random
    .sample(d, order)
    .map((position) => position + 1)
    .sort((a, b) => a - b)

/** Draws uniformly among the indices of the ball that have a given number of non-zero entries. */
export function indexSampler(d: number, budget: number) {
  const costs = frequencyCosts(budget)
  const counters: ReturnType<typeof patternCounter>[] = []
  const logPatterns = (order: number, left: number) => {
    counters[order] ??= patternCounter(order, budget)
    return logOf(counters[order](left))
  }
  return (random: Random, order: number): MultiIndex => {
    const frequencies = []
    for (let entries = order, left = budget; entries > 0; entries--) {
      // Each size of frequency is as likely as the patterns that can follow it are many.
      const logShare = (cost: number) =>
        logPatterns(entries - 1, left - cost) - logPatterns(entries, left)
      let k = 1
      for (let u = random.uniform() / 2; costs[k] + entries - 1 <= left; k++) {
        u -= Math.exp(logShare(costs[k - 1]))
        if (u < 0) break
      }
      frequencies.push(random.uniform() < 0.5 ? k : -k)
      left -= costs[k - 1]
    }
    return { variables: drawSupport(random, d, order), frequencies }
  }
}
