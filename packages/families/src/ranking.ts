import type { Observations } from '@vs/core'
import { timelineOf } from './risk-sets'

/** Weights filed by their score, in a Fenwick tree. */
function createTally(scores: Float64Array) {
  const sorted = [...new Set(scores.toSorted())]
  const ranks = new Map(sorted.map((score, rank) => [score, rank + 1]))
  const tree = new Float64Array(sorted.length + 1)
  const rankOf = (row: number) => ranks.get(scores[row]) ?? 0
  const upTo = (rank: number) => {
    let total = 0
    for (let node = rank; node > 0; node -= node & -node) total += tree[node]
    return total
  }
  return {
    add(row: number, weight: number) {
      for (let node = rankOf(row); node < tree.length; node += node & -node) tree[node] += weight
    },
    /** The weight filed below a row's score, and half of that filed at it. */
    below: (row: number) => (upTo(rankOf(row) - 1) + upTo(rankOf(row))) / 2,
    total: () => upTo(sorted.length),
  }
}

/** The area under the ROC curve: the chance that a success scores above a failure. */
export function auc({ y, weights, trials }: Observations, scores: Float64Array): number {
  const failures = createTally(scores)
  const weightOf = (row: number) => weights?.[row] ?? 1
  for (let i = 0; i < y.length; i++) failures.add(i, weightOf(i) * ((trials?.[i] ?? 1) - y[i]))
  let [right, successes] = [0, 0]
  for (let i = 0; i < y.length; i++) {
    right += weightOf(i) * y[i] * failures.below(i)
    successes += weightOf(i) * y[i]
  }
  return right / (successes * failures.total())
}

/** Harrell's C: the chance that, of two rows of a stratum, the first to fail has the higher risk. */
export function concordance(observations: Observations, risks: Float64Array): number {
  const { weights, event } = observations
  const { order, starts, opens } = timelineOf(observations)
  const later = createTally(risks)
  const weightOf = (row: number) => weights?.[row] ?? 1
  let [right, pairs] = [0, 0]
  for (let run = starts.length - 2, end = order.length; run >= 0; run--) {
    const rows = order.subarray(starts[run], starts[run + 1])
    const events = rows.filter((row) => event?.[row] !== 0)
    for (const row of rows) if (event?.[row] === 0) later.add(row, weightOf(row))
    for (const row of events) {
      right += weightOf(row) * later.below(row)
      pairs += weightOf(row) * later.total()
    }
    for (const row of events) later.add(row, weightOf(row))
    if (!opens[run]) continue
    for (const row of order.subarray(starts[run], end)) later.add(row, -weightOf(row))
    end = starts[run]
  }
  return right / pairs
}
