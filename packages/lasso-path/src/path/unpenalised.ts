import type { Warning } from '@vs/core'
import { sum } from '@vs/core/numeric'
import type { Allocate } from '@vs/kernels'
import { leastLoss, shareExplained } from '../solver/likelihood'
import type { PathSolver } from '../solver/solver'
import { centreEffects, fitOf, type SparseFit } from './fit'
import { fromGlm, isNarrow, maximise, writeColumns } from './maximum-likelihood'
import type { Problem } from './problem'
import { solveByQr } from './qr'

/** QR is tried on a Design with at most so many cells. */
const MOST_QR_CELLS = 100_000_000

export const SEPARATION: Warning = {
  code: 'separation',
  message:
    'Some predictors separate the outcomes perfectly, so without a penalty the likelihood has no maximum. The coefficients are finite only because the fit stopped, or was penalised: trust their signs, not their sizes.',
}

const COLLINEAR: Warning = {
  code: 'collinear',
  message:
    'At lambda 0 some columns are combinations of others, to within rounding. The coefficients are one of many answers, and a closer fit may exist that the digits cannot show.',
}

export interface Solution {
  readonly fit: SparseFit
  readonly support: readonly number[]
  readonly gap: number
  readonly explained: number
  readonly warnings: readonly Warning[]
}

/** The fit at λ = 0. It takes a more careful way than the solver's wherever that is affordable. */
export function solveUnpenalised(
  problem: Problem,
  solver: PathSolver,
  tolerance: number,
  allocate: Allocate,
): Solution {
  const { data, likelihood, columns, freedoms, factors, limits } = problem
  const all = [...factors.keys()]
  const freedom = sum(freedoms)
  const isTall = freedom < data.rowCount
  if (likelihood && isTall && isNarrow(problem, columns.length)) {
    const full = maximise(problem, likelihood, writeColumns(problem, columns), { tolerance: 1e-13 })
    const empty = maximise(problem, likelihood, [], {
      start: { shape: full.shape },
      holdShape: true,
    })
    const [loss, nullLoss] = [full, empty].map(
      (each) => -each.logLikelihood / likelihood.totalWeight,
    )
    const isAliased =
      full.rank - empty.rank < freedom * Math.max(1, likelihood.intercepts.length - 1)
    return {
      fit: fromGlm(problem, columns, full),
      support: all,
      gap: full.converged || full.isSeparated ? 0 : 1,
      explained: shareExplained(loss, nullLoss, leastLoss(likelihood, full.shape)),
      warnings: full.isSeparated ? [SEPARATION] : isAliased ? [COLLINEAR] : [],
    }
  }
  const gap = solver.solve(0, tolerance)
  const isDoubtful = isTall && solver.weakPivots() > columns.length - freedom
  if (isDoubtful && !likelihood && !limits && columns.length * data.rowCount <= MOST_QR_CELLS) {
    const { fit, explained, rank } = solveByQr(problem, allocate)
    const warnings = rank < freedom ? [COLLINEAR] : []
    return { fit: centreEffects(problem, fit), support: all, gap: 0, explained, warnings }
  }
  const fit = fitOf(problem, solver.set, solver.shape)
  return {
    fit: limits ? fit : centreEffects(problem, fit),
    support: solver.set.support(),
    gap,
    explained: solver.explained(),
    warnings: solver.isDiverging ? [SEPARATION] : isDoubtful ? [COLLINEAR] : [],
  }
}
