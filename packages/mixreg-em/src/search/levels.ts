import { range, sum } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import { type Study, termAt } from '../data/study'
import { marginalVariances } from '../em/covariance'
import { writeResiduals } from '../em/density'
import { expect } from '../em/loop'
import { union } from '../numbers'
import type { Fit } from './fit'

const STEPS = 4
/** A level is judged on this many of its rows at most. */
const MOST_ROWS = 100
/** Other effects must beat a level's present ones by this much log-likelihood. */
const LEAST_GAIN = 0.5

/** For each group, a number for each response. */
type Effects = readonly (readonly number[])[]

/** The rows at each value of a categorical or two-valued variable; none for any other. */
function levelsOf(study: Study, variable: number): number[][] {
  const { levels, columns } = study.variables[variable]
  const { values } = termAt(study, columns[0])
  const rows = new Map<number, number[]>()
  for (let row = 0; row < values.length; row++) {
    if (!rows.get(values[row])?.push(row)) rows.set(values[row], [row])
    if (!levels && rows.size > 2) return []
  }
  return [...rows.values()]
}

/** A fit in which only the groups' effects at one level are free, and the noise is taken as Gaussian. */
class LevelModel {
  /** By group and response. */
  private readonly residuals: Float64Array[][]
  private readonly variances: Effects
  private readonly logHeights: number[]

  constructor(
    private readonly frame: Frame,
    { components, sizes }: Fit,
  ) {
    this.variances = components.map(marginalVariances)
    this.logHeights = sizes.map(
      (size, k) => Math.log(size) - sum(this.variances[k].map(Math.log)) / 2,
    )
    this.residuals = components.map((component) => {
      writeResiduals(frame, component)
      return component.regressions.map((_, m) => frame.residuals(m).slice())
    })
  }

  /** Each group's mean residuals on some rows. Their differences are those between its fits. */
  meanResiduals(rows: readonly number[]): Effects {
    return this.residuals.map((own) => own.map((e) => sum(rows.map((row) => e[row])) / rows.length))
  }

  /** Writes a row's τ when the effects move by `shifts`, and returns its log density. */
  share(row: number, shifts: Effects, shares: Float64Array): number {
    const { residuals, variances, logHeights } = this
    let top = -Infinity
    for (let k = 0; k < shares.length; k++) {
      shares[k] = logHeights[k]
      for (let m = 0; m < shifts[k].length; m++) {
        shares[k] -= (residuals[k][m][row] - shifts[k][m]) ** 2 / variances[k][m] / 2
      }
      top = Math.max(top, shares[k])
    }
    let total = 0
    for (let k = 0; k < shares.length; k++) total += shares[k] = Math.exp(shares[k] - top)
    for (let k = 0; k < shares.length; k++) shares[k] /= total
    return top + Math.log(total)
  }

  /** Moves each shift a few times to the mean residual of its group's rows. */
  settle(rows: readonly number[], start: Effects): { shifts: Effects; logLikelihood: number } {
    const { weights } = this.frame.study
    const shares = new Float64Array(start.length)
    for (let step = 0, shifts = start; ; step++) {
      const sizes = start.map(() => Number.MIN_VALUE)
      const totals = start.map((own) => own.map(() => 0))
      let logLikelihood = 0
      for (const row of rows) {
        logLikelihood += weights[row] * this.share(row, shifts, shares)
        for (let k = 0; k < shares.length; k++) {
          const weight = weights[row] * shares[k]
          sizes[k] += weight
          for (let m = 0; m < totals[k].length; m++)
            totals[k][m] += weight * this.residuals[k][m][row]
        }
      }
      if (step === STEPS) return { shifts, logLikelihood }
      shifts = totals.map((own, k) => own.map((total) => total / sizes[k]))
    }
  }
}

/** For each group, the group whose fit it takes: two trade places, or one joins another. */
function exchanges(groups: number): number[][] {
  const own = range(groups)
  return own.flatMap((k) =>
    range(k).flatMap((l) => [own.with(k, l).with(l, k), own.with(k, l), own.with(l, k)]),
  )
}

/** The shifts of one level's effects that do best, if they beat the present ones. */
function betterShifts(model: LevelModel, all: readonly number[]): Effects | undefined {
  const rows = all.filter((_, i) => i % Math.ceil(all.length / MOST_ROWS) === 0)
  const means = model.meanResiduals(rows)
  const [present, ...others] = [range(means.length), ...exchanges(means.length)].map((sources) =>
    model.settle(
      rows,
      sources.map((source, k) => means[k].map((mean, m) => mean - means[source][m])),
    ),
  )
  const [best] = others.sort((a, b) => b.logLikelihood - a.logLikelihood)
  return best.logLikelihood > present.logLikelihood + LEAST_GAIN ? best.shifts : undefined
}

/**
 * Each level of a predictor has effects of its own, so within one level two groups can have traded
 * places, which EM never undoes. This writes better memberships in the Frame, if it finds any.
 */
export function rematchLevels(frame: Frame, fit: Fit): boolean {
  const { study, memberships } = frame
  const { groups, support } = fit.structure
  const levels = groups > 1 ? union(support).flatMap((variable) => levelsOf(study, variable)) : []
  if (levels.length === 0) return false
  expect(frame, fit)
  const model = new LevelModel(frame, fit)
  const shares = new Float64Array(groups)
  for (const rows of levels) {
    const shifts = betterShifts(model, rows)
    if (!shifts) continue
    frame.expected = undefined
    for (const row of rows) {
      model.share(row, shifts, shares)
      for (let k = 0; k < groups; k++) memberships.column(k)[row] = study.weights[row] * shares[k]
    }
  }
  return frame.expected === undefined
}
