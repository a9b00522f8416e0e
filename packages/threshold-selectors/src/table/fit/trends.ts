import { axpy, correlateColumns, dot, multiply, rescale, type Vector } from '@vs/kernels'
import { COLLINEAR, type Fit } from './fit'

const known = new WeakMap<Fit, Trends>()

/**
 * Every column's trend, off a fit: what forward selection needs to know. It lasts until the end of
 * the Workspace's current scope.
 */
export class Trends {
  /** The squared norm of each trend, and of what the fit leaves of it. */
  readonly squares: Vector
  readonly remainders: Vector
  /** For each response: each trend's product with its scores. */
  readonly products: readonly Vector[]
  /** Q′X, one regressor after another. */
  private readonly coordinates: Vector[] = []
  private readonly work: Vector

  /** Those of a fit that is finished, kept as long as it is. */
  static of(fit: Fit): Trends {
    const trends = known.get(fit) ?? new Trends(fit)
    known.set(fit, trends)
    return trends
  }

  private constructor(private readonly fit: Fit) {
    const { space, terms } = fit
    const { trends } = terms
    this.squares = space.vector(trends.columns).fill(trends.rows)
    for (let j = 0; terms.map && j < trends.columns; j++)
      this.squares[j] = dot(space, trends.column(j), trends.column(j))
    this.remainders = space.copy(this.squares)
    this.work = space.vector(trends.columns)
    this.products = fit.scores.map((score) => this.correlate(score))
    for (const _ of fit.regressors) this.catchUp()
  }

  /** The share of a trend that the fit leaves unexplained. */
  tolerance(column: number): number {
    return this.remainders[column] / this.squares[column]
  }

  /** About the t² of a trend against one response. */
  energy(column: number, response: number): number {
    return this.tolerance(column) > COLLINEAR
      ? this.products[response][column] ** 2 / this.remainders[column]
      : 0
  }

  totalEnergy(column: number): number {
    let energy = 0
    for (let r = 0; r < this.products.length; r++) energy += this.energy(column, r)
    return energy
  }

  /** Takes a column's trend into the fit's span, and out of the scores that the others are set against. */
  advance(column: number): boolean {
    const { fit } = this
    const length = Math.sqrt(this.remainders[column])
    if (!fit.include(fit.terms.trendOf(column))) return false
    const coordinates = this.catchUp()
    for (const products of this.products)
      axpy(fit.space, -products[column] / length, coordinates, products)
    return true
  }

  private correlate(values: Vector): Vector {
    const { space, terms } = this.fit
    const out = space.vector(terms.trends.columns)
    correlateColumns(space, terms.trends, out.length, values, out)
    return out
  }

  /** Allows for the fit's next regressor. */
  private catchUp(): Vector {
    const { space, terms, regressors, triangle } = this.fit
    const k = this.coordinates.length
    const { term, values } = regressors[k]
    term.withTrends ??= space.scoped(() => this.correlate(values ?? terms.mapped(term)).slice())
    const coordinates = space.copy(term.withTrends)
    const row = triangle[k]
    for (let i = 0; i < k; i++) axpy(space, -row[i], this.coordinates[i], coordinates)
    rescale(space, coordinates, 0, 1 / row[k])
    multiply(space, coordinates, coordinates, this.work)
    axpy(space, -1, this.work, this.remainders)
    this.coordinates.push(coordinates)
    return coordinates
  }
}
