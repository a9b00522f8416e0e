import { range } from '@vs/core/numeric'
import type { Fit } from '../fit/fit'

// The screens see the rows unmapped: (Lz)′e is z′(L′e).

const SAMPLED_COLUMNS = 15

/** For each response, the vector whose product with a column's function is that function's score. */
export function mainScores({ scores, terms: { map } }: Fit): readonly Float64Array[] {
  if (!map) return scores
  return scores.map((score) => {
    const copy = score.slice()
    map.applyTransposed(copy)
    return copy
  })
}

/** The same for products of functions, whose norm on the mapped rows is taken to be a typical column's. */
export function interactionScores(fit: Fit): readonly Float64Array[] {
  const { terms } = fit
  if (!terms.map) return fit.scores
  const count = Math.min(SAMPLED_COLUMNS, terms.bases.length)
  const squares = range(count).map((k) => {
    const column = Math.floor((k * terms.bases.length) / count)
    return terms.meanSquare(column, Math.min(1, terms.bases[column].functions.length - 1))
  })
  const norm = Math.sqrt(squares.sort((a, b) => a - b)[count >> 1])
  return mainScores(fit).map((score) => score.map((value) => value / norm))
}
