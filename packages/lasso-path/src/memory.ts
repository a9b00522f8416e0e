import { InputError } from '@vs/core'
import { MAX_CAPACITY, Workspace } from '@vs/kernels'

/** Gives a Workspace with room for so many more numbers. */
export type Allocate = (capacity: number) => Workspace

/** 8 MB. Up to this size, fresh pages and a fresh instance would be a third of a path's time. */
const SPARE_CAPACITY = 2 ** 20

let spare: Workspace | undefined

export const allocateFresh: Allocate = (capacity) => {
  if (capacity <= MAX_CAPACITY) return new Workspace(capacity)
  const gigabytes = Math.ceil((8 * capacity) / 2 ** 30)
  throw new InputError(
    `The lasso would need up to ${gigabytes} GB for this table; its limit is 4 GB.`,
  )
}

/** Runs synchronous work whose small allocations share one Workspace from call to call. */
export function withSpareMemory<Result>(work: (allocate: Allocate) => Result): Result {
  spare ??= new Workspace(SPARE_CAPACITY)
  const space = spare
  let room = SPARE_CAPACITY
  return space.scoped(() =>
    work((capacity) => {
      if (capacity > room) return allocateFresh(capacity)
      room -= capacity
      return space
    }),
  )
}
