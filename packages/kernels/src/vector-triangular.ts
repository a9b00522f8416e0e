import type { Vector } from './matrix'
import type { Workspace } from './workspace'

interface Kernels {
  solveForward(r: number, size: number, x: number): void
  solveBackward(r: number, size: number, x: number): void
}

/**
 * The entries in the first `size` columns of a packed upper triangular matrix, whose column j holds
 * j + 1 of them. It is also where the next column starts.
 */
export const triangleLength = (size: number) => (size * (size + 1)) / 2

/** x = R′⁻¹x, for the first `size` columns of a packed upper triangular R. */
export function solveForward(space: Workspace, r: Vector, size: number, x: Vector): void {
  ;(space.exports as Kernels).solveForward(r.byteOffset, size, x.byteOffset)
}

/** x = R⁻¹x, likewise. */
export function solveBackward(space: Workspace, r: Vector, size: number, x: Vector): void {
  ;(space.exports as Kernels).solveBackward(r.byteOffset, size, x.byteOffset)
}
