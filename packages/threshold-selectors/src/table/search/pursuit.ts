import { inner, logChoose, range } from '@vs/core/numeric'
import { logBetaTail } from '@vs/core/tails'
import { COLLINEAR, type Fit } from '../fit/fit'
import { Trends } from '../fit/trends'
import { factorIndependent } from '../independent'
import { without } from '../lists'
import { TREND } from '../problem/basis'
import { TRENDS } from '../screen/kinds'
import type { Block } from '../screen/shortlist'
import type { Examiner } from './examiner'

// When many columns matter and rows are few, each is drowned by the others and none passes alone.
// So their trends are followed well past the threshold, and then tested as one group.

const MOST_STEPS = 40
const ROWS_PER_STEP = 3
/** The pursuit ends when no trend reaches this t². */
const FAINTEST = 3
/** With more degrees of freedom than this, one of `MOST_STEPS` equal causes passes alone. */
const MOST_FREEDOM = 1000
/** The share of α at which groups are tested. Each of their columns must then pass as usual. */
const SHARE = 0.01
/** Rounding must not choose between copies. */
const TIE = 1e-9

/** Some of the steps of a pursuit, with the adjusted log p-value of their F test. */
interface Group {
  readonly steps: readonly number[]
  readonly logP: number
}

/** Forward selection: widens the fit by the best trend, while that reaches a t² of `faintest`. Returns their columns. */
export function selectForward(
  fit: Fit,
  columns: readonly number[],
  steps: number,
  faintest = 0,
): number[] {
  const trends = new Trends(fit)
  const unexplained = fit.scores.map(() => fit.terms.rowCount)
  const path: number[] = []
  while (path.length < steps) {
    let [best, most] = [-1, 0]
    for (const column of columns) {
      let energy = 0
      for (let r = 0; r < unexplained.length; r++)
        energy += trends.energy(column, r) / unexplained[r]
      if (energy > most * (1 + TIE)) [best, most] = [column, energy]
    }
    if (!(most * fit.freedom > faintest)) break
    for (const r of unexplained.keys()) unexplained[r] -= trends.energy(best, r)
    if (!trends.advance(best)) break
    path.push(best)
  }
  return path
}

/** Backward elimination: each smaller set of steps in turn, with the energy that it explains. */
function* eliminate(gram: readonly number[][], sums: readonly number[]) {
  for (let steps = range(sums.length); steps.length > 1; ) {
    const entry = (i: number, j: number) => gram[steps[i]][steps[j]]
    const { factor, kept } = factorIndependent(steps.length, entry, COLLINEAR)
    steps = kept.map((k) => steps[k])
    const coordinates = factor.forward(steps.map((step) => sums[step]))
    yield { steps, energy: inner(coordinates, coordinates) }
    const losses = factor
      .backward(coordinates)
      .map((slope, k) => slope ** 2 / factor.energy(steps.map((_, i) => Number(i === k))))
    steps = without(steps, steps[losses.indexOf(Math.min(...losses))])
  }
}

/**
 * Two or more outside columns whose trends pass together, against all the groups of their size;
 * otherwise none. The fit is used up.
 */
export function bestGroup(examiner: Examiner, fit: Fit): Block[] {
  const { freedom, scores, terms } = fit
  if (freedom > MOST_FREEDOM) return []
  const known = fit.regressors.length
  const outside = examiner.outside(fit)
  const path = selectForward(fit, outside, Math.min(MOST_STEPS, freedom / ROWS_PER_STEP), FAINTEST)
  const most = examiner.capacity - fit.members.length

  const trends = fit.regressors.slice(known)
  const offFit = fit.triangle.slice(known).map((column) => column.slice(known))
  const gram = offFit.map((a) => offFit.map((b) => inner(a, b, Math.min(a.length, b.length))))
  let best: Group = { steps: [], logP: examiner.level.log }
  for (const score of scores) {
    const sums = trends.map(({ values }) => inner(values, score))
    for (const { steps, energy } of eliminate(gram, sums)) {
      const size = steps.length
      if (size < 2 || size > most) continue
      const explained = Math.min(energy / terms.rowCount, 1 - Number.EPSILON)
      // Over all sizes, the reciprocals of size · (size − 1) add up to 1.
      const logPenalty =
        logChoose(outside.length, size) + Math.log((scores.length * size * (size - 1)) / SHARE)
      const logP = logBetaTail(explained, size / 2, (freedom - size) / 2) + logPenalty
      if (logP < best.logP) best = { steps, logP }
    }
  }
  const block = { family: TRENDS, depth: TREND, response: 0, logPenalty: 0, bound: best.logP }
  return best.steps.map((step) => ({ ...block, columns: [path[step]] }))
}
