import { range, sum } from '@vs/core/numeric'
import type { Vector } from '@vs/kernels'
import { lassoSolver } from '@vs/lasso-path'
import type { Frame } from '../../data/frame'
import type { Study } from '../../data/study'
import { ONES } from '../../data/variables'
import type { Combination, ComponentModel, Posterior } from '../../em/component'
import { boundedVariance } from './covariance'
import { logDensity } from './density'
import type { GaussianComponent } from './form'

/** The duality gap of one M-step's lasso. The next M-step starts from its answer. */
const TOLERANCE = 1e-4

/** A categorical variable is one group, with the usual factor √size; a forced one is free. */
const penaltyFactor = (study: Study, variable: number) =>
  study.forced.includes(variable) ? 0 : Math.sqrt(study.predictors[variable].columns.length)

/** The ℓ₁-penalised mixture of Städler, Bühlmann and van de Geer, with γ = 0. */
export class PenalisedModels {
  private readonly solver: ReturnType<typeof lassoSolver>
  /** The variable that each term belongs to. */
  private readonly owners: number[]

  /** Allocates in the Frame's Workspace: make it inside `scoped`. */
  constructor(private readonly frame: Frame) {
    const { study } = frame
    this.owners = study.predictors.flatMap(({ columns }, variable) => columns.map(() => variable))
    const kept = [...new Set(this.owners)]
    this.solver = lassoSolver(frame.space, frame.predictors, {
      groups: kept.map((variable) => study.predictors[variable].columns.length),
      penaltyFactors: kept.map((variable) => penaltyFactor(study, variable)),
      intercept: study.intercept,
    })
  }

  /** The variables that a regression uses. */
  variablesOf({ columns }: Combination): number[] {
    return columns.filter((column) => column !== ONES).map((column) => this.owners[column - 1])
  }

  /** The least λ at which, on these memberships, these empty regressions stay empty. */
  largestLambda({ memberships }: Posterior, empty: readonly GaussianComponent[]): number {
    const { frame } = this
    const levels = empty.flatMap(({ variances }, k) => {
      const weights = memberships.column(k)
      const share = sum(weights) / frame.study.size
      return variances.map((variance, m) => {
        const response = frame.response(m)
        return (this.solver.largestLambda({ response, weights }) * share) / Math.sqrt(variance)
      })
    })
    return Math.max(...levels)
  }

  /** Maximises ℓ − nλ Σ ‖β/σ‖₁: a weighted lasso given σ, then the root of a quadratic for σ. */
  at(lambda: number): Pick<ComponentModel, 'fit' | 'logDensity'> {
    return {
      fit: (_, __, { memberships, sizes }, previous) =>
        sizes.map((size, k) =>
          this.fitGroup(lambda, memberships.column(k), size, previous[k] as GaussianComponent),
        ),
      logDensity,
    }
  }

  private fitGroup(
    lambda: number,
    weights: Vector,
    size: number,
    previous?: GaussianComponent,
  ): GaussianComponent {
    const { study } = this.frame
    const strength = lambda * study.size
    const responses = range(study.responses.length)
    const fits = responses.map((m) => {
      const { coefficients, intercept, meanSquare } = this.solver.solve({
        response: this.frame.response(m),
        weights,
        lambda: (strength / size) * Math.sqrt(previous?.variances[m] ?? 1),
        start: previous && this.dense(previous.regressions[m]),
        tolerance: TOLERANCE,
      })
      const regression = this.sparse(coefficients, intercept)
      const half = (strength * this.norm(regression)) / size / 2
      const spread = half + Math.sqrt(half * half + meanSquare)
      return { regression, variance: boundedVariance(spread ** 2, study.responses[m]) }
    })
    return {
      regressions: fits.map(({ regression }) => regression),
      variances: fits.map(({ variance }) => variance),
      loadings: [],
      scales: responses.map(() => null),
      shapes: [{ responses }],
      penalty:
        strength *
        sum(fits.map(({ regression, variance }) => this.norm(regression) / Math.sqrt(variance))),
    }
  }

  private norm({ columns, coefficients }: Combination): number {
    const squares = new Map<number, number>()
    for (const [j, column] of columns.entries()) {
      if (column === ONES) continue
      const variable = this.owners[column - 1]
      squares.set(variable, (squares.get(variable) ?? 0) + coefficients[j] ** 2)
    }
    const { study } = this.frame
    return sum(
      [...squares].map(([variable, total]) => penaltyFactor(study, variable) * Math.sqrt(total)),
    )
  }

  private dense({ columns, coefficients }: Combination): Float64Array {
    const slopes = new Float64Array(this.owners.length)
    for (const [j, column] of columns.entries())
      if (column !== ONES) slopes[column - 1] = coefficients[j]
    return slopes
  }

  private sparse(slopes: Float64Array, intercept: number): Combination {
    const columns = this.frame.study.intercept ? [ONES] : []
    const coefficients = columns.map(() => intercept)
    for (let term = 0; term < slopes.length; term++) {
      if (slopes[term] === 0) continue
      columns.push(term + 1)
      coefficients.push(slopes[term])
    }
    return { columns, coefficients }
  }
}
