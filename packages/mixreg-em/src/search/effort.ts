import { sum } from '@vs/core/numeric'
import type { Study } from '../data/study'
import type { Structure } from '../em/component'
import { union } from '../numbers'
import { widthOf } from './structure'

/** An EM iteration of up to this much work, about a millisecond's, gets the search's full effort. */
const CHEAP = 1.5e6
/** Arithmetic outside the kernels costs about this many times as much. */
const SCALAR = 40

/** Roughly the multiplications in one EM iteration. A count, unlike a clock, is reproducible. */
export function workOf(study: Study, { groups, support, noise }: Structure): number {
  const [rows, responses] = [study.weights.length, support.length]
  const together = (widthOf(study, union(support)) + responses + 1) ** 2
  if (noise.factors > 0) {
    return groups * (rows * together + noise.factors * responses * (4 * rows + SCALAR * responses))
  }
  const apart = sum(support.map((variables) => (widthOf(study, variables) + 3) ** 2))
  return groups * rows * Math.min(together, apart)
}

/** The share of the full numbers of starts, edits and iterations that such a model can afford. */
export const effortOf = (study: Study, structure: Structure) =>
  Math.min(1, CHEAP / workOf(study, structure))
