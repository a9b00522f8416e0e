import { range } from '@vs/core/numeric'
import { crossProduct, Workspace } from '@vs/kernels'
import type { Frame } from '../data/frame'
import type { Component } from '../em/component'
import { precisionOf } from '../em/covariance'
import { tailsOf } from '../em/density'
import type { Fit } from '../search/fit'

/** A row whose two memberships multiply to less than this is no loss of information. */
const CERTAIN = 1e-7
const CHUNK_ROWS = 256

/** Where each parameter stands in the information matrix. */
export interface Layout {
  readonly size: number
  /** For each group and response. */
  readonly coefficients: readonly (readonly number[])[][]
  /** The logarithm of each group's scale of each response. */
  readonly scales: readonly (readonly number[])[]
  /** Each group's log-odds; none for the first. */
  readonly gates: readonly (readonly number[])[]
}

export function layoutOf({ components, gates }: Fit): Layout {
  let size = 0
  const take = (count: number) => range(count).map(() => size++)
  return {
    coefficients: components.map(({ regressions }) =>
      regressions.map(({ columns }) => take(columns.length)),
    ),
    scales: components.map(({ variances }) => take(variances.length)),
    gates: gates.map(({ columns }, k) => take(k > 0 ? columns.length : 0)),
    size,
  }
}

/** A function that hands `put` the derivatives of one row's log density, were it in group k. */
function scorer(frame: Frame, fit: Fit, layout: Layout, k: number) {
  const component: Component = fit.components[k]
  const precision = precisionOf(component)
  const tails = tailsOf(component)
  const { values, stride } = frame.matrix
  return (row: number, put: (parameter: number, score: number) => void) => {
    const residuals = component.regressions.map(({ columns, coefficients }, m) =>
      columns.reduce(
        (left, column, j) => left - coefficients[j] * values[column * stride + row],
        values[frame.responseColumn(m) * stride + row],
      ),
    )
    const pulls = precision.times(residuals)
    for (const { responses, degrees } of tails) {
      const distance = responses.reduce((total, m) => total + residuals[m] * pulls[m], 0)
      for (const m of responses) pulls[m] *= (degrees + responses.length) / (degrees + distance)
    }
    for (let m = 0; m < pulls.length; m++) {
      const { columns } = component.regressions[m]
      for (let j = 0; j < columns.length; j++) {
        put(layout.coefficients[k][m][j], pulls[m] * values[columns[j] * stride + row])
      }
      put(layout.scales[k][m], pulls[m] * residuals[m] - 1)
    }
    for (const [j, parameter] of layout.gates[k].entries()) {
      put(parameter, values[fit.gates[k].columns[j] * stride + row])
    }
  }
}

/**
 * Subtracts the information lost by not knowing the groups (Louis, 1982): each row's variance of
 * its score, which is Σ τ_k τ_l (s_k − s_l)(s_k − s_l)′ over the pairs of groups.
 */
export function subtractMissingInformation(
  frame: Frame,
  fit: Fit,
  layout: Layout,
  entries: Float64Array,
) {
  const { size } = layout
  const { weights } = frame.study
  const space = new Workspace((CHUNK_ROWS + size + 2) * size)
  const [chunk, products] = [space.matrix(CHUNK_ROWS, size), space.matrix(size, size)]
  const scorers = fit.components.map((_, k) => scorer(frame, fit, layout, k))
  let filled = 0
  const flush = () => {
    crossProduct(space, chunk, chunk, products)
    for (let j = 0; j < size; j++) {
      const column = products.column(j)
      for (let i = 0; i < size; i++) entries[j * size + i] -= column[i]
    }
    chunk.values.fill(0)
    filled = 0
  }
  let factor = 0
  const put = (parameter: number, score: number) => {
    chunk.values[parameter * CHUNK_ROWS + filled] = factor * score
  }
  for (const k of range(scorers.length)) {
    for (const l of range(k)) {
      const [first, second] = [frame.memberships.column(k), frame.memberships.column(l)]
      for (let row = 0; row < weights.length; row++) {
        const doubt = (first[row] * second[row]) / weights[row]
        if (doubt < CERTAIN * weights[row]) continue
        factor = Math.sqrt(doubt)
        scorers[k](row, put)
        factor = -factor
        scorers[l](row, put)
        if (++filled === CHUNK_ROWS) flush()
      }
    }
  }
  if (filled > 0) flush()
}
