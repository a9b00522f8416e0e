import { InputError } from '@vs/core'
import { type Allocate, MAX_CAPACITY, withWorkspaces } from '@vs/kernels'

/** Lends `work` the kernels' memory, and refuses a table that needs more than they can address. */
export function withMemory<Result>(work: (allocate: Allocate) => Result): Result {
  return withWorkspaces((allocate) =>
    work((capacity) => {
      if (capacity <= MAX_CAPACITY) return allocate(capacity)
      const gigabytes = Math.ceil((8 * capacity) / 2 ** 30)
      throw new InputError(
        `The lasso would need up to ${gigabytes} GB for this table; its limit is 4 GB.`,
      )
    }),
  )
}
