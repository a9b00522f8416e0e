import { range } from '@vs/core/numeric'
import {
  axpy,
  correlateColumns,
  crossProduct,
  type Matrix,
  multiply,
  sliceOf,
  subtractProduct,
  type Vector,
  type Workspace,
} from '@vs/kernels'
import { type Regressor, recall, remember, type TermAlgebra } from './algebra'
import type { Factor, Factors } from './factors'
import type { Term } from './terms'

/** So many rows of a fit's terms stay in the cache. With a power of two, they would evict each other. */
const PANEL = 504

/**
 * Linear algebra on the terms of a long table, which are worked out afresh a panel of rows at a
 * time. Held whole they would take several times the table's memory, and be no faster to read.
 */
export class Panels implements TermAlgebra {
  /** The room that it takes for so many terms. */
  static capacity = (terms: number) => 2 * terms * (2 * PANEL + terms)
  readonly batch = Infinity

  constructor(
    private readonly space: Workspace,
    private readonly factors: Factors,
  ) {}

  evaluate(term: Term): Regressor {
    return { term }
  }

  correlate(regressors: readonly Regressor[], vectors: readonly Vector[]): number[][] {
    const { space } = this
    return space.scoped(() => {
      const [part, ...sums] = range(vectors.length + 1).map(() => space.vector(regressors.length))
      this.forEachPanel(regressors, (x, start) => {
        for (const [v, vector] of vectors.entries()) {
          correlateColumns(space, x, x.columns, sliceOf(vector, start, start + x.rows), part)
          axpy(space, 1, part, sums[v])
        }
      })
      return sums.map((each) => [...each])
    })
  }

  subtract(
    regressors: readonly Regressor[],
    betas: readonly number[][],
    vectors: readonly Vector[],
  ) {
    const { space } = this
    space.scoped(() => {
      const copies = betas.map((beta) => space.copy(beta))
      this.forEachPanel(regressors, (x, start) => {
        for (const [v, vector] of vectors.entries())
          subtractProduct(space, x, x.columns, copies[v], sliceOf(vector, start, start + x.rows))
      })
    })
  }

  inner(a: Regressor, b: Regressor): number {
    if (recall(a.term, b.term) === undefined) this.foresee([a], [b])
    return recall(a.term, b.term) ?? 0
  }

  /** Finds them in one pass, setting as few terms as it can against all the others. */
  foresee(older: readonly Regressor[], newer: readonly Regressor[]): void {
    const { space } = this
    const others = new Set([...older, ...newer])
    const lacks = (a: Regressor, some: Iterable<Regressor>) =>
      [...some].some((b) => recall(a.term, b.term) === undefined)
    const latestFirst = newer.toSorted((a, b) => b.term.id - a.term.id)
    const rights = latestFirst.filter((each) => lacks(each, others) && others.delete(each))
    if (rights.length === 0) return
    const all = [...[...others].filter((each) => lacks(each, rights)), ...rights]
    space.scoped(() => {
      const [sums, part] = [0, 0].map(() => space.matrix(all.length, rights.length))
      this.forEachPanel(all, (x) => {
        crossProduct(space, x, x.slice(x.columns - rights.length, x.columns), part)
        axpy(space, 1, part.values, sums.values)
      })
      for (const [j, right] of rights.entries())
        for (const [i, left] of all.entries()) remember(left.term, right.term, sums.column(j)[i])
    })
  }

  private forEachPanel(
    regressors: readonly Regressor[],
    visit: (x: Matrix, start: number) => void,
  ) {
    const { space, factors } = this
    const distinct: Factor[] = []
    const placeOf = ({ column, index }: Factor) => {
      const place = distinct.findIndex((each) => each.column === column && each.index === index)
      return place < 0 ? distinct.push({ column, index }) - 1 : place
    }
    const recipes = regressors.map(({ term }) => term.factors.map(placeOf))
    const pass = (first: number, end: number, rows: number) => {
      const [parts, x] = [distinct, regressors].map(({ length }) => space.matrix(rows, length))
      for (let start = first; start < end; start += rows) {
        for (let k = 0; k < distinct.length; k++) factors.write(distinct[k], parts.column(k), start)
        recipes.forEach((places, j) => {
          const out = x.column(j)
          if (places.length === 0) out.fill(1)
          if (places.length === 1) out.set(parts.column(places[0]))
          for (let k = 1; k < places.length; k++)
            multiply(space, k > 1 ? out : parts.column(places[0]), parts.column(places[k]), out)
        })
        visit(x, start)
      }
    }
    const { rows } = factors.trends
    const rest = rows % PANEL
    space.scoped(() => pass(0, rows - rest, PANEL))
    space.scoped(() => pass(rows - rest, rows, rest))
  }
}
