import { cumulateSquares, type FixedVector, fixedProduct } from '@vs/kernels'
import { sizeOf } from '../problem/basis'
import { type BlockFamily, depthOf, orderOf } from './kinds'
import type { Screen } from './screen'
import type { Shortlist } from './shortlist'

/** A tile has about this many functions on each side, so that it stays in the cache. */
const TILE_LEFT = 96
const TILE_RIGHT = 512

/** The blocks that join each of `lefts`, one or two columns, with each of `rights`. */
export interface Interactions {
  readonly family: BlockFamily
  readonly scores: readonly FixedVector[]
  readonly lefts: readonly (readonly number[])[]
  /** In increasing order. */
  readonly rights: readonly number[]
  /** Both sides hold outside columns: join a left only with the columns after its last. */
  readonly triangular?: boolean
  /** Use one row in so many. */
  readonly thinning?: number
}

/** Columns, or pairs of them, with their functions laid end to end. */
class Side {
  readonly groups: (readonly number[])[] = []
  readonly functions: FixedVector[] = []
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
  add(columns: readonly number[], weights?: readonly FixedVector[]): void {
    const { screen, family } = this
    const order = orderOf(family)
    let products = weights
    for (const column of columns) {
      const functions = screen.functions(column, depthOf(family), order)
      products = products ? screen.products(products, functions) : functions
    }
    this.groups.push(columns)
    this.starts.push(this.functions.push(...(products ?? [])))
    family.kinds.forEach(({ depth }, kind) => {
      this.widths[kind].push(sizeOf(screen.bases, columns, depth, order))
    })
  }
}

/** Offers the blocks of one tile, each with its energy Σ (e·product)² / n against each response. */
function screenTile(screen: Screen, job: Interactions, left: Side, right: Side, list: Shortlist) {
  const { sums, rows } = fixedProduct(screen.space, left.functions, right.functions, job.thinning)
  const totals = screen.space.vector(sums.stride + 1)
  const energies = new Float64Array(job.scores.length)
  const { starts, groups } = left
  const fullHeights = left.widths[left.widths.length - 1]
  left.widths.forEach((heights, kind) => {
    const lowest = Math.min(...heights)
    for (let j = 0; j < right.groups.length; j++) {
      const column = right.groups[j][0]
      const width = right.widths[kind][j]
      const floor = rows * list.floor(kind, lowest * width)
      cumulateSquares(screen.space, sums, right.starts[j], width, totals)
      for (let i = 0; i < groups.length; i++) {
        if (totals[starts[i + 1]] - totals[starts[i]] <= floor) continue
        if (job.triangular && groups[i][groups[i].length - 1] >= column) break
        const size = heights[i] * width
        if (kind > 0 && size === left.widths[kind - 1][i] * right.widths[kind - 1][j]) continue
        for (let r = 0; r < energies.length; r++) {
          const start = starts[i] + r * fullHeights[i]
          energies[r] = (totals[start + heights[i]] - totals[start]) / rows
        }
        list.offer(groups[i], column, kind, size, energies)
      }
    }
  })
}

/** Screens the blocks by matrix products, tile by tile. */
export function screenInteractions(screen: Screen, job: Interactions, list: Shortlist): void {
  const { family, scores, lefts, rights, triangular } = job
  // A triangle is cut finer, since the tiles on its diagonal are half wasted.
  const length = triangular
    ? Math.min(TILE_RIGHT, 8 + (rights.length * depthOf(family)) / 16)
    : TILE_RIGHT
  const sides: Side[] = []
  for (const column of rights) {
    if ((sides.at(-1)?.functions.length ?? length) >= length) sides.push(new Side(screen, family))
    sides[sides.length - 1].add([column])
  }
  for (let next = 0; next < lefts.length; ) {
    screen.space.scoped(() => {
      const left = new Side(screen, family)
      const first = triangular ? Math.max(...lefts[next].slice(-1)) : -1
      while (next < lefts.length && left.functions.length < TILE_LEFT)
        left.add(lefts[next++], scores)
      for (const right of sides) {
        if (right.groups[right.groups.length - 1][0] <= first) continue
        screen.space.scoped(() => screenTile(screen, job, left, right, list))
      }
    })
  }
}
