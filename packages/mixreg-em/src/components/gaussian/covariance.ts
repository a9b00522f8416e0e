import { clamp, inner, sum } from '@vs/core/numeric'
import type { Response } from '../../data/study'
import { choleskyOf, squareOf } from '../../em/square'
import { addScaled, zeros } from '../../numbers'
import type { Covariance } from './form'

const POWER_ITERATIONS = 30
const SINGULAR = 1e-10
/** The floor of a response's variance given the others, which a total or a copy would bring to 0. */
const LEAST_CONDITIONAL = 1e-8
/** Steps of factor analysis in one M-step. They cost little beside a pass over the rows. */
const FACTOR_STEPS = 3

/** Σ⁻¹ = Ψ⁻¹ − UU′, by Sherman and Morrison's formula for one factor after another. */
export class Precision {
  /** U: for each factor, one entry for each response. */
  readonly directions: number[][]
  /** log det Σ */
  readonly logDeterminant: number
  private readonly variances: readonly number[]

  constructor({ variances, loadings }: Covariance) {
    this.variances = variances
    this.directions = []
    this.logDeterminant = sum(variances.map(Math.log))
    for (const factor of loadings) {
      const direction = this.times(factor)
      const pivot = 1 + Math.max(inner(direction, factor), 0)
      const norm = 1 / Math.sqrt(pivot)
      for (let m = 0; m < direction.length; m++) direction[m] *= norm
      this.directions.push(direction)
      this.logDeterminant += Math.log(pivot)
    }
  }

  /** Σ⁻¹v */
  times(vector: readonly number[]): number[] {
    const result = zeros(vector.length)
    for (let m = 0; m < result.length; m++) result[m] = vector[m] / this.variances[m]
    for (const direction of this.directions) addScaled(-inner(direction, vector), direction, result)
    return result
  }

  row(response: number): number[] {
    return this.times(this.variances.map((_, m) => Number(m === response)))
  }
}

const precisions = new WeakMap<Covariance['loadings'], Precision>()

/** Worked out once for the E-step and the M-step that follows it. */
export function precisionOf(covariance: Covariance): Precision {
  if (covariance.loadings.length === 0) return new Precision(covariance)
  const precision = precisions.get(covariance.loadings) ?? new Precision(covariance)
  precisions.set(covariance.loadings, precision)
  return precision
}

/** Σ_ml */
export function covarianceOf({ variances, loadings }: Covariance, m: number, l: number): number {
  let total = m === l ? variances[m] : 0
  for (let f = 0; f < loadings.length; f++) total += loadings[f][m] * loadings[f][l]
  return total
}

/** The diagonal of Σ. */
export function marginalVariances(covariance: Covariance): number[] {
  return covariance.variances.map((_, m) => covarianceOf(covariance, m, m))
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
  // In the factors' whitened coordinates, E[z | e] = U′e and Var[z | e] = I.
  const { directions } = precisionOf(covariance)
  const variances = scatter.map((row, m) => row[m])
  const loadings: number[][] = []
  for (const direction of directions) {
    // E[ez], less what the earlier factors explain: a row of a Cholesky solve with E[zz′].
    const factor = zeros(scatter.length)
    for (let m = 0; m < factor.length; m++) factor[m] = inner(scatter[m], direction)
    for (const earlier of loadings) addScaled(-inner(earlier, direction), earlier, factor)
    const norm = 1 / Math.sqrt(1 + Math.max(inner(factor, direction), 0))
    for (let m = 0; m < factor.length; m++) {
      factor[m] *= norm
      variances[m] -= factor[m] * factor[m]
    }
    loadings.push(factor)
  }
  return { variances: variances.map((each, m) => boundedVariance(each, responses[m])), loadings }
}

/** S itself as Ψ + ΛΛ′, with each response's variance given the others kept above its floor. */
function fullCovariance(scatter: number[][], responses: readonly Response[]): Covariance {
  const size = scatter.length
  const shifted = (diagonal: readonly number[]) =>
    choleskyOf(squareOf(size, (m, l) => scatter[m][l] + (m === l ? diagonal[m] : 0)))
  const tiny = scatter.map((row, m) => SINGULAR * Math.max(row[m], responses[m].leastVariance))
  const ridge = shifted(tiny)
    .inverseDiagonal()
    .map((precision, m) => {
      const floor = Math.max(responses[m].leastVariance, LEAST_CONDITIONAL)
      return Math.max(floor - (precision > 0 ? 1 / precision - tiny[m] : 0), 0)
    })
  // Σ⁻¹ is at most q times its diagonal, so this much can be Ψ and leave the rest positive.
  const variances = shifted(ridge)
    .inverseDiagonal()
    .map((precision) => (precision > 0 ? 1 / precision / (size + 1) : LEAST_CONDITIONAL))
  const rest = shifted(ridge.map((each, m) => each - variances[m]))
  return { variances, loadings: scatter.map((_, f) => rest.column(f)) }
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
  if (factors === scatter.length - 1) return fullCovariance(scatter, responses)
  let covariance: Covariance =
    previous?.loadings.length && previous.loadings.length < scatter.length
      ? { variances: previous.variances, loadings: previous.loadings.slice(0, factors) }
      : { variances: diagonal, loadings: [] }
  while (covariance.loadings.length < factors) covariance = withNewFactor(scatter, covariance)
  for (let step = 0; step < FACTOR_STEPS; step++) {
    covariance = factorStep(scatter, covariance, responses)
  }
  return covariance
}
