import {
  type Allocate,
  crossProduct,
  dot,
  type Matrix,
  paddedLength,
  type Workspace,
} from '@vs/kernels'
import { Cholesky } from '../solver/cholesky'
import { widthOf } from '../solver/design'
import { GramLoss } from '../solver/gram-loss'
import { SupportFactor } from '../solver/support-factor'
import { WorkingSet } from '../solver/working-set'
import { centreEffects, fitOf } from './fit'
import { EXACT } from './predictor'
import { designOf, type Problem } from './problem'
import type { Refitter } from './refitter'

/** A ridge this small picks, from the many codings of a set of levels, the one that sums to zero. */
const TIE_BREAK = 1e-9
/** The noise of several responses may be correlated if there are so many rows for each. */
const ROWS_PER_RESPONSE = 5

/** Least squares on subsets of some variables, from one Gram matrix and one updated factor. */
export class LeastSquaresRefitter implements Refitter {
  readonly isCheap = true
  /** The free entries in the noise's covariance. */
  readonly noiseDimension: number
  readonly uncorrelated?: Refitter['uncorrelated']
  private readonly space: Workspace
  private readonly set: WorkingSet
  private readonly loss: GramLoss
  private readonly factor: SupportFactor
  private readonly noise: Cholesky
  /** Y′Y */
  private readonly totals: Matrix
  private readonly isCorrelated: boolean
  /** By variable: 1 while it is in the support being solved. */
  private readonly wanted: Uint8Array

  constructor(
    private readonly problem: Problem,
    room: number,
    private readonly rows: number,
    allocate: Allocate,
  ) {
    const { data, responses } = problem
    const design = designOf(problem)
    const [q, slots] = [responses.length, Math.min(room, design.columns)]
    const space = allocate(
      WorkingSet.capacity(design, q, slots) +
        GramLoss.capacity(slots, q) +
        SupportFactor.capacity(slots) +
        Cholesky.capacity(q) +
        paddedLength(q) * q,
    )
    this.space = space
    this.wanted = new Uint8Array(problem.factors.length)
    this.isCorrelated = Math.min(data.rowCount, rows) >= ROWS_PER_RESPONSE * q
    this.noiseDimension = this.isCorrelated ? (q * (q + 1)) / 2 : q
    if (this.noiseDimension > q) this.uncorrelated = (support) => this.logLikelihood(support, false)
    this.set = new WorkingSet(space, design, q, slots)
    this.loss = new GramLoss(space, this.set, slots)
    this.factor = new SupportFactor(space, this.set, this.loss.gram)
    this.noise = new Cholesky(space, q)
    this.totals = space.matrix(q, q)
    this.set.reset(responses, data.weights)
    crossProduct(space, this.set.responses, this.set.responses, this.totals)
  }

  /** The Gaussian log-likelihood of the fit on a support, in the user's units. */
  logLikelihood(support: readonly number[], isCorrelated = this.isCorrelated): number {
    this.solve(support)
    const { noise, totals } = this
    let logDeterminant = 0
    noise.size = 0
    for (const [m, scale] of this.problem.responseScales.entries()) {
      for (let k = 0; k < m; k++) noise.next[k] = isCorrelated ? this.covariance(k, m) : 0
      noise.next[m] = Math.max(0, this.covariance(m, m)) + EXACT * totals.column(m)[m]
      noise.append()
      logDeterminant += Math.log(noise.pivot(m)) + 2 * Math.log(scale)
    }
    return (-this.rows / 2) * (logDeterminant + totals.columns * (1 + Math.log(2 * Math.PI)))
  }

  fit(support: readonly number[]) {
    this.solve(support)
    return { fit: centreEffects(this.problem, fitOf(this.problem, this.set)) }
  }

  private solve(support: readonly number[]): void {
    const { set, factor, loss, wanted } = this
    const known = set.size
    for (const variable of support) {
      wanted[variable] = 1
      if (!set.holds[variable]) set.add(variable)
    }
    if (set.size > known) loss.refresh()
    for (let block = set.blocks - 1; block >= 0; block--) {
      if (factor.holds[block] && !wanted[set.variables[block]]) factor.remove(block)
    }
    set.blend(set.coefficients, 0, 1, loss.targets)
    for (let block = 0; block < set.blocks; block++) {
      const variable = set.variables[block]
      const isSingular = widthOf(this.problem, variable) > this.problem.freedoms[variable]
      if (!wanted[variable]) set.zero(block)
      else if (!factor.holds[block])
        factor.add(block, isSingular ? TIE_BREAK * set.norms[block] ** 2 : 0)
    }
    for (const variable of support) wanted[variable] = 0
    factor.solve(set.coefficients)
    set.updateLengths()
    loss.refresh()
  }

  /** Of two responses' residuals. The last term makes it blind to small errors in the solution. */
  private covariance(k: number, m: number): number {
    const { space, set } = this
    const { coefficients, score, size } = set
    const explained =
      dot(space, coefficients.column(m), this.loss.targets.column(k), size) +
      dot(space, coefficients.column(k), score.column(m), size)
    return this.totals.column(m)[k] - explained
  }
}
