import { sum } from '@vs/core/numeric'
import { logBetaTail, logChiSquareTail } from '@vs/core/tails'
import { axpy, dot, MISSING, rescale } from '@vs/kernels'
import type { Fit } from '../fit/fit'
import { Trends } from '../fit/trends'
import { spanOf } from '../inference/span'
import { testNumeric } from '../inference/statistics'
import { TREND } from '../problem/basis'
import { TRENDS } from '../screen/kinds'
import { boundOf, logPenaltyOf } from '../screen/shortlist'
import type { Examiner, Finding } from './examiner'

// Many weak effects are noise to one another. Where the rows allow it, each trend is also tested
// given all the others: the t test of the full linear model.

const ROWS_PER_TREND = 3
const MOST_TRENDS = 500
/** Tried only if the trends together predict at this log p-value, so that a sparse answer pays nothing for it. */
const EVIDENT = Math.log(0.001)
/** So few are worth the F test, which also sees trends that predict only by their differences. */
const FEW_TRENDS = 30
const EVIDENT_BY_F = Math.log(0.01)

/** The log p-value that the columns' trends, together, leave the scores unexplained. It ignores their correlations. */
export function logPOfRemainder(fit: Fit, columns: readonly number[]): number {
  const trends = Trends.of(fit)
  const energy =
    sum(columns.map((column) => trends.totalEnergy(column))) * (fit.freedom / fit.terms.rowCount)
  return columns.length > 0 ? logChiSquareTail(energy, columns.length * fit.scores.length) : 0
}

/** The outside columns whose trends pass in the full model. The fit is used up. */
export function passingInFullModel(examiner: Examiner, fit: Fit): Finding[] {
  const { space, terms, members } = fit
  const outside = examiner.outside(fit)
  const isAffordable = outside.length <= Math.min(MOST_TRENDS, fit.freedom / ROWS_PER_TREND)
  // Where a member is missing or pooled, the other columns could stand in for it.
  const isComplete = members
    .map((j) => terms.bases[j])
    .every(({ counts, pool }) => counts[pool ?? MISSING] === 0)
  if (!isAffordable || !isComplete) return []
  const isEvident = logPOfRemainder(fit, outside) <= EVIDENT
  if (!isEvident && outside.length > FEW_TRENDS) return []
  const known = fit.regressors.length
  const added = outside.filter((column) => fit.include(terms.trendOf(column)))
  if (added.length === 0) return []
  const logPenalty = logPenaltyOf(examiner.scanOf(TRENDS, members), 0)
  const variances = fit.factor.inverseDiagonal()
  const freedom = fit.freedom + 1

  const findings = fit.scores.flatMap((score, response) => {
    const [{ coefficients, energy }] = fit.project(score)
    const explained = Math.min(energy / terms.rowCount, 1 - Number.EPSILON)
    if (!isEvident && !(logBetaTail(explained, added.length / 2, fit.freedom / 2) <= EVIDENT_BY_F))
      return []
    const noise = dot(space, score, score) / fit.freedom
    return added.flatMap((column, place): Finding[] => {
      const k = known + place
      const bound = boundOf(coefficients[k] ** 2 / variances[k] / noise, 1) + logPenalty
      if (!(bound <= examiner.level.log)) return []
      const { plain, guarded } = space.scoped(() => {
        // What the other terms leave of this one, and the scores with its effect put back.
        const weights = fit.factor.backward(fit.factor.inverseColumn(k))
        const [own, partial] = [space.vector(score.length), space.copy(score)]
        terms.algebra.subtract(fit.regressors, [weights], [own])
        rescale(space, own, 0, -1 / variances[k])
        axpy(space, coefficients[k], own, partial)
        return testNumeric(fit, spanOf(space, [own]), partial, { freedom, noise: 1, isWald: true })
      })
      const block = { family: TRENDS, columns: [column], depth: TREND, response, logPenalty, bound }
      const logP = guarded + logPenalty
      return logP <= examiner.level.log
        ? [{ ...block, logP, passes: true, rank: plain + logPenalty }]
        : []
    })
  })
  findings.sort((a, b) => a.rank - b.rank)
  return findings.filter(
    (each, k) => findings.findIndex(({ columns }) => columns[0] === each.columns[0]) === k,
  )
}
