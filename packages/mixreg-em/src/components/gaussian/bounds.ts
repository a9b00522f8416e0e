import { clamp, inner } from '@vs/core/numeric'
import type { Study } from '../../data/study'
import { ONES } from '../../data/variables'
import { crossMoments, type ResponseEquation } from '../../em/block'
import type { Square } from '../../em/square'

const MOST_SWEEPS = 1000

/** Least squares with every slope within ±A_β, by coordinate descent from the free solution. */
export function withinBound(
  study: Study,
  gram: Square,
  equation: ResponseEquation,
  free: readonly number[],
): number[] {
  const { columns, positions, response } = equation
  const unit = (study.coefficientBound ?? Infinity) / study.responses[response].scale
  const limits = columns.map((column) =>
    column === ONES ? Infinity : unit * study.terms[column - 1].scale,
  )
  const rows = positions.map((i) => positions.map((j) => gram.entries[i * gram.size + j]))
  const targets = crossMoments(gram, equation)
  const coefficients = [...free]
  for (let sweep = 0, change = 1; sweep < MOST_SWEEPS && change > 1e-12; sweep++) {
    change = 0
    for (const [j, row] of rows.entries()) {
      const best = coefficients[j] + (targets[j] - inner(row, coefficients)) / row[j]
      const bounded = clamp(best, -limits[j], limits[j])
      change = Math.max(change, Math.abs(bounded - coefficients[j]))
      coefficients[j] = bounded
    }
  }
  return coefficients
}
