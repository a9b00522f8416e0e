import { boundNorm } from '@vs/design'
import {
  addGramOfSlabs,
  axpy,
  Matrix,
  multiply,
  paddedLength,
  sliceOf,
  subtractProduct,
  type Workspace,
} from '@vs/kernels'
import type { Loss } from './loss'
import type { WorkingSet } from './working-set'

/** The Gram matrix grows by so many columns at a time, so that little of it is computed twice. */
const PANEL = 32
/** A streamed design passes through the cache in slabs of so many rows; a power of two would crowd its sets. */
const SLAB_ROWS = 504

/** Works from Z′Z and Z′Y, so that a move costs the size of the set, whatever the rows. */
export class GramLoss implements Loss {
  readonly gram: Matrix
  /** Z′Y */
  readonly targets: Matrix
  private size = 0
  /** The slots whose targets are known. */
  private targeted = 0

  static capacity(slots: number, responses: number): number {
    return paddedLength(slots) * (slots + responses)
  }

  /** What `stream` borrows besides. */
  static streamCapacity(rows: number, slots: number, responses: number): number {
    const width = slots + responses + 1
    return width * (paddedLength(Math.min(rows, SLAB_ROWS)) + paddedLength(width))
  }

  constructor(
    private readonly space: Workspace,
    private readonly set: WorkingSet,
    slots: number,
  ) {
    this.targets = space.matrix(slots, set.responses.columns)
    this.gram = space.matrix(slots, slots)
  }

  clear(): void {
    this.size = this.targeted = 0
  }

  /** Hears that the responses have changed. */
  retarget(): void {
    this.targeted = 0
  }

  refresh(): void {
    const { set } = this
    while (this.size < set.size) this.extend(Math.min(set.size, this.size + PANEL))
    if (this.targeted < set.size) this.updateTargets()
    this.respond(set.coefficients, set.score)
    set.blend(set.score, 1, 1, this.targets)
  }

  respond(direction: Matrix, out: Matrix): void {
    const { space, gram, size } = this
    for (let m = 0; m < out.columns; m++) {
      subtractProduct(space, gram, size, direction.column(m), out.column(m).fill(0, 0, size), size)
    }
  }

  value(): number {
    const { set } = this
    const explained =
      set.inner(set.coefficients, this.targets) + set.inner(set.coefficients, set.score)
    return Math.max(0, (set.totalSquares - explained) / 2)
  }

  move(slot: number, response: number, change: number): void {
    axpy(this.space, -change, this.gram.column(slot), this.set.score.column(response), this.size)
  }

  inspect(): void {}

  settle(): void {}

  /**
   * Fills an empty set, on a new loss, with every variable, and sums the products slab by slab, so that Z is never
   * stored. Numeric columns must come centred, or their means would cancel their variances.
   */
  stream(): void {
    const { space, set, gram, targets } = this
    const { columns, factors, intercept } = set.design
    const means = set.columnMeans
    const width = columns + targets.columns + 1
    space.scoped(() => {
      const products = space.matrix(width, width)
      addGramOfSlabs(space, this.slabs(width), products)
      const top = (j: number) => sliceOf(products.column(j), 0, columns)
      for (let j = 0; j < columns; j++) gram.column(j).set(top(j))
      for (let m = 0; m < targets.columns; m++) targets.column(m).set(top(columns + m))
      if (intercept) means.set(top(width - 1))
    })
    for (let j = 0; j < columns; j++) axpy(space, -means[j], means, gram.column(j))
    const entry = (i: number, j: number) => gram.column(i)[j]
    const centring = (i: number, j: number) => means[i] * means[j]
    for (let block = 0; block < factors.length; block++) {
      set.reserve(block)
      set.norms[block] = boundNorm(set.starts[block], set.starts[block + 1], entry, centring)
    }
    this.size = this.targeted = columns
  }

  private *slabs(width: number): Generator<Matrix> {
    const { rows } = this.set.design
    let slab = this.space.matrix(Math.min(rows, SLAB_ROWS), width)
    for (let first = 0; first < rows; first += slab.rows) {
      if (rows - first < slab.rows) slab = new Matrix(slab.values.fill(0), rows - first, width)
      this.loadSlab(slab, first)
      yield slab
    }
  }

  /** The columns times √w, then Y, then √w itself, whose products are the means. */
  private loadSlab(slab: Matrix, first: number): void {
    const { design, responses, rootWeights } = this.set
    const roots = sliceOf(rootWeights, first, first + slab.rows)
    for (let j = 0; j < design.columns; j++) {
      const column = slab.column(j)
      design.read(this.space, j, column, first)
      multiply(this.space, column, roots, column)
    }
    for (let m = 0; m < responses.columns; m++) {
      slab.column(design.columns + m).set(sliceOf(responses.column(m), first, first + slab.rows))
    }
    slab.column(slab.columns - 1).set(roots)
  }

  private extend(end: number): void {
    const { set, gram, size } = this
    const { values, stride } = gram
    set.columns.gram(size, end, gram)
    for (let i = 0; i < size; i++) {
      for (let j = size; j < end; j++) values[i * stride + j] = values[j * stride + i]
    }
    this.size = end
  }

  private updateTargets(): void {
    const { set, targets, targeted } = this
    if (targeted === 0) set.columns.correlate(set.size, set.responses, targets)
    for (let slot = targeted; targeted > 0 && slot < set.size; slot++) {
      for (let m = 0; m < targets.columns; m++)
        targets.column(m)[slot] = set.columns.dot(slot, set.responses.column(m), 0)
    }
    this.targeted = set.size
  }
}
