import { Workspace } from './workspace'

/** Gives an empty Workspace with room for so many numbers. */
export type Allocate = (capacity: number) => Workspace

/** 48 MB are kept between loans. Work that needs more is long enough to pay for fresh memory. */
const MOST_IDLE = 6 * 2 ** 20
/** A larger Workspace is never kept, since clearing it would touch pages that nobody uses. */
const LARGEST_KEPT = MOST_IDLE / 2

/** The longest idle first. */
const idle: Workspace[] = []

function borrow(capacity: number): Workspace {
  if (!(capacity <= LARGEST_KEPT)) return new Workspace(capacity)
  // Sizes are rounded up, so that like jobs can share memory.
  const size = Math.min(LARGEST_KEPT, 2 ** Math.ceil(Math.log2(Math.max(capacity, 2 ** 14))))
  const index = idle.findLastIndex((space) => space.capacity === size)
  return index < 0 ? new Workspace(size) : idle.splice(index, 1)[0]
}

function takeBack(spaces: readonly Workspace[]): void {
  for (const space of spaces) {
    space.clear()
    if (space.capacity <= LARGEST_KEPT) idle.push(space)
  }
  while (idle.reduce((total, { capacity }) => total + capacity, 0) > MOST_IDLE) idle.shift()
}

/**
 * Lends Workspaces to `work` until it returns, or its promise is fulfilled. Nothing that points
 * into them may outlive it. Many small fits are much faster this way: fresh memories provoke full
 * garbage collections, and each of those discards optimised code.
 */
export function withWorkspaces<Result>(work: (allocate: Allocate) => Result): Result {
  const lent: Workspace[] = []
  const result = work((capacity) => lent[lent.push(borrow(capacity)) - 1])
  // Work that fails keeps its memory, as a part of it may still be running.
  const end = <Value>(value: Value) => {
    takeBack(lent)
    return value
  }
  return result instanceof Promise ? (result.then(end) as Result) : end(result)
}
