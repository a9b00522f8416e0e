import { Cholesky } from '@vs/core/numeric'
import { axpy, rescale, type Vector, type Workspace } from '@vs/kernels'
import type { Response } from '../problem/responses'
import type { Regressor } from './algebra'
import { huberCost, settleHuber } from './huber'
import { settleLikelihood } from './likelihood'
import type { Structure } from './structure'
import type { Term, Terms } from './terms'

/** A vector with less than this share of its squared norm off the fit adds nothing to it. */
export const COLLINEAR = 1e-8

/** How a response's residuals are judged: where they are clipped, and their mean square if so. */
export interface Noise {
  readonly level: number
  readonly variance: number
  /** Nothing is left to explain. */
  readonly isExact: boolean
  readonly logLikelihood?: number
}

/**
 * The working fit: a regression of each response on terms made from the selected columns, robust or
 * by its likelihood. Its vectors last until the end of the Workspace's current scope.
 */
export class Fit implements Structure {
  readonly regressors: Regressor[] = []
  readonly refinements: Term[] = []
  readonly factor = new Cholesky()
  /** R of X = QR, column by column. */
  readonly triangle: number[][] = []
  /** For each response: y minus the fit, or the likelihood's score. */
  readonly residuals: readonly Vector[]
  /** For each response, e: the clipped residuals, off the fit, at mean square 1. Zeros if exact. */
  readonly scores: readonly Vector[]
  /** For each response without a likelihood, one for each regressor. */
  readonly coefficients: readonly number[][]
  readonly noises: Noise[] = []
  readonly space: Workspace
  /** η, for each response with a likelihood. */
  readonly etas: readonly (Vector | undefined)[]

  constructor(
    readonly terms: Terms,
    readonly responses: readonly Response[],
    readonly members: readonly number[],
  ) {
    this.space = terms.space
    this.residuals = responses.map(({ values }) => this.space.copy(values))
    this.scores = responses.map(({ values }) => this.space.vector(values.length))
    this.etas = responses.map(({ likelihood }) => likelihood && this.space.copy(likelihood.start))
    this.coefficients = responses.map(() => [])
  }

  /** ν = n − p */
  get freedom(): number {
    return this.terms.rowCount - this.regressors.length
  }

  get isFull(): boolean {
    return this.regressors.length >= this.terms.most
  }

  /** Unlike the fit, it may outlive the scope. */
  get structure(): Structure {
    return { members: this.members, refinements: this.refinements }
  }

  /** Q′v, and the squared norm of the rest of v; 0 if that is mere rounding. */
  locate(regressor: Regressor): { coordinates: number[]; remainder: number } {
    this.terms.algebra.foresee?.(this.regressors, [regressor])
    const products: number[] = []
    for (const each of this.regressors) products.push(this.terms.algebra.inner(each, regressor))
    const square = this.terms.algebra.inner(regressor, regressor)
    const remainder = square - this.factor.energy(products)
    return { coordinates: products, remainder: remainder > COLLINEAR * square ? remainder : 0 }
  }

  /** Widens the span by a term, if it brings something new. The residuals and scores stay as they were. */
  include(term: Term): boolean {
    if (this.isFull) return false
    const regressor = this.terms.algebra.evaluate(term)
    const { coordinates, remainder } = this.locate(regressor)
    if (remainder === 0) return false
    this.factor.append(coordinates, remainder)
    this.regressors.push(regressor)
    this.triangle.push([...coordinates, Math.sqrt(remainder)])
    for (const coefficients of this.coefficients) coefficients.push(0)
    return true
  }

  /** Fits each response again, from where it stood. */
  settle(): void {
    for (const [r, { likelihood }] of this.responses.entries()) {
      const eta = this.etas[r]
      const noise =
        likelihood && eta ? settleLikelihood(this, r, likelihood, eta) : settleHuber(this, r)
      rescale(this.space, this.scores[r], 0, noise.isExact ? 0 : 1 / Math.sqrt(noise.variance))
      this.noises[r] = noise
    }
  }

  /** Takes out of each vector its projection on the fit, and describes what it took. */
  project(...vectors: Vector[]): { coefficients: number[]; energy: number }[] {
    const { terms, regressors, factor } = this
    const sums = terms.algebra.correlate(regressors, vectors)
    const energies = sums.map((each) => factor.energy(each))
    const betas = sums.map((each) => factor.backward(each))
    terms.algebra.subtract(regressors, betas, vectors)
    return betas.map((coefficients, v) => ({ coefficients, energy: energies[v] }))
  }

  /** Takes a combination of the terms, as they were before the rows were mapped, out of `vector`. */
  subtractUnmapped(coefficients: readonly number[], vector: Vector): void {
    const { space, terms } = this
    for (const [k, { term }] of this.regressors.entries())
      space.scoped(() => axpy(space, -coefficients[k], terms.unmapped(term), vector))
  }

  /** BIC. Fits can be compared if they are judged by the same `noises`. */
  cost(noises: readonly Noise[]): number {
    const price = this.regressors.length * Math.log(this.terms.rowCount)
    return this.noises.reduce(
      (cost, { logLikelihood }, r) =>
        cost +
        price +
        (logLikelihood === undefined
          ? huberCost(this.residuals[r], noises[r])
          : -2 * logLikelihood),
      0,
    )
  }
}
