import type { Cholesky } from '@vs/core/numeric'
import { axpy, dot, multiply, type Vector, type Workspace } from '@vs/kernels'
import { COLLINEAR } from '../fit/fit'
import { factorIndependent } from '../independent'
import { crossings } from '../lists'

/** Independent vectors, and the Cholesky factor of their Gram matrix. */
export interface Span {
  readonly vectors: Vector[]
  readonly factor: Cholesky
}

export function spanOf(space: Workspace, vectors: readonly Vector[]): Span {
  const product = (i: number, j: number) => dot(space, vectors[i], vectors[j])
  const floor = COLLINEAR * (vectors[0]?.length ?? 0)
  const { factor, kept } = factorIndependent(vectors.length, product, floor)
  return { factor, vectors: kept.map((k) => vectors[k]) }
}

export const productsWith = (space: Workspace, { vectors }: Span, other: Vector) =>
  vectors.map((values) => dot(space, values, other))

/** The projection of `other` on the span, as a new vector. */
export function projectionOn(space: Workspace, span: Span, other: Vector): Vector {
  const projection = space.vector(other.length)
  const coefficients = span.factor.solve(productsWith(space, span, other))
  for (const [k, values] of span.vectors.entries()) axpy(space, coefficients[k], values, projection)
  return projection
}

/** Every product of one vector from each list, entry by entry. */
export function productsOf(space: Workspace, lists: readonly (readonly Vector[])[]): Vector[] {
  return crossings(lists).map(([first, ...others]) => {
    const product = space.copy(first)
    for (const other of others) multiply(space, product, other, product)
    return product
  })
}
