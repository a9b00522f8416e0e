import type { Column, Shape } from '@vs/core'
import { inner } from '@vs/core/numeric'
import { dot, solveForward, withWorkspaces } from '@vs/kernels'
import { isSurvival, type Response } from '../problem/responses'
import { addMultiple } from './equations'
import type { Feature } from './features'
import type { Target } from './targets'

/** Some Features' values at some points, with their places among the coefficients. */
export type Points = readonly {
  readonly feature: Feature
  readonly place: number
  readonly values: Float64Array
}[]

/** One response's fit: for each η, the coefficients and the packed Cholesky factor of their precision. */
export interface PosteriorFit {
  readonly coefficients: readonly Float64Array[]
  readonly factors: readonly Float64Array[]
  readonly shape: Shape
}

/** The fit on the selected columns, to be read at any points, with the other columns' terms at their means. */
export class Posterior {
  constructor(
    readonly features: readonly Feature[],
    private readonly targets: readonly Target[],
    private readonly fits: readonly PosteriorFit[],
  ) {}

  /** The Features that read only the given columns, on those columns' rows. */
  pointsAt(columns: readonly Column[]): Points {
    return this.features.flatMap((feature, j) => {
      const { expansion, basis, term, centre, scale } = feature
      const { sources, state } = expansion.variable
      const own = sources.flatMap((name) => columns.filter((column) => column.name === name))
      if (own.length < sources.length) return []
      const values = new Float64Array(own[0].values.length)
      basis.write(state, own, term, values)
      return { feature, place: j + 1, values: values.map((value) => scale * (value - centre)) }
    })
  }

  /** The mean square that some Features add to a response's η: over its variance, if it is Gaussian. */
  energyOf(features: readonly Feature[], response: Response): number {
    const { target, fit, k } = this.equationOf(response)
    const part = new Float64Array(target.observations.y.length)
    for (const feature of features)
      addMultiple(fit.coefficients[k][this.features.indexOf(feature) + 1], feature.values, part)
    const unit = target.family.isQuadratic ? target.family.start(target.observations).shape[0] : 1
    return inner(part, part) / part.length / unit
  }

  /** The response's mean at each point, with its η moved by `shifts`. */
  meansAt(points: Points, count: number, response: Response, shifts?: Float64Array): number[] {
    const { target, fit, k } = this.equationOf(response)
    const eta = new Float64Array(count * fit.coefficients.length)
    for (const [e, slopes] of fit.coefficients.entries()) {
      const own = eta.subarray(e * count, (e + 1) * count).fill(slopes[0])
      for (const { place, values } of points) addMultiple(slopes[place], values, own)
      if (shifts && e === k) addMultiple(1, shifts, own)
    }
    return [...target.family.mean(eta, fit.shape, count).subarray(k * count, (k + 1) * count)]
  }

  /** The standard error of the response's η at each point. */
  errorsAt(points: Points, count: number, response: Response): Float64Array {
    const { target, fit, k } = this.equationOf(response)
    const size = this.features.length + 1
    return withWorkspaces((allocate) => {
      const space = allocate(fit.factors[k].length + size + 2)
      const [factor, contrast] = [space.copy(fit.factors[k]), space.vector(size)]
      return new Float64Array(count).map((_, point) => {
        contrast.fill(0)[0] = Number(!isSurvival(target.family))
        for (const { place, values } of points) contrast[place] = values[point]
        solveForward(space, factor, size, contrast)
        return Math.sqrt(dot(space, contrast, contrast))
      })
    })
  }

  private equationOf({ source, classCode = 0 }: Response) {
    const m = this.targets.findIndex(({ observations }) => observations.name === source)
    const fit = this.fits[m]
    return { target: this.targets[m], fit, k: fit.coefficients.length > 1 ? classCode : 0 }
  }
}
