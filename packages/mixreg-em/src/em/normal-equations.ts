import { Cholesky, inner } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { Study } from '../data/study'
import { diffuseOf, isByLevel, ONES, termsOf } from '../data/variables'
import { zeros } from '../numbers'
import { COLLINEAR, type Square } from './square'
import { weightedProducts } from './subjects'

/** A group lacks a level when it has about this little weight on it, and gets no coefficient. */
const LACKING = 1e-3

/** The columns of one response's regressions, which are the same in every group. */
export interface Equation {
  readonly columns: readonly number[]
  readonly isShared: readonly boolean[]
  /** The columns from here on are the diffuse effect's. */
  readonly firstRidged: number
  readonly leastPivots: readonly number[]
  /** Where the columns are in the Gram matrices. */
  readonly positions: readonly number[]
  /** The variables that have shrunken coefficients by level in place of columns. */
  readonly effects: readonly number[]
}

export const leastPivotOf = ({ terms }: Study, column: number) =>
  terms[column - 1]?.code === undefined ? 0 : LACKING

export function equationOf(
  study: Study,
  variables: readonly number[],
  shared: readonly number[],
  intercept = study.intercept,
): Equation {
  const columns = intercept ? [ONES] : []
  const isShared = columns.map(() => false)
  let firstRidged = columns.length
  for (const variable of variables) {
    for (const column of termsOf(study, variable)) {
      columns.push(column)
      isShared.push(shared.includes(variable))
    }
    if (variable !== diffuseOf(study)) firstRidged = columns.length
  }
  return {
    columns,
    isShared,
    firstRidged,
    leastPivots: columns.map((column) => leastPivotOf(study, column)),
    positions: columns.map((_, j) => j),
    effects: variables.filter((variable) => isByLevel(study, variable)),
  }
}

export function gramOf(
  frame: Frame,
  weights: Vector,
  columns: readonly Vector[],
  absorbed?: Float64Array,
): Square<number[]> {
  const products = weightedProducts(frame, weights, columns, columns, absorbed)
  const entries = zeros(columns.length * columns.length)
  for (let i = 0; i < entries.length; i++) entries[i] = products[i]
  return { entries, size: columns.length }
}

/** Adds the ridge to every group's Gram matrix, as rows of its own. Groups that share the effect share those. */
export function addRidge(
  { positions, firstRidged, isShared }: Equation,
  grams: readonly Square<number[]>[],
  ridge: number,
): void {
  for (let j = firstRidged; j < positions.length; j++) {
    for (const { entries, size } of grams)
      entries[positions[j] * (size + 1)] += isShared[j] ? ridge / grams.length : ridge
  }
}

/**
 * Weighted least squares over all the groups at once. The parameters are each group's own
 * coefficients in turn, then the shared ones, so the Cholesky factor is block diagonal but for its last rows.
 */
export class NormalEquations {
  readonly factor = new Cholesky()
  /** For each group and column, its parameter. */
  readonly parameters: number[][]
  /** For each parameter, what is left of its diagonal entry after the earlier ones. */
  readonly pivots: number[] = []

  constructor(
    readonly equation: Equation,
    grams: readonly Square[],
    readonly precisions: readonly number[],
  ) {
    const { isShared } = equation
    this.parameters = grams.map(() => isShared.map(() => -1))
    const all = grams.map((_, k) => k)
    for (const k of all) {
      const first = this.factor.size
      for (let j = 0; j < isShared.length; j++) if (!isShared[j]) this.append(grams, [k], j, first)
    }
    for (let j = 0; j < isShared.length; j++) if (isShared[j]) this.append(grams, all, j, 0)
  }

  /** Each group's coefficients, given each one's X′Wy. */
  solve(moments: readonly (readonly number[])[]): number[][] {
    const total = zeros(this.factor.size)
    for (let k = 0; k < moments.length; k++) this.addTo(total, k, moments[k])
    this.factor.solve(total)
    return this.parameters.map((own) => own.map((parameter) => total[parameter]))
  }

  /** Adds one group's products with the columns, times its precision, to a vector over the parameters. */
  addTo(total: number[], group: number, products: ArrayLike<number>, start = 0): void {
    const own = this.parameters[group]
    for (let j = 0; j < own.length; j++)
      total[own[j]] += this.precisions[group] * products[start + j]
  }

  private append(
    grams: readonly Square[],
    groups: readonly number[],
    j: number,
    first: number,
  ): void {
    const { factor, equation } = this
    const { positions } = equation
    const row = zeros(factor.size)
    let diagonal = 0
    let leastPivot = 0
    for (const k of groups) {
      const { entries, size } = grams[k]
      const own = this.parameters[k]
      const precision = this.precisions[k]
      const start = positions[j] * size
      for (let i = 0; i < own.length; i++)
        if (own[i] >= 0) row[own[i]] += precision * entries[start + positions[i]]
      diagonal += precision * entries[start + positions[j]]
      leastPivot += (precision * equation.leastPivots[j]) / groups.length ** 2
      own[j] = factor.size
    }
    factor.forward(row, first)
    const pivot = diagonal - inner(row, row)
    const kept = pivot > COLLINEAR * diagonal && pivot > leastPivot ? pivot : 0
    this.pivots.push(kept)
    factor.append(row, kept)
  }
}
