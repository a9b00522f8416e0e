import { inner } from '@vs/core/numeric'
import { type Combination, dot } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { ONES, type Study, termAt } from '../data/study'
import { clamp } from '../numbers'
import { cheapestBlocks, crossMoments, decompose, type Equation, gramOf } from './block'
import type { ComponentModel, Structure } from './component'
import { boundedVariance } from './covariance'
import type { Square } from './square'

const MOST_SWEEPS = 1000
/** A sum of squares below this share of the total has lost its digits, and is summed afresh. */
const CANCELLED = 1e-9

/** Least squares with every slope within ±A_β, by coordinate descent from the free solution. */
function keepWithinBound(study: Study, gram: Square, equation: Equation, coefficients: number[]) {
  const { columns, positions, response } = equation
  const unit = (study.coefficientBound ?? Infinity) / study.responses[response].scale
  const limits = columns.map((column) =>
    column === ONES ? Infinity : unit * termAt(study, column).scale,
  )
  const rows = positions.map((i) => positions.map((j) => gram.entries[i * gram.size + j]))
  const targets = crossMoments(gram, equation)
  for (let sweep = 0, change = 1; sweep < MOST_SWEEPS && change > 1e-12; sweep++) {
    change = 0
    for (const [j, row] of rows.entries()) {
      const free = coefficients[j] + (targets[j] - inner(row, coefficients)) / row[j]
      const bounded = clamp(free, -limits[j], limits[j])
      change = Math.max(change, Math.abs(bounded - coefficients[j]))
      coefficients[j] = bounded
    }
  }
}

/** The paper's model: each of these responses on its own predictors, with independent noise. */
export function leastSquaresModel(
  frame: Frame,
  structure: Structure,
  responses: readonly number[],
): ComponentModel {
  const { study } = frame
  const isBounded = study.coefficientBound !== undefined
  const blocks = cheapestBlocks(frame, structure, responses)
  return {
    fit(weights) {
      const regressions: Combination[] = []
      const variances: number[] = []
      for (const block of blocks) {
        const gram = gramOf(frame, block, weights)
        for (const equation of block.equations) {
          const decomposition = decompose(gram, equation)
          const projections = decomposition.forward(crossMoments(gram, equation))
          const total = gram.entries[equation.responsePosition * (gram.size + 1)]
          let variance = (total - inner(projections, projections)) / gram.entries[0]
          const coefficients = decomposition.backward(projections)
          const regression = { columns: equation.columns, coefficients }
          if (isBounded) keepWithinBound(study, gram, equation, coefficients)
          if (isBounded || variance * gram.entries[0] < CANCELLED * total) {
            frame.distances.fill(0)
            frame.columns.addSquares(
              1,
              regression,
              frame.distances,
              frame.responseColumn(equation.response),
            )
            variance = dot(frame.space, weights, frame.distances) / gram.entries[0]
          }
          regressions.push(regression)
          variances.push(boundedVariance(variance, study.responses[equation.response]))
        }
      }
      return { regressions, variances, loadings: [], degrees: [] }
    },
  }
}
