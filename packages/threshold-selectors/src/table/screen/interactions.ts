import { nextHeavyGroup } from '@vs/kernels'
import { type BlockFamily, depthOf } from './kinds'
import type { Rough } from './rough'
import type { Screen } from './screen'
import type { Shortlist } from './shortlist'
import { type Layout, layOut, Side } from './side'

/** A tile has about this many functions on each side, so that it stays in the cache. */
const TILE_LEFT = 96
const TILE_RIGHT = 512

/** The blocks that join each of `lefts`, one or two columns, with each of `rights`. */
export interface Interactions {
  readonly family: BlockFamily
  readonly scores: readonly Rough[]
  readonly lefts: readonly (readonly number[])[]
  /** In increasing order. */
  readonly rights: readonly number[]
  /** Both sides hold outside columns: join a left only with the columns after its last. */
  readonly triangular?: boolean
  /** Use one row in so many. */
  readonly thinning?: number
}

/** Offers the blocks of one tile, each with its energy Σ (e·product)² / n against each response. */
function screenTile(
  screen: Screen,
  job: Interactions,
  left: Layout,
  right: Layout,
  list: Shortlist,
) {
  const { space } = screen
  const { sums, rows } = screen.algebra.cross(left.functions, right.functions, job.thinning)
  const totals = space.vector(sums.stride + 1)
  const energies = new Float64Array(job.scores.length)
  const { starts, groups } = left
  const fullHeights = left.widths[left.widths.length - 1]
  left.widths.forEach((heights, kind) => {
    const widths = right.widths[kind]
    const tiling = { rowStarts: starts, starts: right.starts, widths }
    const lowest = Math.min(...left.distinct[kind])
    const floors = space.vector(Math.max(...right.distinct[kind]) + 1)
    for (let j = 0; ; j++) {
      for (const width of right.distinct[kind])
        floors[width] = rows * list.floor(kind, lowest * width)
      j = nextHeavyGroup(space, sums, tiling, j, floors, totals)
      if (j === widths.length) return
      const column = right.groups[j][0]
      for (let i = 0; i < groups.length; i++) {
        if (totals[starts[i + 1]] - totals[starts[i]] <= floors[widths[j]]) continue
        if (job.triangular && groups[i][groups[i].length - 1] >= column) break
        const size = heights[i] * widths[j]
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
  const layouts = sides.map((side) => layOut(screen, side))
  for (let next = 0; next < lefts.length; ) {
    screen.space.scoped(() => {
      const side = new Side(screen, family)
      const first = triangular ? Math.max(...lefts[next].slice(-1)) : -1
      while (next < lefts.length && side.functions.length < TILE_LEFT)
        side.add(lefts[next++], scores)
      const left = layOut(screen, side)
      for (const right of layouts) {
        if (right.groups[right.groups.length - 1][0] <= first) continue
        screen.space.scoped(() => screenTile(screen, job, left, right, list))
      }
    })
  }
}
