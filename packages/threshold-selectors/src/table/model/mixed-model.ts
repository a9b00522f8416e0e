import type { Shape } from '@vs/core'
import { clamp, range, sum } from '@vs/core/numeric'
import {
  axpy,
  dot,
  inverseDiagonal,
  paddedLength,
  solveBackward,
  solveForward,
  triangleLength,
} from '@vs/kernels'
import { PANEL, type RidgeDesign } from './ridge-design'
import type { Target } from './targets'

const MOST_ROUNDS = 25
/** The variances have settled when no group's degrees of freedom move by more than this. */
const SETTLED = 0.15
const NEGLIGIBLE_GAIN = 0.1
/** Bounds on a prior variance, in units of a Gaussian response's variance or of η. */
const WIDEST = 30
const NARROWEST = 1e-14
const FIRST_GUESS = 0.3
/** Each step costs a pass over all the classes, so many classes take their steps a few at a time. */
const MOST_BATCHES = 5

/** Columns whose coefficients share a prior variance with all others of that name. */
export interface Block {
  readonly name: string
  readonly columns: readonly Float64Array[]
}

export interface MixedFit {
  /** For each of a row's η: the intercept, and then a coefficient for each column. */
  readonly coefficients: readonly Float64Array[]
  readonly eta: Float64Array
  readonly shape: Shape
  readonly variances: ReadonlyMap<string, number>
  /** For each η, the packed Cholesky factor of the coefficients' posterior precision. */
  readonly factors: readonly Float64Array[]
}

/** The room that a design and one fit on it take. */
export function mixedCapacity(rows: number, columns: number, equations: number): number {
  const size = paddedLength(columns + 1)
  return (
    (size + 2) * paddedLength(rows) +
    size * Math.min(PANEL, rows + 1) +
    (equations + 3) * size * (size + 6)
  )
}

/**
 * A generalised linear model whose blocks of coefficients are random effects. Their variances
 * maximise the marginal likelihood, by MacKay's updates, as a smoother's penalties do under REML.
 * @param rounds The variances are updated one time fewer than this, from those that are `known`.
 */
export function fitMixedModel(
  design: RidgeDesign,
  blocks: readonly Block[],
  target: Target,
  known?: Pick<MixedFit, 'variances' | 'shape'>,
  rounds = MOST_ROUNDS,
): MixedFit {
  const { space } = design
  const { rows, columns: size } = design.x
  const { family, observations, offset } = target
  const start = family.start(observations)
  let { shape } = known ?? start
  const unit = family.isQuadratic ? start.shape[0] : 1
  const names = [...new Set(blocks.map(({ name }) => name))]
  const groupOf = [
    names.length,
    ...blocks.flatMap(({ name, columns }) => columns.map(() => names.indexOf(name))),
  ]
  const variances = names.map(
    (name, g) =>
      known?.variances.get(name) ??
      (FIRST_GUESS * unit) / groupOf.filter((each) => each === g).length,
  )
  // The intercept is barely penalised, so that a Family that has none has a solution too.
  variances.push(family.isRelative ? WIDEST : Infinity)

  const eta = new Float64Array(rows * start.intercepts.length)
  const [score, curvature] = [eta.slice(), eta.slice()]
  const part = (all: Float64Array, k: number) => all.subarray(k * rows, (k + 1) * rows)
  const [priors, posteriors] = [space.vector(size), space.vector(size)]
  const steps = start.intercepts.map(() => space.vector(size))
  const batches = range(Math.min(MOST_BATCHES, steps.length)).map((batch) =>
    range(steps.length).filter((k) => k % MOST_BATCHES === batch),
  )
  const factors = start.intercepts.map(() => space.vector(triangleLength(size)))
  const coefficients = start.intercepts.map((intercept, k) => {
    const beta = space.vector(size).fill(intercept - (offset ? sum(offset) / rows : 0), 0, 1)
    design.combine(beta, offset, part(eta, k))
    return beta
  })
  const expand = () => family.expand(observations, eta, shape, { score, curvature })
  function penaltyOf(batch: readonly number[]): number {
    let penalty = 0
    for (const k of batch)
      for (let j = 0; j < size; j++) penalty += coefficients[k][j] ** 2 / priors[j]
    return penalty / 2
  }

  /** Newton's direction for one equation. Returns the gain that it promises. */
  function aim(k: number): number {
    design.factorise(
      part(curvature, k),
      family.isQuadratic ? observations : undefined,
      priors,
      factors[k],
    )
    design.gradient(part(score, k), coefficients[k], priors, steps[k])
    solveForward(space, factors[k], size, steps[k])
    const gain = dot(space, steps[k], steps[k]) / 2
    solveBackward(space, factors[k], size, steps[k])
    return gain
  }

  /** A damped step on each batch of equations in turn. Returns the gain that they promised. */
  function improve(): number {
    let [gain, logLikelihood] = [0, expand()]
    for (const batch of batches) {
      const before = logLikelihood - penaltyOf(batch)
      gain += sum(batch.map(aim))
      for (let length = 1, move = 1; length > 1e-6; length /= 2, move = -length) {
        for (const k of batch) {
          axpy(space, move, steps[k], coefficients[k])
          design.combine(coefficients[k], offset, part(eta, k))
        }
        if (family.isQuadratic) break
        logLikelihood = expand()
        if (logLikelihood - penaltyOf(batch) >= before - 1e-6) break
      }
    }
    return gain
  }

  for (let round = 1, before = variances.map(() => Infinity); ; round++) {
    for (let j = 0; j < size; j++) priors[j] = variances[groupOf[j]]
    const isConverged = improve() < NEGLIGIBLE_GAIN || family.isQuadratic
    const [degrees, squares] = [variances.map(() => 0), variances.map(() => 0)]
    for (const [k, beta] of round < rounds ? coefficients.entries() : []) {
      inverseDiagonal(space, factors[k], posteriors)
      for (let j = 0; j < size; j++) {
        degrees[groupOf[j]] += 1 - posteriors[j] / priors[j]
        squares[groupOf[j]] += beta[j] ** 2
      }
    }
    const isSettled =
      round >= rounds || degrees.every((each, g) => Math.abs(each - before[g]) < SETTLED)
    if ((isSettled && isConverged) || round === MOST_ROUNDS) {
      const named = new Map(names.map((name, g) => [name, variances[g]]))
      return {
        coefficients: coefficients.map((each) => each.slice()),
        eta,
        shape,
        variances: named,
        factors: factors.map((each) => each.slice()),
      }
    }
    before = degrees
    shape = nextShape(target, eta, shape, sum(degrees), unit)
    for (const g of round < rounds ? names.keys() : []) {
      const estimate = squares[g] / Math.max(degrees[g], 1e-9)
      variances[g] = clamp(estimate, NARROWEST * unit, WIDEST * unit)
    }
  }
}

/** A Gaussian's variance allows for the degrees of freedom that the fit has used. */
function nextShape(
  { family, observations }: Target,
  eta: Float64Array,
  shape: Shape,
  used: number,
  unit: number,
): Shape {
  const fitted = family.fitShape?.(observations, eta, shape) ?? shape
  if (!family.isQuadratic) return fitted
  const rows = observations.weights ? sum(observations.weights) : eta.length
  return [Math.max((fitted[0] * rows) / Math.max(rows - used, 0.5), 1e-20 * unit)]
}
