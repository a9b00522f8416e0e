import { type Cholesky, inner, range } from '@vs/core/numeric'
import { Matrix, SingularValueDecomposition } from 'ml-matrix'
import type { Frame } from '../data/frame'
import { ONES } from '../data/study'
import { leastPivotOf } from '../em/block'
import type { Component } from '../em/component'
import { covarianceOf, precisionOf } from '../em/covariance'
import { expect } from '../em/loop'
import { logitInformation, writePriors } from '../em/membership'
import { choleskyOf } from '../em/square'
import { addScaled, union, zeros } from '../numbers'
import type { Fit } from '../search/fit'
import { type Layout, layoutOf, subtractMissingInformation } from './scores'

/** Standard errors take time in the cube of the number of parameters, so they stop here. */
const MOST_PARAMETERS = 1500
export const NO_STANDARD_ERRORS = {
  code: 'no-standard-errors',
  message: `There are no standard errors for a model of over ${MOST_PARAMETERS} parameters.`,
}
/** Directions that a rank forbids get this many times the information of the data. */
const FORBIDDEN = 1e6

type Add = (i: number, j: number, value: number) => void

/** What the information about location keeps under Student noise: (ν + q)/(ν + q + 2). */
function efficiency({ degrees, variances }: Component, m: number): number {
  if (degrees.length === 0) return 1
  const total = degrees.length > 1 ? degrees[m] + 1 : degrees[0] + variances.length
  return total / (total + 2)
}

/** The information on one group's parameters if the memberships were known. */
function addCompleteInformation(frame: Frame, fit: Fit, layout: Layout, k: number, add: Add): void {
  const component = fit.components[k]
  const { regressions, variances, degrees } = component
  const columns = union([[ONES], ...regressions.map((each) => each.columns)])
  const gram = frame.columns.products(frame.memberships.column(k), columns)
  const positions = regressions.map((each) => each.columns.map((column) => columns.indexOf(column)))
  const precision = precisionOf(component)
  for (const m of range(variances.length)) {
    const kept = efficiency(component, m)
    for (const [l, inverse] of precision.row(m).entries()) {
      if (l !== m && degrees.length > 1) continue
      const perRow = kept * (1 + Number(l === m) + covarianceOf(component, m, l) * inverse) - 1
      add(layout.scales[k][m], layout.scales[k][l], gram[0] * perRow)
      for (const [i, left] of positions[m].entries()) {
        for (const [j, right] of positions[l].entries()) {
          const value = kept * inverse * gram[left * columns.length + right]
          add(layout.coefficients[k][m][i], layout.coefficients[k][l][j], value)
        }
      }
    }
  }
}

/** Holds β_k to its rank, by making the directions that leave it all but impossible. */
function addRankConstraint(
  frame: Frame,
  fit: Fit,
  layout: Layout,
  k: number,
  rank: number,
  add: Add,
) {
  const { regressions, variances } = fit.components[k]
  const skip = Number(frame.study.intercept)
  const spreads = variances.map(Math.sqrt)
  const slopes = regressions.map(({ coefficients }, m) =>
    coefficients.slice(skip).map((b) => b / spreads[m]),
  )
  if (slopes[0].length === 0) return
  const svd = new SingularValueDecomposition(slopes, { autoTranspose: true })
  const [overResponses, overTerms] = [svd.leftSingularVectors, svd.rightSingularVectors].map(
    (vectors) => {
      const identity = Matrix.eye(vectors.rows)
      if (rank === 0) return identity
      const leading = vectors.subMatrixColumn(range(rank))
      return identity.sub(leading.mmul(leading.transpose()))
    },
  )
  const cells = slopes.flatMap((row, m) =>
    row.map((_, j) => ({ m, j, at: layout.coefficients[k][m][j + skip] })),
  )
  for (const a of cells) {
    for (const b of cells) {
      const projection = overResponses.get(a.m, b.m) * overTerms.get(a.j, b.j)
      add(a.at, b.at, (FORBIDDEN * fit.sizes[k] * projection) / spreads[a.m] / spreads[b.m])
    }
  }
}

/**
 * The observed information of a fit about its coefficients, scales and weights. Loadings and
 * degrees of freedom are held fixed.
 */
export class Information {
  private readonly decomposition: Cholesky
  /** The columns of L⁻¹, made as they are needed. */
  private readonly inverse: number[][] = []

  constructor(
    frame: Frame,
    fit: Fit,
    readonly layout: Layout,
  ) {
    const { size } = layout
    const entries = new Float64Array(size * size)
    const add: Add = (i, j, value) => {
      entries[i * size + j] += value
    }
    const leastPivots = zeros(size)
    expect(frame, fit)
    for (const [k, { regressions, variances }] of fit.components.entries()) {
      addCompleteInformation(frame, fit, layout, k, add)
      if (fit.structure.ranks) addRankConstraint(frame, fit, layout, k, fit.structure.ranks[k], add)
      for (const [m, { columns }] of regressions.entries()) {
        for (const [j, column] of columns.entries()) {
          leastPivots[layout.coefficients[k][m][j]] =
            leastPivotOf(frame.study, column) / variances[m]
        }
      }
    }
    writePriors(frame, fit.gates)
    const gates = layout.gates.flat()
    const logits = logitInformation(frame, fit.gates[0].columns, fit.gates.length)
    for (const [i, left] of gates.entries()) {
      for (const [j, right] of gates.entries())
        add(left, right, logits.entries[i * logits.size + j])
    }
    subtractMissingInformation(frame, fit, layout, entries)
    this.decomposition = choleskyOf({ entries, size }, range(size), leastPivots)
  }

  coefficientsOf(group: number, response: number): readonly number[] {
    return this.layout.coefficients[group][response]
  }

  /** The variance of Σ weight·parameter; 0 if the data do not determine those parameters. */
  varianceOf(parameters: readonly number[], weights: readonly number[]): number {
    const image = zeros(this.layout.size)
    for (const [index, parameter] of parameters.entries()) {
      if (weights[index] === 0) continue
      this.inverse[parameter] ??= this.decomposition.inverseColumn(parameter)
      addScaled(weights[index], this.inverse[parameter], image)
    }
    return inner(image, image)
  }
}

export function informationOf(frame: Frame, fit: Fit): Information | undefined {
  const layout = layoutOf(fit)
  return layout.size <= MOST_PARAMETERS ? new Information(frame, fit, layout) : undefined
}
