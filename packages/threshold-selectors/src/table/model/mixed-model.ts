import type { Family, Observations, Shape } from '@vs/core'
import { sum } from '@vs/core/numeric'
import {
  axpy,
  dot,
  type Matrix,
  multiply,
  paddedLength,
  solveBackward,
  solveForward,
  subtractProduct,
  symmetricProduct,
  triangleLength,
  type Vector,
  type Workspace,
} from '@vs/kernels'

const MOST_ROUNDS = 25
/** The variances have settled when no group's degrees of freedom move by more than this. */
const SETTLED = 0.1
/** Bounds on a prior variance, in units of a Gaussian response's variance or of η. */
const WIDEST = 30
const NARROWEST = 1e-14
const FIRST_GUESS = 0.3

/** A response and its law. Rows that are held out have no weight. */
export interface Target {
  readonly family: Family
  readonly observations: Observations
  readonly offset?: Float64Array
}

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
  readonly factors: readonly Vector[]
}

/**
 * A generalised linear model whose blocks of coefficients are random effects. Their variances
 * maximise the marginal likelihood, by MacKay's updates, as a smoother's penalties do under REML.
 */
export class MixedModel {
  private readonly x: Matrix
  private readonly weighted: Matrix
  private readonly gram: Matrix
  private readonly names: string[]
  /** The weights that `gram` was made with, while it can serve again. */
  private gramOf: unknown

  static capacity(rows: number, columns: number, equations: number): number {
    const size = paddedLength(columns + 1)
    return (2 * size + 4 * equations + 4) * paddedLength(rows) + (equations + 1) * size * (size + 4)
  }

  constructor(
    readonly space: Workspace,
    rows: number,
    blocks: readonly Block[],
  ) {
    const columns = blocks.flatMap((block) => block.columns)
    this.names = ['', ...blocks.flatMap(({ name, columns }) => columns.map(() => name))]
    this.x = space.matrix(rows, columns.length + 1)
    this.weighted = space.matrix(rows, columns.length + 1)
    this.gram = space.matrix(columns.length + 1, columns.length + 1)
    this.x.column(0).fill(1)
    for (const [j, values] of columns.entries()) this.x.column(j + 1).set(values)
  }

  /** The result's factors last until the end of the Workspace's current scope. */
  fit(
    target: Target,
    known: ReadonlyMap<string, number> = new Map(),
    rounds = MOST_ROUNDS,
  ): MixedFit {
    const { space, x, names } = this
    const { family, observations, offset } = target
    const start = family.start(observations)
    let { shape } = start
    const unit = family.isQuadratic ? shape[0] : 1
    const counts = new Map<string, number>()
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1)
    const variances = new Map(
      [...counts].map(([name, count]) => [name, known.get(name) ?? (FIRST_GUESS * unit) / count]),
    )
    // Barely penalised, so that a Family without an intercept has a solution too.
    variances.set('', family.isRelative ? WIDEST : Infinity)

    const eta = new Float64Array(x.rows * start.intercepts.length)
    const derivatives = { score: eta.slice(), curvature: eta.slice() }
    const shift = offset ? sum(offset) / x.rows : 0
    const coefficients = start.intercepts.map((intercept) =>
      space.copy(names.map((_, j) => (j ? 0 : intercept - shift))),
    )
    const factors = coefficients.map(() => space.vector(triangleLength(x.columns)))
    const [step, row] = [space.vector(x.columns), space.vector(x.rows)]
    const objective = (k: number) => {
      if (offset) row.set(offset)
      else row.fill(0)
      for (let i = 0; offset && i < x.rows; i++) row[i] = -row[i]
      subtractProduct(space, x, x.columns, coefficients[k], row)
      for (let i = 0; i < x.rows; i++) eta[k * x.rows + i] = -row[i]
      const penalty = coefficients[k].reduce((all, b, j) => all + (b * b) / priors[j], 0)
      return family.expand(observations, eta, shape, derivatives) - penalty / 2
    }

    let priors: number[] = []
    let before = new Map<string, number>()
    for (const k of coefficients.keys()) objective(k)
    for (let round = 1; ; round++) {
      priors = names.map((name) => variances.get(name) ?? 0)
      const [degrees, squares] = [new Map<string, number>(), new Map<string, number>()]
      let gain = 0
      for (const [k, beta] of coefficients.entries()) {
        const value = objective(k)
        const part = (all: Float64Array) => all.subarray(k * x.rows, (k + 1) * x.rows)
        this.factorise(
          part(derivatives.curvature),
          family.isQuadratic ? observations.weights : {},
          priors,
          factors[k],
        )
        row.set(part(derivatives.score))
        for (let j = 0; j < x.columns; j++)
          step[j] = dot(space, x.column(j), row) - beta[j] / priors[j]
        solveForward(space, factors[k], x.columns, step)
        gain += dot(space, step, step) / 2
        solveBackward(space, factors[k], x.columns, step)
        axpy(space, 1, step, beta)
        for (let length = 0.5; !(objective(k) >= value - 1e-6) && length > 1e-6; length /= 2)
          axpy(space, -length, step, beta)
        for (const [j, name] of names.entries()) {
          step.fill(0)[j] = 1
          solveForward(space, factors[k], x.columns, step)
          degrees.set(name, (degrees.get(name) ?? 0) + 1 - dot(space, step, step) / priors[j])
          squares.set(name, (squares.get(name) ?? 0) + beta[j] ** 2)
        }
      }
      const isSettled = [...degrees].every(
        ([name, each]) => Math.abs(each - (before.get(name) ?? Infinity)) < SETTLED,
      )
      const isConverged = family.isQuadratic || gain < 0.1
      if (((isSettled || round >= rounds) && isConverged) || round === MOST_ROUNDS)
        return {
          coefficients: coefficients.map((each) => each.slice()),
          eta,
          shape,
          variances,
          factors,
        }
      before = degrees
      shape = nextShape(target, eta, shape, sum([...degrees.values()]), unit)
      for (const [name, each] of round < rounds ? degrees : []) {
        const estimate = (squares.get(name) ?? 0) / Math.max(each, 1e-9)
        if (name) variances.set(name, Math.max(NARROWEST * unit, Math.min(WIDEST * unit, estimate)))
      }
    }
  }

  /** The factor of X′WX + Λ. A quadratic Family's W changes only by a multiple, so its product is kept. */
  private factorise(
    curvature: Float64Array,
    key: unknown,
    variances: readonly number[],
    out: Vector,
  ): void {
    const { space, x, weighted, gram } = this
    const total = sum(curvature)
    if (this.gramOf !== key || gram.values[0] === 0) {
      const weights = weighted.column(0)
      weights.set(curvature)
      for (let j = 1; j < x.columns; j++) multiply(space, x.column(j), weights, weighted.column(j))
      symmetricProduct(space, x, weighted, gram)
      this.gramOf = key
    }
    const multiple = total / gram.values[0] || 0
    for (let j = 0; j < x.columns; j++) {
      const column = out.subarray(triangleLength(j), triangleLength(j + 1)) as Vector
      for (let i = 0; i <= j; i++) column[i] = multiple * gram.values[j * gram.stride + i]
      solveForward(space, out, j, column)
      const left = Math.max(column[j] - dot(space, column, column, j), 1e-13 * column[j])
      column[j] = Math.sqrt(left + 1 / variances[j])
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
