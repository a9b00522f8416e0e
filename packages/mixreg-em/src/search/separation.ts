/**
 * The line between components and groups. No finite family is right on a long table, so some extra
 * component always pays; but it then lies against its neighbour, and the data do not tell them apart.
 */
import { inner, range, sum } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import { isContinuous, ONES } from '../data/variables'
import type { Combination } from '../em/component'
import { writeChances } from '../em/gate'
import { eStep } from '../em/posterior'
import { onUnits } from '../em/subjects'
import type { Fit } from './fit'
import type { Search } from './size'
import { fewestRows } from './soundness'

/** A row's responses are clearly one group's if they are ten times likelier there than in the other. */
const CLEAR = Math.log(10)
/** This share of each group's rows must be clear. Equal Gaussian groups reach it 1.5 deviations apart. */
const CLEAR_SHARE = 0.22
/** Groups that meet on less than this share of their rows, or on so few, are not judged on those alone. */
const LEAST_OVERLAP = { share: 0.1, rows: 5 }
/** At a gap, the rows are at most this share as dense as in either group, by so many standard errors. */
const GAP = { density: 0.5, errors: 2.5 }
/** A group is one class of a binary response if this share of its rows have the same value. */
const PURE = 0.95
/** Without a gate, fewer binary responses cannot identify latent classes. */
const LEAST_ITEMS = 3

interface Group {
  readonly size: number
  /** A few outliers reach the size of a group by taking a sliver of every other row. */
  readonly isOutliers: boolean
  readonly memberships: Vector
  readonly chances: Vector
  readonly logDensities: Vector
  /** The part of its log-odds that continuous predictors give. */
  readonly position: Vector
}

/**
 * Among the rows of `own` where `other` could occur too, the share that the responses assign clearly.
 * The other's chance counts squared, for a soft gate leaves it some chance even where it has no rows.
 */
function clearShare(own: Group, other: Group): number {
  let [clear, total] = [0, 0]
  for (let row = 0; row < own.memberships.length; row++) {
    const weight =
      own.memberships[row] * (other.chances[row] / (own.chances[row] + other.chances[row])) ** 2 ||
      0
    total += weight
    if (own.logDensities[row] - other.logDensities[row] > CLEAR) clear += weight
  }
  const chance = other.size / (own.size + other.size)
  const ungated = own.size * chance ** 2
  return (
    clear /
    Math.max(total, LEAST_OVERLAP.share * ungated, Math.min(LEAST_OVERLAP.rows * chance, ungated))
  )
}

/** Whether the rows thin out between two groups, along the direction in which the gate parts them. */
function hasGap(a: Group, b: Group): boolean {
  const positions = a.position.map((value, row) => value - b.position[row])
  const total = (weights: Float64Array, value: (position: number) => number) =>
    sum(positions.map((each, row) => weights[row] * value(each)))
  const moments = [a, b].map(({ memberships, size }) => {
    const mean = total(memberships, (each) => each) / size
    return { mean, deviation: Math.sqrt(total(memberships, (each) => (each - mean) ** 2) / size) }
  })
  const both = a.memberships.map((share, row) => share + b.memberships[row])
  const reach = Math.min(...moments.map(({ deviation }) => deviation))
  const near = (centre: number) => total(both, (each) => Number(Math.abs(each - centre) < reach))
  const [first, second] = moments.map(({ mean }) => mean)
  const peak = Math.min(near(first), near(second))
  const valley = Math.min(...[0.3, 0.5, 0.7].map((share) => near(first + share * (second - first))))
  return valley < GAP.density * peak && peak - valley > GAP.errors * Math.sqrt(peak + valley)
}

function continuousPart({ study }: Search, { columns, coefficients }: Combination): Combination {
  const counts = (column: number) =>
    column !== ONES && isContinuous(study, study.terms[column - 1].predictor)
  return { columns, coefficients: coefficients.map((each, j) => (counts(columns[j]) ? each : 0)) }
}

function areDistinct({ frame, models }: Search, fit: Fit, pair: readonly number[]) {
  const model = models[fit.structure.model]
  return frame.scoped(() => {
    if (!model.areDistinct) return undefined
    const { memberships } = eStep(frame, model, fit)
    return model.areDistinct(
      frame,
      fit.structure,
      pair.map((k) => ({ component: fit.components[k], weights: memberships.column(k) })),
    )
  })
}

/**
 * Whether two groups are just the two values of a binary response. Its rows are then all clear, but
 * the gate is only that response's logistic regression, free of the prior on its slopes.
 */
function areClasses({ study }: Search, { structure }: Fit, pair: readonly Group[]): boolean {
  const { responses, subjects, trials } = study
  if (subjects || trials || responses.some(({ distinct }) => distinct > 2)) return false
  if (structure.gate.length === 0 && responses.length >= LEAST_ITEMS) return false
  return responses.some(({ values, range: [, high] }) => {
    const isHigh = values.map((value) => Number(value === high))
    const shares = pair.map(({ memberships, size }) => inner(memberships, isHigh) / size)
    return Math.max(...shares) > PURE && Math.min(...shares) < 1 - PURE
  })
}

/** For each component, the first of those that the data do not separate from it, directly or through others. */
export function separateGroups(search: Search, fit: Fit): number[] {
  return onUnits(search.frame, ({ frame, densityOf }) => {
    const model = densityOf(search.models[fit.structure.model])
    const { memberships, sizes } = eStep(frame, model, fit)
    const chances = frame.matrix(sizes.length)
    writeChances(frame, fit.gates, chances)
    const groups = sizes.map((size, k): Group => {
      const logDensities = frame.vector().fill(0)
      const constant = frame.scoped(() => model.logDensity(frame, fit.components[k], logDensities))
      for (let row = 0; row < logDensities.length; row++) logDensities[row] += constant
      const position = frame.combine(continuousPart(search, fit.gates[k]), frame.vector())
      const shares = memberships.column(k)
      const owned = frame.weights.filter((weight, row) => shares[row] > weight / 2)
      return {
        size,
        isOutliers: !search.study.subjects && sum(owned) < fewestRows(sum(sizes)),
        memberships: shares,
        chances: chances.column(k),
        logDensities,
        position,
      }
    })
    let firsts = range(sizes.length)
    for (const [k, a] of groups.entries()) {
      for (const [l, b] of groups.slice(0, k).entries()) {
        const areApart =
          areDistinct(search, fit, [k, l]) ??
          (Math.min(clearShare(a, b), clearShare(b, a)) >= CLEAR_SHARE ||
            (fit.structure.gate.length > 0 && hasGap(a, b)))
        if (areApart && !a.isOutliers && !b.isOutliers && !areClasses(search, fit, [a, b])) continue
        const pair = [firsts[k], firsts[l]]
        firsts = firsts.map((first) => (pair.includes(first) ? Math.min(...pair) : first))
      }
    }
    return firsts
  })
}
