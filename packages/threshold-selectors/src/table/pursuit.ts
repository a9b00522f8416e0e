import { inner, logChoose, range } from '@vs/core/numeric'
import { logBetaTail } from '@vs/core/tails'
import { fixedProduct } from '@vs/kernels'
import { COLLINEAR, type Fit } from './fit'
import { factorIndependent } from './independent'
import { without } from './lists'
import { COLUMNS_AT_ONCE, type Screen } from './screen'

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

/** Some of the steps of a pursuit, with the adjusted log p-value of their F test. */
interface Group {
  readonly steps: readonly number[]
  readonly logP: number
}

/** The column whose first function is closest to the fit's scores; none if all are faint. */
function closestTrend(screen: Screen, fit: Fit, columns: readonly number[]): number | undefined {
  const { space } = screen
  let closest: number | undefined
  let most = FAINTEST * screen.rowCount
  for (let start = 0; start < columns.length; start += COLUMNS_AT_ONCE) {
    const some = columns.slice(start, start + COLUMNS_AT_ONCE)
    space.scoped(() => {
      const scores = fit.scores.map((score) => screen.copy(score))
      const trends = some.map((column) => screen.functions(column, 1, 2)[0])
      const { values, stride } = fixedProduct(space, scores, trends).sums
      some.forEach((column, j) => {
        let energy = 0
        for (let r = 0; r < scores.length; r++) energy += values[j * stride + r] ** 2
        if (energy > most) [closest, most] = [column, energy]
      })
    })
  }
  return closest
}

/** Matching pursuit: extends the fit by the closest trend, again and again. Returns their columns. */
function pursue(screen: Screen, fit: Fit, outside: readonly number[]): number[] {
  const length = Math.min(MOST_STEPS, fit.freedom / ROWS_PER_STEP)
  const path: number[] = []
  for (let step = 0, open = outside; step < length && !fit.isFull; step++) {
    const column = closestTrend(screen, fit, open)
    if (column === undefined) break
    open = without(open, column)
    const before = fit.regressors.length
    fit.extend([fit.terms.termOf([{ column, index: 0 }])])
    if (fit.regressors.length > before) path.push(column)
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
 * From 2 to `most` outside columns whose trends pass together, against all the groups of their
 * size; otherwise none. `level` is log α. The fit is used up.
 */
export function bestGroup(screen: Screen, fit: Fit, most: number, level: number): number[] {
  const { freedom, members } = fit
  if (most < 2 || freedom > MOST_FREEDOM) return []
  const known = fit.regressors.length
  const scores = fit.scores.map((score) => score.slice())
  const outside = range(screen.bases.length).filter((column) => !members.includes(column))
  const path = pursue(screen, fit, outside)

  const trends = fit.regressors.slice(known)
  const offFit = trends.map((trend) => fit.locate(trend).coordinates.slice(known))
  const gram = offFit.map((a) => offFit.map((b) => inner(a, b)))
  let best: Group = { steps: [], logP: level }
  for (const score of scores) {
    const sums = trends.map(({ values }) => inner(values, score))
    for (const { steps, energy } of eliminate(gram, sums)) {
      const size = steps.length
      if (size < 2 || size > most) continue
      const explained = Math.min(energy / screen.rowCount, 1 - Number.EPSILON)
      // Over all sizes, the reciprocals of size · (size − 1) add up to 1.
      const logPenalty =
        logChoose(outside.length, size) + Math.log((scores.length * size * (size - 1)) / SHARE)
      const logP = logBetaTail(explained, size / 2, (freedom - size) / 2) + logPenalty
      if (logP < best.logP) best = { steps, logP }
    }
  }
  return best.steps.map((step) => path[step])
}
