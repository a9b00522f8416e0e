import type { Response } from '../data/study'
import { addScaled, clamp, inner, zeros } from '../numbers'
import { Cholesky, squareOf } from './cholesky'
import type { Covariance } from './component'

const POWER_ITERATIONS = 30
/** Steps of factor analysis in one M-step. They cost little beside a pass over the rows. */
const FACTOR_STEPS = 4

/** Σ⁻¹ = Ψ⁻¹ − UU′, by Woodbury's identity. */
export class Precision {
  /** U: for each factor, one entry for each response. */
  readonly directions: number[][]
  /** log det Σ */
  readonly logDeterminant: number
  private readonly variances: readonly number[]

  constructor({ variances, loadings }: Covariance) {
    const scaled = loadings.map((factor) => factor.map((loading, m) => loading / variances[m]))
    this.variances = variances
    // I + Λ′Ψ⁻¹Λ, the factors' posterior precision.
    const posterior = new Cholesky(
      squareOf(loadings.length, (f, g) => Number(f === g) + inner(scaled[f], loadings[g])),
    )
    this.directions = loadings.map(() => zeros(variances.length))
    this.logDeterminant = posterior.logDeterminant()
    for (let m = 0; m < variances.length; m++) {
      this.logDeterminant += Math.log(variances[m])
      if (loadings.length === 0) continue
      const row = posterior.forward(scaled.map((factor) => factor[m]))
      for (let f = 0; f < row.length; f++) this.directions[f][m] = row[f]
    }
  }

  /** Σ⁻¹v */
  times(vector: readonly number[]): number[] {
    const result = vector.map((value, m) => value / this.variances[m])
    for (const direction of this.directions) addScaled(-inner(direction, vector), direction, result)
    return result
  }

  row(response: number): number[] {
    return this.times(this.variances.map((_, m) => Number(m === response)))
  }
}

/** The diagonal of Σ. */
export function marginalVariances({ variances, loadings }: Covariance): number[] {
  return variances.map((own, m) => loadings.reduce((total, factor) => total + factor[m] ** 2, own))
}

export const boundedVariance = (variance: number, { leastVariance, mostVariance }: Response) =>
  clamp(variance, leastVariance, mostVariance)

/** Moves the leading direction of what `covariance` leaves unexplained from Ψ into a new factor. */
function withNewFactor(scatter: number[][], covariance: Covariance): Covariance {
  const { variances, loadings } = covariance
  const spreads = variances.map(Math.sqrt)
  const left = scatter.map((row, m) =>
    row.map((value, l) => {
      const explained = loadings.reduce((total, factor) => total + factor[m] * factor[l], 0)
      return (value - explained) / spreads[m] / spreads[l]
    }),
  )
  const norms = left.map((row) => inner(row, row))
  let direction = left[norms.indexOf(Math.max(...norms))]
  let eigenvalue = 1
  for (let step = 0; step < POWER_ITERATIONS; step++) {
    const image = left.map((row) => inner(row, direction))
    eigenvalue = Math.sqrt(inner(image, image)) || 1
    direction = image.map((value) => value / eigenvalue)
  }
  const strength = Math.sqrt(Math.max(eigenvalue - 1, 0.01))
  const factor = direction.map((value, m) => strength * value * spreads[m])
  return { variances, loadings: [...loadings, factor] }
}

/** One EM step of factor analysis, with Liu, Rubin and Wu's expansion, which speeds it up. */
function factorStep(scatter: number[][], covariance: Covariance, responses: readonly Response[]) {
  const { directions } = new Precision(covariance)
  // In the factors' whitened coordinates, E[z | e] = U′e and Var[z | e] = I.
  const cross = directions.map((direction) => scatter.map((row) => inner(row, direction)))
  const moments = squareOf(
    directions.length,
    (f, g) => Number(f === g) + inner(cross[f], directions[g]),
  )
  const decomposition = new Cholesky(moments)
  const rows = scatter.map((_, m) => decomposition.forward(cross.map((factor) => factor[m])))
  const variances = rows.map((row, m) =>
    boundedVariance(scatter[m][m] - inner(row, row), responses[m]),
  )
  return { variances, loadings: directions.map((_, f) => rows.map((row) => row[f])) }
}

/** A covariance with this many factors that fits the residuals' scatter S, starting from `previous`. */
export function fitCovariance(
  scatter: number[][],
  factors: number,
  previous: Covariance | undefined,
  responses: readonly Response[],
): Covariance {
  const diagonal = scatter.map((row, m) => boundedVariance(row[m], responses[m]))
  if (factors === 0) return { variances: diagonal, loadings: [] }
  let covariance: Covariance = previous?.loadings.length
    ? { variances: previous.variances, loadings: previous.loadings.slice(0, factors) }
    : { variances: diagonal, loadings: [] }
  while (covariance.loadings.length < factors) covariance = withNewFactor(scatter, covariance)
  for (let step = 0; step < FACTOR_STEPS; step++) {
    covariance = factorStep(scatter, covariance, responses)
  }
  return covariance
}
