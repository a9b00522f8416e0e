import type { Matrix, Vector } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  factorRidge(
    a: number,
    stride: number,
    size: number,
    multiple: number,
    variances: number,
    r: number,
  ): void
  inverseDiagonal(r: number, size: number, work: number, out: number): void
}

/** Writes the packed upper triangular R for which R′R = multiple·A + diag(1/variances). */
export function factorRidge(
  space: Workspace,
  a: Matrix,
  multiple: number,
  variances: Vector,
  r: Vector,
): void {
  const kernels = space.exports as Kernels
  kernels.factorRidge(
    a.values.byteOffset,
    a.stride,
    a.columns,
    multiple,
    variances.byteOffset,
    r.byteOffset,
  )
}

/** Writes the diagonal of (R′R)⁻¹. */
export function inverseDiagonal(space: Workspace, r: Vector, out: Vector): void {
  space.scoped(() => {
    const work = space.vector(out.length)
    ;(space.exports as Kernels).inverseDiagonal(
      r.byteOffset,
      out.length,
      work.byteOffset,
      out.byteOffset,
    )
  })
}
