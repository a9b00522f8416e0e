import type { Vector, Workspace } from './workspace'

interface Kernels {
  dot(a: number, b: number, length: number): number
  axpy(scale: number, x: number, y: number, length: number): void
  multiply(a: number, b: number, out: number, length: number): void
}

const kernels = (space: Workspace) => space.exports as Kernels

/** a′b */
export function dot(space: Workspace, a: Vector, b: Vector): number {
  return kernels(space).dot(a.byteOffset, b.byteOffset, a.length)
}

/** y += scale·x */
export function axpy(space: Workspace, scale: number, x: Vector, y: Vector): void {
  kernels(space).axpy(scale, x.byteOffset, y.byteOffset, x.length)
}

/** out = a·b, entry by entry. */
export function multiply(space: Workspace, a: Vector, b: Vector, out: Vector): void {
  kernels(space).multiply(a.byteOffset, b.byteOffset, out.byteOffset, a.length)
}
