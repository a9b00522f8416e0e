/**
 * Draws Ĵ₂ of order at most 2 from its exact law, in time of order √d.
 *
 * Variable j passes with the partner i when W_j + W_ij exceeds the threshold T. Call j loud when
 * W_j is above a cut c. Few variables are loud, and a quiet one can only pass through a pair with
 * W_ij > T − c, of which there are few too. Nothing else has to be drawn.
 */

import type { Random } from '@vs/core'
import { logChoose } from '@vs/core/numeric'
import { chiSquareQuantileOfLog, chiSquareTail } from '@vs/core/tails'
import {
  type CheckedModel,
  drawSupport,
  energySampler,
  largestEnergies,
  logRateAbove,
} from '@vs/sequence-model'
import { energyLaw } from './drawn-energies'
import { type Findings, record } from './findings'
import type { BlockRule } from './rules'
import { checkExceedances } from './sparse-coefficients'

const CUTS_TRIED = 64

/** The c that leaves the least to draw. No quiet variable may be able to pass on its own. */
function chooseCut(d: number, { tests }: BlockRule, mainDegrees: number, pairDegrees: number) {
  const [single, double] = tests
  const logLoud = (cut: number) => Math.log(d) + logRateAbove(cut, mainDegrees)
  if (!double) return { cut: single.threshold, logDraws: logLoud(single.threshold) }
  const highest = Math.min(single.threshold, double.threshold)
  return Array.from({ length: CUTS_TRIED }, (_, i) => {
    const cut = (highest * (i + 1)) / (CUTS_TRIED + 1)
    const logPairs = logChoose(d, 2) + logRateAbove(double.threshold - cut, pairDegrees)
    return { cut, logDraws: Math.max(logLoud(cut), logPairs) }
  }).reduce((best, each) => (each.logDraws < best.logDraws ? each : best))
}

function prepare(model: CheckedModel, rule: BlockRule) {
  const law = energyLaw(model, rule)
  const [innerDegrees, outerDegrees = 0] = law.degrees[0]
  const mainDegrees = innerDegrees + outerDegrees
  const pairDegrees = law.degrees[1]?.[1] ?? 0
  const { cut, logDraws } = chooseCut(model.d, rule, mainDegrees, pairDegrees)
  checkExceedances(logDraws)
  return { ...law, ...rule, d: model.d, innerDegrees, outerDegrees, mainDegrees, pairDegrees, cut }
}

type Plan = ReturnType<typeof prepare>

/** Applies the test of order 1. Returns W_j at the wider budget for the loud and the relevant. */
function drawSingles(plan: Plan, random: Random, found: Findings): Map<number, number> {
  const { d, tests, cut, innerDegrees, outerDegrees, mainDegrees } = plan
  const mains = new Map<number, number>()
  const settle = (variable: number, inner: number, whole: number) => {
    mains.set(variable, whole)
    if (inner <= tests[0].threshold) return
    record(found, variable, { variables: [variable], energy: inner, degrees: innerDegrees })
  }
  const source = plan.source(random)
  for (const { support } of plan.carriers.values()) {
    if (support.length > 1) continue
    const shells = new Float64Array(2)
    source.addEnergies(support, shells)
    settle(support[0], shells[0], shells[0] + shells[1])
  }
  const draw = energySampler(random)
  const pool = { logCount: Math.log(d), degrees: mainDegrees, floor: cut }
  for (const whole of largestEnergies(random, pool)) {
    const variable = 1 + random.integer(d)
    if (mains.has(variable)) continue
    const inner = draw(innerDegrees)
    settle(variable, (whole * inner) / (inner + draw(outerDegrees)), whole)
  }
  return mains
}

/** Applies the test of order 2 to the pairs that can pass it. */
function drawPairs(plan: Plan, random: Random, found: Findings, mains: Map<number, number>): void {
  const { d, cut, carriers, mainDegrees, pairDegrees: degrees } = plan
  const test = plan.tests[1]
  const loud = [...mains].filter(([, energy]) => energy > cut)
  const quietChance = 1 - chiSquareTail(cut, mainDegrees)
  const drawQuiet = () =>
    chiSquareQuantileOfLog(Math.log1p(-random.uniform() * quietChance), mainDegrees)
  const testPair = (variables: readonly number[], pairEnergy: number) => {
    for (const variable of variables) {
      const main = mains.get(variable) ?? drawQuiet()
      mains.set(variable, main)
      const energy = main + pairEnergy
      if (energy > test.threshold)
        record(found, variable, { variables, energy, degrees: test.degrees })
    }
  }

  const source = plan.source(random)
  for (const { support } of carriers.values()) {
    if (support.length !== 2) continue
    const shells = new Float64Array(2)
    source.addEnergies(support, shells)
    testPair(support, shells[1])
  }
  const ceiling = test.threshold - cut
  const allPairs = { logCount: logChoose(d, 2), degrees, floor: ceiling }
  for (const energy of largestEnergies(random, allPairs)) {
    const pair = drawSupport(random, d, 2)
    if (!carriers.has(pair.join())) testPair(pair, energy)
  }

  // Each loud variable goes on down its own pairs until one selects it, or none can any more.
  // What lies above the level that a partner has gone down to has been drawn already.
  const levels = new Map<number, number>()
  for (const [variable, main] of loud) {
    if (found.has(variable)) continue
    let level = test.threshold - main
    const ownPairs = { logCount: Math.log(d - 1), degrees, floor: level, ceiling }
    for (const energy of largestEnergies(random, ownPairs)) {
      const other = 1 + random.integer(d - 1)
      const partner = other < variable ? other : other + 1
      const pair = other < variable ? [partner, variable] : [variable, partner]
      if (carriers.has(pair.join()) || energy > (levels.get(partner) ?? ceiling)) continue
      testPair(pair, energy)
      level = energy
      break
    }
    levels.set(variable, level)
  }
}

export function sparseBlocks(model: CheckedModel, rule: BlockRule) {
  const plan = prepare(model, rule)
  return (random: Random): Findings => {
    const found: Findings = new Map()
    const mains = drawSingles(plan, random, found)
    if (rule.tests.length > 1) drawPairs(plan, random, found, mains)
    return found
  }
}
