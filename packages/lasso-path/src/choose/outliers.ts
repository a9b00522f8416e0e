import type { Column } from '@vs/core'
import { sum } from '@vs/core/numeric'
import type { SparseFit } from '../path/fit'
import { combine, termValues } from '../path/model'
import type { Problem } from '../path/problem'
import type { Evidence } from './evidence'

/** Gaussian noise has an outlier with less than this chance. */
const FALSE_OUTLIER = 0.01
/** Once there is one, the farthest rows count as residuals of so many standard deviations would. */
const CLIP = 2
/** Yet only so many rows are lightened: more are no accident, but the events of a rare outcome. */
const MOST_LIGHTENED = 10

/** Each row's largest squared residual, in units of that response's residual variance. */
function squaredResiduals({ data, encoding }: Problem, fit: SparseFit, weights: Float64Array) {
  const byName = new Map(data.predictors.map((column) => [column.name, column]))
  const columns = fit.active
    .map((place) => encoding.terms[place])
    .map((term) => termValues(term, byName.get(term.predictor) as Column))
  const total = sum(weights)
  const largest = new Float64Array(data.rowCount)
  for (const [m, { values }] of data.responses.entries()) {
    const fitted = combine(data.rowCount, fit.intercepts[m], fit.coefficients[m], columns)
    const squares = values.map((y, row) => (y - fitted[row]) ** 2)
    const variance = squares.reduce((all, square, row) => all + weights[row] * square, 0) / total
    for (const [row, square] of squares.entries()) {
      largest[row] = Math.max(largest[row], square / variance || 0)
    }
  }
  return largest
}

/**
 * The evidence with the rows far from a fit lightened, unless Gaussian noise could give them all. At
 * full weight, one large response pays for any rare or skewed predictor that stands out in its row.
 */
export function withLighterOutliers(
  problem: Problem,
  fit: SparseFit,
  evidence: Evidence,
): Evidence | undefined {
  const { rowCount, responses } = problem.data
  const weights = evidence.weights ?? new Float64Array(rowCount).fill(1)
  const squares = squaredResiduals(problem, fit, weights)
  const limit = 2 * Math.log((rowCount * responses.length) / FALSE_OUTLIER)
  if (!squares.some((square) => square > limit)) return undefined
  const sorted = squares.toSorted()
  const cap = Math.max(CLIP ** 2, sorted.at(-1 - MOST_LIGHTENED) ?? 0)
  if (sorted[rowCount - 1] < 2 * cap) return undefined
  const lighter = weights.map((weight, row) =>
    squares[row] > cap ? (weight * CLIP ** 2) / squares[row] : weight,
  )
  return { ...evidence, weights: lighter }
}
