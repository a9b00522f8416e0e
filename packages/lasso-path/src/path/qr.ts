import { centreAndWeight } from '@vs/design'
import { type Allocate, axpy, dot, paddedLength, rescale, type Vector } from '@vs/kernels'
import { normaliseWeights } from '../solver/weights'
import { inUserUnits, type SparseFit } from './fit'
import { designOf, type Problem } from './problem'

/** What is left of a column is rounding if it is below this share of its size before centring. */
const ROUNDING = 1e-13

/**
 * Least squares on every column, by Gram–Schmidt with a second pass. The Gram matrix squares the
 * columns' condition number, and this does not. A column that the earlier ones span gets 0.
 */
export function solveByQr(problem: Problem, allocate: Allocate) {
  const { data, responses, intercept, terms, columns } = problem
  const design = designOf(problem)
  const space = allocate(paddedLength(data.rowCount) * (design.columns + 3))
  const weights = space.vector(data.rowCount)
  normaliseWeights(data.weights, weights)
  const rootWeights = space.copy(weights.map(Math.sqrt))
  const weighting = { weights, rootWeights, totalWeight: 1, isCentred: intercept }
  const q = space.matrix(data.rowCount, design.columns)
  const kept: { column: number; mean: number; r: Float64Array }[] = []
  /** Leaves in x what Q does not span, and returns its coordinates. */
  const project = (x: Vector) => {
    const r = new Float64Array(kept.length + 1)
    for (let pass = 0; pass < 2; pass++) {
      for (let k = 0; k < kept.length; k++) {
        const share = dot(space, q.column(k), x)
        axpy(space, -share, q.column(k), x)
        r[k] += share
      }
    }
    r[kept.length] = Math.sqrt(dot(space, x, x))
    return r
  }
  for (let column = 0; column < design.columns; column++) {
    const x = q.column(kept.length)
    design.read(space, column, x, 0)
    const mean = centreAndWeight(space, x, weighting)
    const offset = terms.centreOf(columns[column]) / terms.scaleOf(columns[column])
    const size = Math.hypot(Math.sqrt(dot(space, x, x)), mean + offset)
    const r = project(x)
    if (r[kept.length] <= ROUNDING * size) continue
    rescale(space, x, 0, 1 / r[kept.length])
    kept.push({ column, mean, r })
  }
  const y = space.vector(data.rowCount)
  let [total, left] = [0, 0]
  const equations = responses.map((values) => {
    y.set(values)
    let level = centreAndWeight(space, y, weighting)
    total += dot(space, y, y)
    const b = project(y)
    left += b[kept.length] ** 2
    const slopes = new Array<number>(design.columns).fill(0)
    for (let k = kept.length - 1; k >= 0; k--) {
      const { column, mean, r } = kept[k]
      slopes[column] = b[k] / r[k]
      level -= mean * slopes[column]
      for (let i = 0; i < k; i++) b[i] -= slopes[column] * r[i]
    }
    return { level, slopes }
  })
  const fit: SparseFit = inUserUnits(problem, {
    active: Array.from(columns),
    coefficients: equations.map(({ slopes }) => slopes),
    intercepts: equations.map(({ level }) => level),
  })
  return { fit, explained: 1 - left / total, rank: kept.length }
}
