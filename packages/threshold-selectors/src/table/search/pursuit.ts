import { inner, logChoose, range } from '@vs/core/numeric'
import { logBetaTail, logChiSquareTail } from '@vs/core/tails'
import { COLLINEAR, type Fit } from '../fit/fit'
import { Trends } from '../fit/trends'
import { factorIndependent } from '../independent'
import { without } from '../lists'
import { TREND } from '../problem/basis'
import { TRENDS } from '../screen/kinds'
import { type Block, logPenaltyOf } from '../screen/shortlist'
import type { Examiner } from './examiner'

// When many columns matter and rows are few, each is drowned by the others and none passes alone.
// So their trends are followed well past the threshold, and then tested as one group.

const MOST_STEPS = 40
const ROWS_PER_STEP = 3
/** The pursuit ends when no trend reaches this t². */
const FAINTEST = 3
/** With more degrees of freedom than this, one of `MOST_STEPS` equal causes passes alone. */
const MOST_FREEDOM = 750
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
  const trends = Trends.of(fit)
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

/** Backward elimination: each smaller set of steps in turn, with its energy and its weakest step's. */
function* eliminate(gram: readonly number[][], sums: readonly number[]) {
  for (let steps = range(sums.length); steps.length > 1; ) {
    const entry = (i: number, j: number) => gram[steps[i]][steps[j]]
    const { factor, kept } = factorIndependent(steps.length, entry, COLLINEAR)
    steps = kept.map((k) => steps[k])
    const coordinates = factor.forward(steps.map((step) => sums[step]))
    const energy = inner(coordinates, coordinates)
    const variances = factor.inverseDiagonal()
    const losses = factor.backward(coordinates).map((slope, k) => slope ** 2 / variances[k])
    const weakest = Math.min(...losses)
    yield { steps, energy, weakest }
    steps = without(steps, steps[losses.indexOf(weakest)])
  }
}

/**
 * Two or more outside columns whose trends each pass given the rest, if they also pass together
 * against all the groups of their size. Under a false discovery rate it is enough that they pass
 * against the noise that there was without them: that is the step-up rule. The fit is used up.
 */
export function bestGroup(examiner: Examiner, fit: Fit): Block[] {
  const { level } = examiner
  const { freedom, scores, terms, members } = fit
  if (freedom > MOST_FREEDOM && !level.isFdr) return []
  const known = fit.regressors.length
  const outside = examiner.outside(fit)
  const path = selectForward(fit, outside, Math.min(MOST_STEPS, freedom / ROWS_PER_STEP), FAINTEST)
  const trends = fit.regressors.slice(known)
  const offFit = fit.triangle.slice(known).map((column) => column.slice(known))
  const gram = offFit.map((a) => offFit.map((b) => inner(a, b, Math.min(a.length, b.length))))
  const scan = examiner.scanOf(TRENDS, members)
  const passes = (square: number, size: number) =>
    logChiSquareTail(square, 1) +
      logPenaltyOf(
        { ...scan, shares: level.sharesOf(TRENDS, members, outside.length, size - 1) },
        0,
      ) <=
    level.log

  let best: Group = { steps: [], logP: level.log }
  for (const score of scores) {
    const [sums] = terms.algebra.correlate(trends, [score])
    for (const { steps, energy, weakest } of eliminate(gram, sums)) {
      const size = steps.length
      if (size < 2 || members.length + size > examiner.capacity) continue
      const explained = Math.min(energy / terms.rowCount, 1 - Number.EPSILON)
      const square = (weakest * (freedom - size)) / terms.rowCount
      if (!passes(square / (1 - explained), size)) continue
      // Over all sizes, the reciprocals of size · (size − 1) add up to 1.
      const logPenalty =
        logChoose(outside.length, size) + Math.log((scores.length * size * (size - 1)) / SHARE)
      const together = logBetaTail(explained, size / 2, (freedom - size) / 2) + logPenalty
      const logP =
        level.isFdr && passes(square, size) ? Math.min(together, level.log - size) : together
      if (logP < best.logP) best = { steps, logP }
    }
  }
  const block = { family: TRENDS, depth: TREND, response: 0, logPenalty: 0, bound: best.logP }
  return best.steps.map((step) => ({ ...block, columns: [path[step]] }))
}
