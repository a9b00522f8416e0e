import type { Matrix, Workspace } from '@vs/kernels'
import { Cholesky } from './cholesky'

/** The Cholesky factor of a Gram matrix on some of its slots, each with a shift on the diagonal. */
export class SupportFactor {
  readonly cholesky: Cholesky
  /** The slots, in the order of the factor's columns. */
  readonly slots: Int32Array
  private readonly included: Uint8Array

  constructor(
    space: Workspace,
    private readonly gram: Matrix,
  ) {
    this.cholesky = new Cholesky(space, gram.columns)
    this.slots = new Int32Array(gram.columns)
    this.included = new Uint8Array(gram.columns)
  }

  get size(): number {
    return this.cholesky.size
  }

  has(slot: number): boolean {
    return this.included[slot] === 1
  }

  clear(): void {
    this.included.fill(0)
    this.cholesky.size = 0
  }

  /** Returns the share of the slot's column that the others do not explain. */
  add(slot: number, shift: number): number {
    const { cholesky, slots, size } = this
    const { next } = cholesky
    const column = this.gram.column(slot)
    for (let i = 0; i < size; i++) next[i] = column[slots[i]]
    next[size] = column[slot] + shift
    slots[size] = slot
    this.included[slot] = 1
    return cholesky.append()
  }

  /** Removes the slots that are not marked, the last first since it is the cheapest. */
  keep(marked: Uint8Array): void {
    const { cholesky, slots } = this
    for (let position = cholesky.size - 1; position >= 0; position--) {
      if (marked[slots[position]]) continue
      this.included[slots[position]] = 0
      slots.copyWithin(position, position + 1, cholesky.size)
      cholesky.remove(position)
    }
  }
}
