import { type Cholesky, inner, range, sum } from '@vs/core/numeric'
import type { Frame } from '../data/frame'
import { columnsOf, termsOf } from '../data/variables'
import type { WorkingResidual } from '../em/component'
import { addRidge, equationOf, gramOf, leastPivotOf, NormalEquations } from '../em/normal-equations'
import { choleskyOf, squareOf } from '../em/square'
import { weightedProducts } from '../em/subjects'
import { addScaled, carriedOver, zeros } from '../numbers'

/** A column is new if this share of it is left after the equation's own. */
const NOVEL = 1e-9

/** Parameters that might join an equation, and their score statistic. */
export interface Entry {
  readonly statistic: number
  /** Each one's products with the present parameters, times L⁻¹. */
  readonly coordinates: readonly (readonly number[])[]
  readonly factor: Cholesky
  /** Their scores, whitened. */
  readonly scores: readonly number[]
}

/** A linear function of the coefficients: its value, and a vector whose inner products are covariances. */
interface Estimate {
  readonly value: number
  readonly vector: number[]
}

/** Score and Wald statistics for edits of one equation in all the groups, with the memberships held. */
export class Tests {
  private readonly system: NormalEquations
  private readonly coefficients: number[][]
  /** L⁻¹ times the gradient of the present coefficients, which an EM that is still under way leaves. */
  private readonly gradient: number[]
  private readonly estimates = new Map<number, Estimate[][]>()

  constructor(
    private readonly frame: Frame,
    variables: readonly number[],
    shared: readonly number[],
    readonly residuals: readonly WorkingResidual[],
    intercept?: boolean,
  ) {
    const equation = equationOf(frame.study, variables, shared, intercept)
    const terms = frame.terms(equation.columns)
    const grams = residuals.map(({ curvature, absorbed }) =>
      gramOf(frame, curvature, terms, absorbed),
    )
    addRidge(equation, grams, residuals[0].regression.ridge ?? 0)
    this.system = new NormalEquations(
      equation,
      grams,
      residuals.map(({ precision }) => precision),
    )
    this.coefficients = residuals.map(({ regression }) => carriedOver(equation.columns, regression))
    this.gradient = zeros(this.system.factor.size)
    for (const [k, { score }] of residuals.entries()) {
      // The ridge holds its coefficients where their gradient is not zero.
      this.system.addTo(
        this.gradient,
        k,
        terms.map((term, j) => (j < equation.firstRidged ? frame.total(score, term) : 0)),
      )
    }
    this.system.factor.forward(this.gradient)
  }

  /** The gain in ℓ for a statistic, which is negative for a loss. A variance that is fitted moves with it. */
  gainOf(statistic: number): number {
    const rows = this.frame.study.size
    return this.residuals[0].hasVariance
      ? (-rows / 2) * Math.log(Math.max(1 - statistic / rows, 1e-6))
      : statistic / 2
  }

  /** Some variables' entry with coefficients of each group's own, and, if asked, with shared ones. */
  enter(variables: readonly number[], withShared: boolean): { own: Entry; shared?: Entry } {
    const { frame, system, residuals } = this
    const columns = columnsOf(frame.study, variables, false)
    const [added, width] = [frame.terms(columns), system.equation.columns.length]
    const all = [...frame.terms(system.equation.columns), ...added]
    const ownWidth = system.equation.isShared.filter((isShared) => !isShared).length
    const [coordinates, scores, grams]: number[][][] = [[], [], []]
    for (const [k, { curvature, score, precision, absorbed }] of residuals.entries()) {
      const products = weightedProducts(frame, curvature, added, all, absorbed)
      for (let j = 0; j < added.length; j++) {
        const row = zeros(system.factor.size)
        system.addTo(row, k, products, j * all.length)
        coordinates.push(system.factor.forward(row, k * ownWidth))
        grams.push(added.map((_, i) => precision * products[j * all.length + width + i]))
      }
      scores.push(
        added.map(
          (term, j) =>
            precision * frame.total(score, term) -
            inner(coordinates[k * added.length + j], this.gradient),
        ),
      )
    }
    const count = added.length
    const least = (i: number) =>
      leastPivotOf(frame.study, columns[i % count]) * residuals[Math.floor(i / count)].precision
    const own = entryOf(
      coordinates,
      ([] as number[]).concat(...scores),
      (i, j) => (Math.floor(i / count) === Math.floor(j / count) ? grams[i][j % count] : 0),
      least,
    )
    if (!withShared) return { own }
    const total = (lists: number[][], step: number, first: number) => {
      const result = zeros(lists[0].length)
      for (let i = first; i < lists.length; i += step) addScaled(1, lists[i], result)
      return result
    }
    const gram = range(count).map((j) => total(grams, count, j))
    return {
      own,
      shared: entryOf(
        range(count).map((j) => total(coordinates, count, j)),
        total(scores, 1, 0),
        (i, j) => gram[i][j],
        least,
      ),
    }
  }

  /** The Wald statistic of a variable's coefficients, after an Entry if one is given. */
  leave(variable: number, entry?: Entry): number {
    const estimates = ([] as Estimate[]).concat(...this.estimatesOf(variable))
    return waldOf(entry ? estimates.map((each) => afterEntry(each, entry)) : estimates)
  }

  /** The Wald statistic of the differences between the groups' coefficients. */
  differ(variable: number): number {
    const [first, ...others] = this.estimatesOf(variable)
    const contrast = ({ value, vector }: Estimate, j: number) => ({
      value: value - first[j].value,
      vector: vector.map((each, i) => each - first[j].vector[i]),
    })
    return waldOf(others.flatMap((own) => own.map(contrast)))
  }

  /** By group, or just once if it is shared. */
  private estimatesOf(variable: number): Estimate[][] {
    const { equation, parameters, factor } = this.system
    let estimates = this.estimates.get(variable)
    if (!estimates) {
      const places = termsOf(this.frame.study, variable).map((column) =>
        equation.columns.indexOf(column),
      )
      estimates = range(equation.isShared[places[0]] ? 1 : parameters.length).map((k) =>
        places.map((j) => ({
          value: this.coefficients[k][j],
          vector: factor.inverseColumn(parameters[k][j]),
        })),
      )
      this.estimates.set(variable, estimates)
    }
    return estimates
  }
}

function entryOf(
  coordinates: number[][],
  scores: number[],
  gram: (i: number, j: number) => number,
  least: (i: number) => number,
): Entry {
  const all = range(scores.length)
  const information = squareOf(
    all.length,
    (i, j) => gram(i, j) - inner(coordinates[i], coordinates[j]),
  )
  const factor = choleskyOf(
    information,
    all,
    all.map((i) => Math.max(NOVEL * gram(i, i), least(i))),
  )
  factor.forward(scores)
  return { statistic: sum(scores.map((each) => each * each)), coordinates, factor, scores }
}

function afterEntry({ value, vector }: Estimate, { coordinates, factor, scores }: Entry): Estimate {
  const extension = factor.forward(coordinates.map((each) => inner(each, vector)))
  return { value: value - inner(extension, scores), vector: [...vector, ...extension] }
}

function waldOf(estimates: readonly Estimate[]): number {
  const covariance = squareOf(estimates.length, (i, j) =>
    inner(estimates[i].vector, estimates[j].vector),
  )
  return choleskyOf(covariance).energy(estimates.map(({ value }) => value))
}
