import type { Family, Observations, Shape } from '@vs/core'
import { inner, meanOf, range } from '@vs/core/numeric'
import { withWorkspaces } from '@vs/kernels'
import { GlmDesign } from './glm-design'
import { maximise } from './newton'

/** An intercept and a list of slopes for each of a row's η. */
export interface GlmParameters {
  readonly intercepts: readonly number[]
  readonly slopes: readonly (readonly number[])[]
  readonly shape: Shape
}

export interface GlmOptions {
  /** One for each row, or one for each η. */
  readonly offset?: Float64Array
  /** Maximises ℓ − ½ Σ ridge·β² over the slopes: one number, or one for each column. */
  readonly ridge?: number | ArrayLike<number>
  /** Slopes that it lacks start at 0. */
  readonly start?: Partial<GlmParameters>
  /** Default: true. */
  readonly intercept?: boolean
  /** Keeps the shape where it starts. */
  readonly holdShape?: boolean
  /** Default: 100. No step lowers the objective, so one is enough for an M-step. */
  readonly maxSteps?: number
  /** Stops when a step would gain less than this in ℓ. Default: 1e-10. */
  readonly tolerance?: number
}

export interface GlmFit extends GlmParameters {
  /** Without the ridge's penalty. */
  readonly logLikelihood: number
  readonly eta: Float64Array
  /** Given the shape. 0 for a parameter that is not free: an aliased column's, a first class's. */
  readonly standardErrors: Omit<GlmParameters, 'shape'>
  /** The number of free intercepts and slopes. */
  readonly rank: number
  /** The same, less what the ridge takes away. */
  readonly degreesOfFreedom: number
  /** log det of the penalised information, for a Laplace approximation. */
  readonly logDeterminant: number
  readonly converged: boolean
  /** ℓ has no maximum. The fit stopped where nothing was left to gain. */
  readonly isSeparated: boolean
}

/**
 * Maximum likelihood, or a ridge, on a few dense columns. With an η for each class, the first
 * class's intercept is 0, as are its slopes where there is no ridge.
 */
export function fitGlm(
  family: Family,
  observations: Observations,
  columns: readonly Float64Array[],
  options: GlmOptions = {},
): GlmFit {
  const { ridge = 0, start = {}, intercept = true, offset } = options
  const rows = observations.y.length
  const isWarm = start.intercepts && start.shape
  const { intercepts, shape } = {
    ...(isWarm ? {} : family.start(observations)),
    ...start,
  } as GlmParameters
  const [width, size] = [intercepts.length, columns.length + 1]
  const weights = observations.weights ?? new Float64Array(rows).fill(1)
  const ridgeOf = (j: number) => (j === 0 ? 0 : typeof ridge === 'number' ? ridge : ridge[j - 1])
  const ridges = range(width * size).map((at) => ridgeOf(at % size))
  const isReference = (j: number) => !!family.isRelative && (j === 0 || (width > 1 && !ridges[j]))
  const isHeld = ridges.map(
    (_, at) => (at < size && isReference(at)) || (!intercept && !(at % size)),
  )
  return withWorkspaces((allocate) => {
    const space = allocate(GlmDesign.capacity(rows, columns.length))
    const design = new GlmDesign(space, columns, rows, width, intercept ? weights : undefined)
    const shift = offset && !start.intercepts ? meanOf(offset.subarray(0, rows), weights) : 0
    const given = intercepts.flatMap((level, k) => {
      const slopes = columns.map((_, j) => start.slopes?.[k]?.[j] ?? 0)
      return [intercept ? level - shift + inner(slopes, design.centres) : 0, ...slopes]
    })
    const first = given.map((b, at) => (isReference(at % size) ? b - given[at % size] : b))
    const problem = { beta: first, shape, ridges, isHeld }
    const { beta, factor, ...fit } = maximise(family, observations, design, problem, options)
    const variances = factor.inverseDiagonal()
    const slopesOf = (all: number[]) =>
      range(width).map((k) => all.slice(k * size + 1, (k + 1) * size))
    // An intercept in the user's units is this contrast of the centred parameters.
    const contrasts = range(width).map((k) => {
      const contrast = beta.map(() => 0)
      if (isHeld[k * size] && width === 1) return contrast
      contrast.splice(k * size, size, 1, ...design.centres.map((centre) => -centre))
      return contrast
    })
    const levels = contrasts.map((contrast) => inner(contrast, beta))
    const origin = family.isRelative ? levels[0] : 0
    const lift = family.isRelative ? inner(slopesOf(beta)[0], design.centres) : 0
    const rank = variances.filter((variance) => variance > 0).length
    return {
      ...fit,
      eta: lift ? fit.eta.map((each) => each + lift) : fit.eta,
      intercepts: levels.map((level) => level - origin),
      slopes: slopesOf(beta),
      standardErrors: {
        intercepts: contrasts.map((contrast) => Math.sqrt(factor.energy(contrast))),
        slopes: slopesOf(variances.map(Math.sqrt)),
      },
      rank,
      degreesOfFreedom: rank - inner(ridges, variances),
    }
  })
}
