import { Cholesky } from '@vs/core/numeric'
import { axpy, dot, type Vector, type Workspace } from '@vs/kernels'
import { clipLevel, type Response } from './responses'
import type { Regressor, Term, Terms } from './terms'

/** A vector with less than this share of its squared norm off the fit adds nothing to it. */
export const COLLINEAR = 1e-8

const MOST_STEPS = 50
/** A step is negligible when it explains less than this many degrees of freedom would. */
const NEGLIGIBLE_STEP = 0.1
/** In units of a response's scale: the lowest clipping level, and the variance of rounding errors. */
const LOWEST_CLIP = 1e-6
const EXACT = 1e-18

/** How a response's residuals are judged: where they are clipped, and their mean square if so. */
export interface Noise {
  readonly level: number
  readonly variance: number
}

/**
 * A robust regression of each response on terms made from the selected columns. Its vectors last
 * until the end of the Workspace's current scope.
 */
export class Fit {
  readonly regressors: Regressor[] = []
  readonly factor = new Cholesky()
  /** For each response: y minus the fit. */
  readonly residuals: readonly Vector[]
  /** For each response, e: the clipped residuals, off the fit, at mean square 1. Zeros if exact. */
  readonly scores: readonly Vector[]
  /** For each response, one for each regressor. */
  readonly coefficients: readonly number[][]
  readonly noises: Noise[] = []
  readonly space: Workspace

  constructor(
    readonly terms: Terms,
    readonly responses: readonly Response[],
    readonly members: readonly number[],
  ) {
    this.space = terms.space
    this.residuals = responses.map(({ values }) => this.space.copy(values))
    this.scores = responses.map(({ values }) => this.space.vector(values.length))
    this.coefficients = responses.map(() => [])
  }

  /** ν = n − p */
  get freedom(): number {
    return this.terms.rowCount - this.regressors.length
  }

  get isFull(): boolean {
    return this.regressors.length >= this.terms.most
  }

  /** Q′v, and the squared norm of the rest of v; 0 if that is mere rounding. */
  locate(regressor: Regressor): { coordinates: number[]; remainder: number } {
    const products = this.regressors.map((each) => this.terms.inner(each, regressor))
    const square = this.terms.inner(regressor, regressor)
    const remainder = square - this.factor.energy(products)
    return { coordinates: products, remainder: remainder > COLLINEAR * square ? remainder : 0 }
  }

  /** Adds the terms that bring something new, and fits again from where it stood. */
  extend(terms: readonly Term[]): void {
    for (const term of terms) {
      if (this.isFull) break
      const { coordinates, remainder } = this.space.scoped(() =>
        this.locate(this.terms.evaluate(term)),
      )
      if (remainder === 0) continue
      this.factor.append(coordinates, remainder)
      this.regressors.push(this.terms.evaluate(term))
      for (const coefficients of this.coefficients) coefficients.push(0)
    }
    for (const response of this.responses.keys()) this.settle(response)
  }

  /** Takes out of `vector` its projection on the fit, and describes what it took. */
  project(vector: Vector): { coefficients: number[]; energy: number } {
    const products = this.regressors.map(({ values }) => dot(this.space, values, vector))
    const energy = this.factor.energy(products)
    const coefficients = this.factor.backward(products)
    this.regressors.forEach(
      ({ values }, k) => void axpy(this.space, -coefficients[k], values, vector),
    )
    return { coefficients, energy }
  }

  /** BIC under Huber's loss. Fits can be compared if they are judged by the same `noises`. */
  cost(noises: readonly Noise[]): number {
    let cost = this.regressors.length * noises.length * Math.log(this.terms.rowCount)
    noises.forEach(({ level, variance }, response) => {
      for (const residual of this.residuals[response]) {
        const clipped = Math.min(Math.abs(residual), level)
        cost += (clipped * (2 * Math.abs(residual) - clipped)) / variance
      }
    })
    return cost
  }

  /** Huber's iteration: clip the residuals, and add their projection to the fit. */
  private settle(response: number): void {
    const { space } = this
    const residuals = this.residuals[response]
    const score = this.scores[response]
    const { clipRows, idleRows } = this.responses[response]
    for (let step = 0; step < MOST_STEPS; step++) {
      const level = Math.max(clipLevel(residuals, clipRows), LOWEST_CLIP)
      clip(residuals, level, score)
      axpy(space, -1, score, residuals)
      const { coefficients, energy } = this.project(score)
      axpy(space, 1, score, residuals)
      for (const row of idleRows) residuals[row] = 0
      for (const [k, change] of coefficients.entries()) this.coefficients[response][k] += change
      const variance = Math.max(dot(space, score, score) / score.length, EXACT)
      this.noises[response] = { level, variance }
      if (variance === EXACT || energy < NEGLIGIBLE_STEP * variance) break
    }
    const { variance } = this.noises[response]
    // Adding a multiple of a vector to itself rescales it.
    axpy(space, variance === EXACT ? -1 : 1 / Math.sqrt(variance) - 1, score, score)
  }
}

function clip(values: Float64Array, level: number, out: Float64Array): void {
  for (let row = 0; row < values.length; row++) {
    const value = values[row]
    out[row] = Math.abs(value) <= level ? value : Math.sign(value) * level
  }
}
