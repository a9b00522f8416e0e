/** Cheap looks at every predictor, which say which few are worth an exact test. */
import { range, sum } from '@vs/core/numeric'
import { crossProduct } from '@vs/kernels'
import type { Frame } from '../data/frame'
import { FEW_LEVELS, kindOf, levelCount, productOf } from '../data/variables'
import type { WorkingResidual } from '../em/component'
import { largest, zeros } from '../numbers'

const BINS = 8
const ROWS_FOR_EDGES = 96

/** Adds each predictor's score statistic, summed over the groups and ignoring collinearity. */
export function addLinearScores(
  frame: Frame,
  residuals: readonly WorkingResidual[],
  totals: Float64Array,
): void {
  const { space, predictors, study } = frame
  frame.scoped(() =>
    space.scoped(() => {
      const [batch, products] = [
        frame.matrix(residuals.length),
        space.matrix(predictors.columns, residuals.length),
      ]
      for (const [k, { score }] of residuals.entries()) batch.column(k).set(score)
      crossProduct(space, predictors, batch, products)
      for (const [k, { score }] of residuals.entries()) {
        const [column, factor] = [
          products.column(k),
          1 / (frame.total(score, score) + Number.MIN_VALUE),
        ]
        for (let j = 0; j < column.length; j++)
          totals[study.terms[j].predictor] += factor * column[j] * column[j]
      }
    }),
  )
}

/** The best of the predictors outside an equation. Those with many levels have no terms to screen, and all pass. */
export function shortlist(
  { study }: Frame,
  totals: Float64Array,
  members: readonly number[],
  count: number,
): number[] {
  const shrunken: number[] = []
  for (let j = 0; j < totals.length; j++) {
    const { length } = study.predictors[j].columns
    if (length === 0 && !members.includes(j)) shrunken.push(j)
    if (length > 1) totals[j] /= Math.sqrt(length)
  }
  for (const member of members) if (member < totals.length) totals[member] = 0
  return [...largest(totals, count), ...shrunken]
}

const binned = new WeakMap<Frame, (Uint8Array | null)[]>()

/** Each row's octile of a numeric predictor; null if it takes too few values to bend. */
function binsOf(frame: Frame, predictor: number): Uint8Array | null {
  const { values, levels } = frame.study.columns[predictor]
  if (levels) return null
  const count = Math.min(ROWS_FOR_EDGES, values.length)
  const sorted = new Float64Array(count)
    .map((_, i) => values[Math.floor((i * values.length) / count)])
    .sort()
  if (new Set(sorted).size < 3) return null
  const edges = range(BINS).map((bin) => sorted[Math.floor((bin * count) / BINS)])
  const bins = new Uint8Array(values.length)
  for (let row = 0; row < bins.length; row++) {
    let bin = 4 * Number(values[row] > edges[4])
    bin += 2 * Number(values[row] > edges[bin + 2])
    bins[row] = bin + Number(values[row] > edges[bin + 1])
  }
  return bins
}

/** How far the residuals' means over a predictor's octiles vary beyond chance, in standard errors; NaN if it cannot bend. */
export function curveScores(
  frame: Frame,
  residuals: readonly WorkingResidual[],
  predictors: readonly number[],
): number[] {
  const known = binned.get(frame) ?? []
  binned.set(frame, known)
  const variances = residuals.map(
    ({ score, curvature }) => frame.total(score, score) / frame.total(curvature),
  )
  const [totals, masses] = [new Float64Array(BINS), new Float64Array(BINS)]
  return predictors.map((predictor) => {
    if (known[predictor] === undefined) known[predictor] = binsOf(frame, predictor)
    const bins = known[predictor]
    if (!bins) return Number.NaN
    let statistic = 0
    for (const [k, { score, curvature }] of residuals.entries()) {
      totals.fill(0)
      masses.fill(0)
      for (let row = 0; row < bins.length; row++) {
        totals[bins[row]] += score[row]
        masses[bins[row]] += curvature[row]
      }
      for (let bin = 0; bin < BINS; bin++)
        statistic += totals[bin] ** 2 / masses[bin] / variances[k] || 0
    }
    const degrees = (BINS - 1) * residuals.length
    return (statistic - degrees) / Math.sqrt(2 * degrees)
  })
}

/** The products of two of these predictors that go best with the residuals. */
export function promisingProducts(
  frame: Frame,
  residuals: readonly WorkingResidual[],
  given: readonly number[],
  members: readonly number[],
  count: number,
): number[] {
  const { study } = frame
  const pool = given.filter(
    (j) => kindOf(study, j) === 'linear' && levelCount(study, j) <= FEW_LEVELS,
  )
  const columns = pool.flatMap((j) => study.predictors[j].columns)
  const places = pool.flatMap((j, place) => study.predictors[j].columns.map(() => place))
  const totals = zeros(pool.length ** 2)
  for (const { score } of residuals) {
    const squares = frame.total(score, score) + Number.MIN_VALUE
    const products = frame.columns.products(score, frame.terms(columns))
    for (let i = 0; i < columns.length; i++) {
      for (let j = 0; j < i; j++) {
        if (places[i] !== places[j])
          totals[places[i] * pool.length + places[j]] +=
            products[i * columns.length + j] ** 2 / squares
      }
    }
  }
  const variableAt = (at: number) =>
    productOf(study, pool[Math.floor(at / pool.length)], pool[at % pool.length])
  const level = sum(totals) / Math.max((pool.length * (pool.length - 1)) / 2, 1)
  const best = largest(totals, Math.floor(count) + members.length).filter(
    (at) => totals[at] >= Math.min(level, 2),
  )
  return best
    .map(variableAt)
    .filter((variable) => !members.includes(variable))
    .slice(0, count)
}
