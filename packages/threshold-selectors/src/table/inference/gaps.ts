import { dot, MISSING, multiply, type Vector, type Workspace } from '@vs/kernels'
import type { Fit } from '../fit/fit'
import type { CellBasis } from '../problem/basis'
import { relatedColumns } from '../screen/related'
import type { Screen } from '../screen/screen'

// Which rows take part in a block's test when cells are missing.

/** A ratio of variances. */
const NOISIER = 1.5
/** Alternating projections stop once they take out less than this share of what is left. */
const SETTLED = 0.01
const MOST_ROUNDS = 20
/** The fit is made on all the rows, so it cannot vouch for less noise than this on some of them. */
const LEAST_NOISE = 0.1

/** Whether some response is much noisier on the rows that lack a column than on the others. */
function isMissed({ scores }: Fit, { cells, counts }: CellBasis): boolean {
  const lacking = counts[MISSING]
  return scores.some((score) => {
    let squares = 0
    for (let row = 0; row < cells.length; row++)
      if (cells[row] === MISSING) squares += score[row] ** 2
    return squares / lacking > (NOISIER * (cells.length - squares)) / (cells.length - lacking)
  })
}

/**
 * 0 on the rows where the outside columns could predict the response merely by standing in for a
 * member that is missing or pooled, and 1 elsewhere; nothing if there are none. For a member that is much missed, a relation too faint to detect
 * would be enough, and its rows are too noisy to be much of a loss.
 */
export function maskFor(screen: Screen, fit: Fit, outside: readonly number[]): Vector | undefined {
  let mask: Vector | undefined
  for (const member of fit.members) {
    const basis = screen.bases[member]
    const unknown = basis.pool ?? MISSING
    if (basis.counts[unknown] === 0) continue
    const isNeeded = unknown === MISSING && isMissed(fit, basis)
    if (!isNeeded && !outside.some((j) => relatedColumns(screen, member).includes(j))) continue
    mask ??= fit.space.vector(screen.rowCount).fill(1)
    for (let row = 0; row < mask.length; row++) if (basis.cells[row] === unknown) mask[row] = 0
  }
  return mask
}

/**
 * Takes the fit out of a column's functions on just the rows that test them: those of `mask` where
 * the column is observed. Zeros on the other rows would pass for variation that the members cannot
 * predict, and dilute the test. Alternating projections converge to this.
 */
export function confine(
  fit: Fit,
  functions: readonly Vector[],
  basis: CellBasis,
  mask?: Vector,
): void {
  const { cells, counts } = basis
  const { space } = fit
  if (counts[MISSING] === 0 && !mask) return
  const rows = mask ? space.copy(mask) : space.vector(cells.length).fill(1)
  for (let row = 0; row < rows.length; row++) if (cells[row] === MISSING) rows[row] = 0
  // The indicator of gaps is left as it is.
  let open = functions.filter((_, index) => basis.functions[index][MISSING] === 0)
  for (let round = 0; round < MOST_ROUNDS && open.length > 0; round++) {
    const taken = fit.project(...open)
    for (const values of open) multiply(space, values, rows, values)
    open = open.filter((values, k) => taken[k].energy >= SETTLED * dot(space, values, values))
  }
}

/** The scores' mean square on the rows of `mask`. Rows that lack a member are much noisier. */
export function noiseWithin(space: Workspace, mask: Vector, scores: readonly Vector[]): number {
  const rows = dot(space, mask, mask)
  const kept = space.vector(mask.length)
  const squares = scores.map((score) => {
    multiply(space, score, mask, kept)
    return dot(space, kept, kept)
  })
  return Math.max(Math.max(...squares) / rows || 1, LEAST_NOISE)
}
