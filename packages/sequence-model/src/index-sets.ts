import { NORM } from './budget'
import { checkCounts } from './counts'
import type { MultiIndex } from './multi-index'

/** The subsets of 1, …, d with `order` members, ordered by their last member, then the one before. */
export function* supports(d: number, order: number): Generator<number[]> {
  const members = Array.from({ length: order }, (_, i) => i + 1)
  while (!(members[order - 1] > d)) {
    yield members.slice()
    if (order === 0) return
    let i = 0
    for (; i < order - 1 && members[i] + 1 === members[i + 1]; i++) members[i] = i + 1
    members[i]++
  }
}

/** The ways to give `order` variables non-zero frequencies within the budget: A(ℓ, R) in all. */
export function* patterns(order: number, budget: number, norm = NORM): Generator<number[]> {
  if (order === 0) return yield []
  for (let k = 1; k ** norm + order - 1 <= budget; k++) {
    for (const rest of patterns(order - 1, budget - k ** norm, norm)) {
      yield [k, ...rest]
      yield [-k, ...rest]
    }
  }
}

/** S(m, ℓ), lazily, from the origin up by the number of non-zero entries. */
export function* indexSet(
  d: number,
  order: number,
  budget: number,
  norm = NORM,
): Generator<MultiIndex> {
  checkCounts({ d, order, budget }, norm)
  for (let size = 0; size <= Math.min(order, d, budget); size++) {
    for (const variables of supports(d, size)) {
      for (const frequencies of patterns(size, budget, norm)) yield { variables, frequencies }
    }
  }
}

/** S^j(m, I), lazily: the indices that involve `variable` and nothing outside `block`. */
export function* blockIndices(
  variable: number,
  block: readonly number[],
  budget: number,
): Generator<MultiIndex> {
  const members = [...new Set(block)].sort((a, b) => a - b)
  for (const index of indexSet(members.length, members.length, budget)) {
    const variables = index.variables.map((position) => members[position - 1])
    if (variables.includes(variable)) yield { variables, frequencies: index.frequencies }
  }
}
