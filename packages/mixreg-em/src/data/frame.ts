import { InputError } from '@vs/core'
import {
  Columns,
  MAX_CAPACITY,
  type Matrix,
  type NormaliseBuffers,
  type Vector,
  Workspace,
} from '@vs/kernels'
import { lassoSolverCapacity } from '@vs/lasso-path'
import { ONES, type Study, termValue } from './study'

/** The most columns that one model may use, over all its responses. */
export const MOST_MODEL_COLUMNS = 2000
const MOST_RESPONSES = 200
/** How many residual vectors one pass over the predictors serves. */
export const SCAN_WIDTH = 16
/** Room for the short-lived vectors of a scan or a start. */
const SPARE_VECTORS = 8

function capacityFor(study: Study): { capacity: number; mostProducts: number } {
  const [rows, terms, responses] = [
    study.weights.length,
    study.terms.length,
    study.responses.length,
  ]
  const width = 2 + terms + 2 * responses
  const mostProducts = (Math.min(terms, MOST_MODEL_COLUMNS) + responses + 2) ** 2
  const vectors = width + 2 * study.mostGroups + 5 + SCAN_WIDTH + SPARE_VECTORS
  const capacity =
    vectors * (rows + 2) +
    (terms + 2) * (SCAN_WIDTH + 2) +
    Columns.capacity(width, mostProducts) +
    lassoSolverCapacity(rows, terms)
  if (responses > MOST_RESPONSES) {
    throw new InputError(
      `There are ${responses} responses, and a mixture takes at most ${MOST_RESPONSES}.`,
    )
  }
  if (study.forced.length + study.membership.length > MOST_MODEL_COLUMNS / 2) {
    throw new InputError(
      `At most ${MOST_MODEL_COLUMNS / 2} predictors can be forced into a mixture.`,
    )
  }
  if (capacity > MAX_CAPACITY) {
    throw new InputError(
      `${rows} rows by ${terms + responses} columns are more than a mixture fit can hold (4 GiB). Use fewer rows or predictors.`,
    )
  }
  return { capacity, mostProducts }
}

/** A Study laid out for the kernels. Its matrix holds ones, terms, responses and their residuals. */
export class Frame {
  readonly space: Workspace
  readonly matrix: Matrix
  /** The matrix's last column, for any short-lived use. */
  readonly spareColumn: number
  /** X */
  readonly predictors: Matrix
  readonly columns: Columns
  /** τ, times each row's weight. */
  readonly memberships: Matrix
  /** π(x), times each row's weight, when membership depends on columns. */
  readonly priors: Matrix
  readonly buffers: NormaliseBuffers
  /** Squared Mahalanobis distances. */
  readonly distances: Vector
  /** Weights that only one M-step uses. */
  readonly scaledWeights: Vector
  /** The parameters whose E-step is in `memberships`, and its result. */
  expected?: { readonly components: object; readonly logLikelihood: number }

  constructor(readonly study: Study) {
    const { weights, terms, responses, mostGroups } = study
    const rows = weights.length
    const { capacity, mostProducts } = capacityFor(study)
    const space = new Workspace(capacity)
    this.space = space
    this.matrix = space.matrix(rows, 2 + terms.length + 2 * responses.length)
    this.spareColumn = this.matrix.columns - 1
    this.matrix.column(ONES).fill(1)
    for (const [index, term] of [...terms, ...responses].entries()) {
      const column = this.matrix.column(1 + index)
      const { centre, scale } = term
      for (let row = 0; row < rows; row++) column[row] = (termValue(term, row) - centre) / scale
    }
    this.predictors = this.matrix.slice(1, 1 + terms.length)
    this.columns = new Columns(space, this.matrix, mostProducts)
    this.memberships = space.matrix(rows, mostGroups)
    this.priors = space.matrix(rows, mostGroups)
    this.buffers = {
      offsets: space.vector(mostGroups),
      weights: space.copy(weights),
      totals: space.vector(rows),
      spare: space.vector(rows),
    }
    this.distances = space.vector(rows)
    this.scaledWeights = space.vector(rows)
  }

  responseColumn(response: number): number {
    return 1 + this.study.terms.length + response
  }

  residualColumn(response: number): number {
    return this.responseColumn(response) + this.study.responses.length
  }

  residuals(response: number): Vector {
    return this.matrix.column(this.residualColumn(response))
  }
}

const frames = new WeakMap<Study, Frame>()

/** The Frame of a Study, built once on each thread. */
export function frameOf(study: Study): Frame {
  const frame = frames.get(study) ?? new Frame(study)
  frames.set(study, frame)
  return frame
}
