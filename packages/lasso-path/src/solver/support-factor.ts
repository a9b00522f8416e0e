import { type Matrix, paddedLength, type Vector, type Workspace } from '@vs/kernels'
import { Cholesky } from './cholesky'
import type { WorkingSet } from './working-set'

/** The Cholesky factor of Z′Z on some blocks of a set, each with a shift on the diagonal. */
export class SupportFactor {
  readonly cholesky: Cholesky
  /** The slots, in the order of the factor's columns. */
  readonly slots: Int32Array
  /** By slot: its block. */
  private readonly blocks: Int32Array
  /** By block: 1 if it is in the factor. */
  readonly holds: Uint8Array
  /** Room for a vector in the factor's order. */
  readonly column: Vector

  static capacity(slots: number): number {
    return Cholesky.capacity(slots) + paddedLength(slots)
  }

  constructor(
    space: Workspace,
    private readonly set: WorkingSet,
    private readonly gram: Matrix,
  ) {
    this.column = space.vector(gram.columns)
    this.cholesky = new Cholesky(space, gram.columns)
    this.slots = new Int32Array(gram.columns)
    this.blocks = new Int32Array(gram.columns)
    this.holds = new Uint8Array(gram.columns)
  }

  get size(): number {
    return this.cholesky.size
  }

  clear(): void {
    this.holds.fill(0)
    this.cholesky.size = 0
  }

  /** @param bend With one response, the block's Hessian is less by this multiple of uu′. */
  add(block: number, shift: number, bend = 0): void {
    const { cholesky, slots } = this
    const { next } = cholesky
    const { starts, lengths, coefficients } = this.set
    const b = coefficients.values
    const turn = bend && bend / lengths[block] ** 2
    for (let slot = starts[block]; slot < starts[block + 1]; slot++) {
      const column = this.gram.column(slot)
      const { size } = cholesky
      for (let i = 0; i < size; i++) next[i] = column[slots[i]]
      next[size] = column[slot] + shift
      for (let other = starts[block]; turn > 0 && other <= slot; other++)
        next[size + other - slot] -= turn * b[slot] * b[other]
      slots[size] = slot
      this.blocks[slot] = block
      cholesky.append()
    }
    this.holds[block] = 1
  }

  /** Takes out a block and all that came after it, which costs nothing. */
  truncate(block: number): void {
    const { cholesky, slots, holds, blocks } = this
    const first = slots.indexOf(this.set.starts[block])
    for (const slot of slots.subarray(first, cholesky.size)) holds[blocks[slot]] = 0
    cholesky.size = first
  }

  remove(block: number): void {
    const { cholesky, slots } = this
    const { starts } = this.set
    const first = slots.indexOf(starts[block])
    const end = first + starts[block + 1] - starts[block]
    slots.copyWithin(first, end, cholesky.size)
    for (let position = end - 1; position >= first; position--) cholesky.remove(position)
    this.holds[block] = 0
  }

  /** Solves in place for each column of x, on the rows of the factor's slots. */
  solve(x: Matrix): void {
    const { column, slots, size } = this
    for (let m = 0; m < x.columns; m++) {
      const values = x.column(m)
      for (let i = 0; i < size; i++) column[i] = values[slots[i]]
      this.cholesky.solve(column)
      for (let i = 0; i < size; i++) values[slots[i]] = column[i]
    }
  }
}
