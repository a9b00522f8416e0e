import type { Matrix } from './matrix'
import type { Workspace } from './workspace'

declare const fixedPoint: unique symbol

/**
 * Numbers of size about 1 in a Workspace, each rounded to 1/256 and held in 16 bits. Their products
 * run several times faster than those of doubles, and are exact sums of integers.
 */
export type FixedVector = Int16Array & { readonly [fixedPoint]: true }

/** `fixedProduct` takes the rows in runs of this many. */
export const FIXED_RUN = 1024

const ONE = 256
const LARGEST = 2 ** 15 - 1

interface Kernels {
  fixedProduct(
    a: number,
    aColumns: number,
    b: number,
    bColumns: number,
    rows: number,
    thinning: number,
    out: number,
  ): number
  fixedMultiply(a: number, b: number, out: number, rows: number): void
}

/** The entry of a FixedVector that is nearest to `value`. Sizes past 128 are cut to it. */
export const toFixed = (value: number) =>
  Math.max(-LARGEST, Math.min(LARGEST, Math.floor(value * ONE + 0.5)))

/** The room that a FixedVector takes in a Workspace, in doubles: kernels work on eight entries. */
export const fixedCapacity = (length: number) => 2 * Math.ceil(length / 8)

/** Zeros. */
export function fixedVector(space: Workspace, length: number): FixedVector {
  const { buffer, byteOffset } = space.vector(fixedCapacity(length))
  return new Int16Array(buffer, byteOffset, length) as FixedVector
}

/** out = a·b, entry by entry. */
export function fixedMultiply(space: Workspace, a: FixedVector, b: FixedVector, out: FixedVector) {
  ;(space.exports as Kernels).fixedMultiply(a.byteOffset, b.byteOffset, out.byteOffset, a.length)
}

/** The columns' addresses, with the first repeated to fill the kernel's last tile. */
function addressesOf(space: Workspace, columns: readonly FixedVector[], tile: number) {
  const addresses = space.indices(tile * Math.ceil(columns.length / tile))
  for (let j = 0; j < addresses.length; j++) addresses[j] = (columns[j] ?? columns[0]).byteOffset
  return addresses
}

/**
 * A′B in the top left corner of a new matrix, and the number of rows that went into it. With a
 * `thinning` of k, those are every k-th run of rows. The mean product over such a run must be
 * below 128 in size, or its sum wraps round.
 */
export function fixedProduct(
  space: Workspace,
  a: readonly FixedVector[],
  b: readonly FixedVector[],
  thinning = 1,
): { sums: Matrix; rows: number } {
  const left = addressesOf(space, a, 4)
  const right = addressesOf(space, b, 2)
  const sums = space.matrix(left.length, right.length)
  const rows = (space.exports as Kernels).fixedProduct(
    left.byteOffset,
    left.length,
    right.byteOffset,
    right.length,
    a[0]?.length ?? 0,
    thinning,
    sums.values.byteOffset,
  )
  return { sums, rows }
}
