import { paddedLength } from '@vs/kernels'
import type { SparseFit } from '../path/fit'
import { byEquation, derivativesAt } from '../path/predictor'
import { designOf, type Problem } from '../path/problem'
import { SPARE_COLUMNS, type Support } from '../path/refitter'
import { widthOf } from '../solver/design'
import { withMemory } from '../solver/memory'

/** So many variables join the pool for each fit. */
const RECRUITS = 16

/** For each variable, its squared score against a fit's residuals, for each column. */
function scoresAt(problem: Problem, fit: SparseFit): Float64Array {
  const design = designOf(problem)
  const scores = byEquation(problem, derivativesAt(problem, fit).score)
  return withMemory((allocate) => {
    const space = allocate(
      design.scannerCapacity(scores.length) + paddedLength(design.rows) * scores.length,
    )
    const residuals = space.matrix(design.rows, scores.length)
    for (const [m, values] of scores.entries()) {
      const unit = problem.responseSpreads[m]
      residuals.column(m).set(values.map((value) => value / unit))
    }
    const scanner = design.scanner(space, scores.length)
    scanner.watch(residuals, 0)
    const products = new Float64Array(scores.length)
    return design.factors.map((_, g) => {
      let squares = 0
      for (let j = design.starts[g]; j < design.starts[g + 1]; j++) {
        scanner.correlate(j, products)
        for (const product of products) squares += (product / scanner.lengths[j]) ** 2 || 0
      }
      return squares / widthOf(design, g)
    })
  })
}

/**
 * The variables that a best-subset search looks at: those of the path, and those that best match
 * the residuals of each choice. A neighbour of the opposite sign can keep one off the path for long.
 */
export class Pool {
  private readonly variables: Set<number>
  private room = SPARE_COLUMNS

  constructor(
    private readonly problem: Problem,
    variables: Support,
  ) {
    this.variables = new Set(variables)
  }

  /** Recruits for a fit, and returns all the variables: those given, the recruits, and the rest. */
  around(support: Support, fit: SparseFit): Support {
    const { problem, variables } = this
    const recruits: number[] = []
    if (variables.size < problem.factors.length && this.room > 0) {
      const scores = scoresAt(problem, fit)
      for (const g of variables) scores[g] = 0
      const least = scores.toSorted().at(-RECRUITS) ?? 0
      const strong = [...scores.keys()].filter((g) => scores[g] > 0 && scores[g] >= least)
      for (const g of strong.sort((a, b) => scores[b] - scores[a])) {
        if (widthOf(problem, g) > this.room) continue
        this.room -= widthOf(problem, g)
        variables.add(g)
        recruits.push(g)
      }
    }
    return [...new Set([...support, ...recruits, ...variables])]
  }
}
