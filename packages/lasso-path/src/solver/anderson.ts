import { Cholesky, inner } from '@vs/core/numeric'
import { axpy, dot, type Matrix, paddedLength, type Vector, type Workspace } from '@vs/kernels'

/** How many past steps it learns from. */
const MEMORY = 8
/** A step is skipped if later ones leave less than this share of it. */
const DEPENDENT = 1e-10

/**
 * Anderson's acceleration of a fixed-point iteration x ← g(x). From how the residual g(x) − x has
 * changed in the last few steps, it predicts the x at which that residual vanishes.
 */
export class Anderson {
  /** Differences of successive residuals, and of successive images, in a ring. */
  private readonly residualSteps: Matrix
  private readonly imageSteps: Matrix
  private readonly products = Array.from({ length: MEMORY }, () => new Float64Array(MEMORY))
  private readonly lastResidual: Vector
  private readonly lastImage: Vector
  private steps = 0
  private hasLast = false

  static capacity(length: number): number {
    return 2 * (MEMORY + 1) * paddedLength(length)
  }

  constructor(
    private readonly space: Workspace,
    length: number,
  ) {
    this.residualSteps = space.matrix(length, MEMORY)
    this.imageSteps = space.matrix(length, MEMORY)
    this.lastResidual = space.vector(length)
    this.lastImage = space.vector(length)
  }

  /** For a new g. */
  forget(): void {
    this.steps = 0
    this.hasLast = false
  }

  /** For a g that has shifted, but has much the same derivative. */
  shift(): void {
    this.hasLast = false
  }

  /** Given x and its image g(x), overwrites x with the next point to try. */
  advance(x: Vector, image: Vector): void {
    const { space, lastResidual, lastImage, residualSteps, imageSteps } = this
    const newest = this.steps % MEMORY
    if (this.hasLast) {
      residualSteps.column(newest).set(lastResidual)
      imageSteps.column(newest).set(lastImage)
    }
    lastImage.set(image)
    lastResidual.set(image)
    axpy(space, -1, x, lastResidual)
    if (this.hasLast) this.record(newest)
    this.hasLast = true
    x.set(image)
    const ring = Array.from(
      { length: Math.min(this.steps, MEMORY) },
      (_, age) => (this.steps - 1 - age) % MEMORY,
    )
    const shares = this.leastSquares(ring)
    for (const [i, k] of ring.entries()) axpy(space, -shares[i], imageSteps.column(k), x)
  }

  private record(newest: number): void {
    const { space, residualSteps, products } = this
    axpy(space, -1, this.lastResidual, residualSteps.column(newest))
    axpy(space, -1, this.lastImage, this.imageSteps.column(newest))
    this.steps++
    for (let k = 0; k < Math.min(this.steps, MEMORY); k++) {
      products[k][newest] = dot(space, residualSteps.column(k), residualSteps.column(newest))
      products[newest][k] = products[k][newest]
    }
  }

  /** The mix of the listed steps that comes nearest to the last residual. */
  private leastSquares(ring: readonly number[]): number[] {
    const { space, residualSteps, products, lastResidual } = this
    const factor = new Cholesky()
    for (const [i, k] of ring.entries()) {
      const coordinates = factor.forward(ring.slice(0, i).map((other) => products[k][other]))
      const left = products[k][k] - inner(coordinates, coordinates)
      factor.append(coordinates, left > DEPENDENT * products[k][k] ? left : 0)
    }
    return factor.solve(ring.map((k) => dot(space, residualSteps.column(k), lastResidual)))
  }
}
