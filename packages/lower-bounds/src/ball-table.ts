/** Counts of balls at many budgets, as logarithms: exact while that is quick, and bounded beyond. */
import {
  countingCost,
  frequencyCosts,
  indexSetTable,
  logOf,
  NORM,
  toBudget,
} from '@vs/sequence-model'
import { saddlePoint } from './saddle'

/** What keeps a table to a fraction of a second. */
const MOST_WORDS_HELD = 5e6
const MOST_WORDS_MULTIPLIED = 6e7

export interface Ball {
  /** log N₁ */
  readonly logAll: number
  /** log (N₁ − N₂) */
  readonly logBlock: number
  /** T / (d* (N₁ − N₂)): the L/κ of a function with equal coefficients on the ball. */
  readonly ratio: number
}

export interface BallTable {
  /** The budgets up to this one are counted exactly. It is 0 if the useful ones are out of reach. */
  readonly reach: number
  at(budget: number): Ball
  /** log N(d*, ·) within reach, and an upper bound on it beyond. */
  logBlockAtMost(budget: number): number
}

/** The budgets above (L/κ) d* among which the best one for an estimator lies. */
export const usefulExcess = (ratio: number) => Math.ceil(16 * ratio + 80)

/** The cube {−K, …, K}^D, in the terms of a ball. */
export function cube(dimension: number, side: number): Ball {
  const logLine = Math.log(2 * side + 1)
  return {
    logAll: dimension * logLine,
    logBlock: Math.log(2 * side) + (dimension - 1) * logLine,
    // The mean of 1⁴, …, K⁴.
    ratio: ((side + 1) * (2 * side + 1) * (3 * side ** 2 + 3 * side - 1)) / 30,
  }
}

/** An upper bound on log V(D, ·), closest near the given budget: Chernoff's, or the cube around it. */
export function logBallBound(dimension: number, near: number): (budget: number) => number {
  const { h, t } = saddlePoint(near / dimension)
  return (budget) =>
    Math.min(
      dimension * Math.log(h) + t * budget,
      cube(dimension, toBudget(budget ** (1 / NORM))).logAll,
    )
}

function affordableBudget(dimension: number, ratio: number): number {
  const least = Math.floor(ratio * dimension)
  const wanted = least + Math.max(least + 1, usefulExcess(ratio))
  for (let budget = wanted; budget >= least; budget = Math.floor(0.95 * budget)) {
    const { held, multiplied } = countingCost(dimension, budget)
    if (held <= MOST_WORDS_HELD && multiplied <= MOST_WORDS_MULTIPLIED) return budget
  }
  return 0
}

function tabulate(dimension: number, ratio: number): BallTable {
  const reach = affordableBudget(dimension, ratio)
  const logSlices = Float64Array.from(indexSetTable(dimension - 1, dimension - 1, reach), logOf)
  const costs = frequencyCosts(reach)
  const at = (budget: number): Ball => {
    // The slices at k₁ = ±1, ±2, …, each as a share of the slice at 0.
    let block = 0
    let firstCost = 0
    for (let i = 0; costs[i] <= budget; i++) {
      const share = 2 * Math.exp(logSlices[budget - costs[i]] - logSlices[budget])
      block += share
      firstCost += share * costs[i]
    }
    return {
      logAll: logSlices[budget] + Math.log1p(block),
      logBlock: logSlices[budget] + Math.log(block),
      ratio: firstCost / block,
    }
  }
  const [nearBest, nearDouble] = [dimension + NORM, 2 * dimension].map((multiple) =>
    logBallBound(dimension, ratio * multiple),
  )
  const logBlockAtMost = (budget: number) =>
    budget <= reach ? at(budget).logBlock : Math.min(nearBest(budget), nearDouble(budget))
  return { reach, at, logBlockAtMost }
}

let latest: { dimension: number; ratio: number; table: BallTable } | undefined

/** The table for d* and L/κ. It does not depend on d or n, so a run of queries shares one. */
export function ballTable(dimension: number, ratio: number): BallTable {
  if (latest?.dimension !== dimension || latest.ratio !== ratio) {
    latest = { dimension, ratio, table: tabulate(dimension, ratio) }
  }
  return latest.table
}
