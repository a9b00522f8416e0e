import type { Indices } from '@vs/kernels'
import { sizeOf } from '../problem/basis'
import { type BlockFamily, depthOf, orderOf } from './kinds'
import type { Rough } from './rough'
import type { Screen } from './screen'

/** Columns, or pairs of them, with their functions laid end to end. */
export class Side {
  readonly groups: (readonly number[])[] = []
  readonly functions: Rough[] = []
  /** Where each group's functions start and, last, where they all end. */
  readonly starts = [0]
  /** For each kind of block, each group's number of functions in it. */
  readonly widths: number[][]

  constructor(
    private readonly screen: Screen,
    private readonly family: BlockFamily,
  ) {
    this.widths = family.kinds.map(() => [])
  }

  /** Adds the products of the columns' functions, times each of `weights` if there are any. */
  add(columns: readonly number[], weights?: readonly Rough[]): void {
    const { screen, family } = this
    const order = orderOf(family)
    let products = weights
    for (const column of columns) {
      const functions = screen.functions(column, depthOf(family), order)
      products = products ? screen.algebra.products(products, functions) : functions
    }
    this.groups.push(columns)
    this.starts.push(this.functions.push(...(products ?? [])))
    family.kinds.forEach(({ depth }, kind) => {
      this.widths[kind].push(sizeOf(screen.bases, columns, depth, order))
    })
  }
}

/** A Side's layout where the kernels can read it, and the widths that occur in each kind. */
export function layOut({ space }: Screen, side: Side) {
  const copy = (list: readonly number[]): Indices => {
    const indices = space.indices(list.length)
    indices.set(list)
    return indices
  }
  const { groups, functions, starts, widths } = side
  const distinct = widths.map((each) => [...new Set(each)])
  return { groups, functions, starts: copy(starts), widths: widths.map(copy), distinct }
}

export type Layout = ReturnType<typeof layOut>
