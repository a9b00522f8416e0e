import type { Column } from '@vs/core'
import { inner, range } from '@vs/core/numeric'
import type { Fit } from './fit'
import type { Effect, JointEffect } from './model'
import { CELLS } from './ranks'
import type { Product, Term } from './terms'

const POINTS_OF_CURVE = 43
const POINTS_OF_GRID = 16
const MOST_INTERACTIONS = 6

/** Points that spread over a column's quantiles, or stand for its commonest levels. */
interface Grid {
  readonly cells: Uint8Array
  /** For each point, a row that takes its value. */
  readonly rows: readonly number[]
  readonly at: Effect['at']
  /** For each cell, the points near it. */
  readonly near: readonly (readonly number[])[]
}

/** Reads partial dependences off a fit. Its terms are products, so each averages out on its own. */
export class Effects {
  private readonly means = new Map<Term, number>()

  constructor(
    private readonly fit: Fit,
    private readonly predictors: readonly Column[],
  ) {}

  of(column: number): Effect {
    const { rows, at } = this.grid(column, POINTS_OF_CURVE)
    const average = this.averager([column])
    const fitted = rows.map((row) => average([row]))
    return { at, fitted: this.fit.responses.map((_, r) => fitted.map((each) => each[r])) }
  }

  interactions(): JointEffect[] {
    const { regressors, coefficients, responses } = this.fit
    const pairs = new Map<string, { columns: number[]; energies: number[] }>()
    regressors.forEach(({ term }, k) => {
      // A triple averages to nothing over its third column.
      if (term.factors.length !== 2) return
      const columns = term.factors.map(({ column }) => column)
      const before = pairs.get(columns.join())?.energies
      const energies = coefficients.map((each, r) => each[k] ** 2 + (before?.[r] ?? 0))
      pairs.set(columns.join(), { columns, energies })
    })
    return [...pairs.values()]
      .sort((a, b) => Math.max(...b.energies) - Math.max(...a.energies))
      .slice(0, MOST_INTERACTIONS)
      .map(({ columns: [a, b], energies }) => {
        const r = energies.indexOf(Math.max(...energies))
        const [down, across] = [a, b].map((column) => this.grid(column, POINTS_OF_GRID))
        const average = this.averager([a, b])
        const seen = this.pointsNearRows(down, across)
        const fitted = down.rows.map((first, i) =>
          across.rows.map((second, j) => (seen[i][j] ? average([first, second])[r] : null)),
        )
        const names = [this.predictors[a].name, this.predictors[b].name] as const
        return { names, response: responses[r].name, at: [down.at, across.at], fitted }
      })
  }

  /** Which points of a grid have a row nearby. Elsewhere the fit is mere extrapolation. */
  private pointsNearRows(down: Grid, across: Grid): boolean[][] {
    const seen = down.rows.map(() => across.rows.map(() => false))
    for (let row = 0; row < down.cells.length; row++) {
      for (const i of down.near[down.cells[row]]) {
        for (const j of across.near[across.cells[row]]) seen[i][j] = true
      }
    }
    return seen
  }

  private grid(column: number, most: number): Grid {
    const { cells, counts } = this.fit.terms.bases[column]
    const { values, levels } = this.predictors[column]
    const occupied = range(CELLS).filter((cell) => counts[cell] > 0)
    const step = levels ? 1 : Math.max(1, occupied.length / most)
    const places = range(Math.min(most, occupied.length)).map((k) => Math.floor((k + 0.5) * step))
    const rows = places.map((place) => cells.indexOf(occupied[place]))
    const near = range(CELLS + 1).map((): number[] => [])
    occupied.forEach((cell, place) => {
      near[cell] = range(places.length).filter((k) => Math.abs(places[k] - place) < step)
    })
    if (!levels) return { cells, rows, near, at: rows.map((row) => values[row]) }
    const isPooled = (row: number) =>
      cells.some((cell, i) => cell === cells[row] && values[i] !== values[row])
    const at = rows.map((row) => (isPooled(row) ? '(rare levels)' : levels[values[row]]))
    return { cells, rows, near, at }
  }

  /** The mean fit of each response, as a function of the rows whose values the `held` columns take. */
  private averager(held: readonly number[]): (rows: readonly number[]) => number[] {
    const { terms, regressors, responses, coefficients } = this.fit
    const parts = regressors.map(({ term: { factors } }) => ({
      fixed: factors.filter(({ column }) => held.includes(column)),
      rest: this.meanOf(factors.filter(({ column }) => !held.includes(column))),
    }))
    return (rows) => {
      const means = parts.map(({ fixed, rest }) =>
        fixed.reduce(
          (all, each) => all * terms.valueAt(each, rows[held.indexOf(each.column)]),
          rest,
        ),
      )
      return responses.map(({ centre, scale }, r) => centre + scale * inner(coefficients[r], means))
    }
  }

  private meanOf(factors: Product): number {
    const { terms, space, regressors } = this.fit
    const term = terms.termOf(factors)
    const mean =
      this.means.get(term) ??
      space.scoped(() => terms.inner(terms.evaluate(term), regressors[0]) / terms.rowCount)
    this.means.set(term, mean)
    return mean
  }
}
