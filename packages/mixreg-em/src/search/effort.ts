/** Every budget of the search. They count arithmetic and never read a clock, so a seed has one result. */
import { clamp, sum } from '@vs/core/numeric'
import { widthOf } from '../data/variables'
import type { Structure } from '../em/component'
import { union } from '../numbers'
import { factorsOf, type Search } from './size'

/** An EM iteration of up to this much work, about a millisecond's, gets the full effort. */
const CHEAP = 1.5e6
/** Arithmetic outside the kernels costs about this many times as much. */
const SCALAR = 40

/** The work that one climb, the final convergence, and one look at the outside variables may take. */
export const BUDGET = { climb: 4e9, polish: 3e9, outsiders: 3e6, screen: 2e7, deepStarts: 4e8 }

/** The rows of a long table's first sample, the growth of the next ones, and the longest that gets starts of its own. */
export const SAMPLES = { first: 800, leastUnits: 200, growth: 8, longestWithStarts: 60_000 }

/** Roughly the multiplications in one EM iteration. */
export function workOf(search: Search, structure: Structure): number {
  const { study } = search
  const { groups, support, gate } = structure
  const [rows, responses, factors] = [
    study.weights.length,
    support.length,
    factorsOf(search, structure),
  ]
  const width = (variables: readonly number[]) =>
    sum(variables.map((variable) => widthOf(study, variable)))
  const all = width(union(support))
  const together = rows * (all + responses + 1) ** 2 + 3 * all ** 3
  const gating = gate.length > 0 ? groups * rows * (width(gate) + 5) ** 2 : 0
  if (factors > 0)
    return (
      groups *
      (together +
        gating +
        factors * responses * (4 * rows + SCALAR * responses) +
        (SCALAR / 4) * responses * all * (all + responses))
    )
  const apart =
    rows * sum(support.map((variables) => (width(variables) + 3) ** 2)) + (3 * all ** 3) / responses
  return groups * (Math.min(together, apart) + gating)
}

export function effortOf(search: Search, structure: Structure) {
  const { study } = search
  const work = workOf(search, structure)
  const factors = factorsOf(search, structure)
  const share = Math.min(1, CHEAP / work)
  const products = structure.groups * sum(structure.support.map(({ length }) => length + 3))
  const cells =
    study.weights.length * study.columns.length * study.responses.length * structure.groups
  // Groups hide best behind many predictors and few responses, and then take long starts to find.
  const deepRounds = (8 * study.columns.length) / study.size / study.responses.length ** 2
  return {
    /** Of the full effort. */
    share,
    refit: { iterations: Math.max(30 * Math.sqrt(share), 8), tolerance: 0.02 / Math.sqrt(share) },
    polishIterations: clamp(BUDGET.polish / work / (factors > 0 ? 5 : 1), 20, 2000),
    /** For each equation, the outside variables to examine exactly. */
    outsiders: Math.floor(
      clamp(BUDGET.outsiders / (products * (study.weights.length + 100)), 6, 40),
    ),
    /** Whether predictors outside the equations are screened for bends. */
    screensAll: cells <= BUDGET.screen * (structure.groups === 1 ? 1 : 0.01),
    startEdits: share < 1 ? Math.ceil(30 * share) : 100,
    startIterations: Math.max(15 * share, 5),
    rounds: Math.max(9 * share ** 2, 1),
    deepRounds: Math.round(clamp(Math.min(deepRounds, BUDGET.deepStarts / (8 * cells) || 0), 0, 8)),
  }
}
