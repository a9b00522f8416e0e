import { type MultiIndex, patterns, supports } from '@vs/sequence-model'
import { type Findings, record } from './findings'
import type { Reader } from './reader'
import type { CoefficientRule } from './rules'

/** Selects the support of a coefficient whose `score`, √n y_k, has passed. */
export function recordCoefficient(found: Findings, index: MultiIndex, score: number, n: number) {
  const finding = { ...index, value: score / Math.sqrt(n), energy: score * score, degrees: 1 }
  for (const variable of index.variables) record(found, variable, finding)
}

/** Ĵ₁: the supports of the coefficients that pass the threshold, one order after another. */
export async function searchCoefficients(reader: Reader, rule: CoefficientRule): Promise<Findings> {
  const { maxOrder, budget, threshold, stopAt } = rule
  const found: Findings = new Map()
  if (!stopAt) reader.plan(1, maxOrder, budget)
  for (let order = 1; order <= maxOrder && found.size < (stopAt ?? Infinity); order++) {
    if (stopAt) reader.plan(order, order, budget)
    const shapes = [...patterns(order, budget)]
    for (const variables of supports(reader.d, order)) {
      for (const frequencies of shapes) {
        const score = reader.score({ variables, frequencies })
        if (Math.abs(score) <= threshold) continue
        recordCoefficient(found, { variables, frequencies }, score, reader.n)
      }
      const pause = reader.pause()
      if (pause) await pause
    }
  }
  return found
}
