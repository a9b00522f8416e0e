import { type FixedVector, fixedMultiply, fixedProduct, fixedVector } from '@vs/kernels'
import { widthOf } from './basis'
import { depthOf, type Family, orderOf } from './families'
import type { Screen } from './screen'
import type { Shortlist } from './shortlist'

/** A tile has about this many functions on each side, so that it stays in the cache. */
const TILE_LEFT = 96
const TILE_RIGHT = 512

/** The blocks that join each of `lefts`, one or two columns, with each of `rights`. */
export interface Interactions {
  readonly family: Family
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
  /** For each group in turn, its number of functions in each kind of block. */
  readonly widths: number[] = []

  constructor(
    private readonly screen: Screen,
    private readonly family: Family,
  ) {}

  /** Adds the products of the columns' functions, times each of `weights` if there are any. */
  add(columns: readonly number[], weights?: readonly FixedVector[]): void {
    const { screen, family } = this
    const order = orderOf(family)
    const factors = columns.map((column) => screen.functions(column, depthOf(family), order))
    const products = (weights ? [weights, ...factors] : factors).reduce((firsts, seconds) =>
      firsts.flatMap((first) => seconds.map((second) => this.multiply(first, second))),
    )
    this.groups.push(columns)
    this.starts.push(this.functions.push(...products))
    for (const { depth } of family.kinds) {
      this.widths.push(columns.reduce((all, j) => all * widthOf(screen.bases[j], depth, order), 1))
    }
  }

  private multiply(a: FixedVector, b: FixedVector): FixedVector {
    const product = fixedVector(this.screen.space, a.length)
    fixedMultiply(this.screen.space, a, b, product)
    return product
  }
}

/** Offers every block of one tile, with its energy Σ (e·product)² / n against each response. */
function screenTile(screen: Screen, job: Interactions, left: Side, right: Side, list: Shortlist) {
  const { sums, rows } = fixedProduct(screen.space, left.functions, right.functions, job.thinning)
  const { values, stride } = sums
  const kinds = job.family.kinds.length
  const energies = new Float64Array(job.scores.length)
  const lasts = left.groups.map((group) => (job.triangular ? group[group.length - 1] : -1))
  for (let j = 0; j < right.groups.length; j++) {
    const column = right.groups[j][0]
    for (let i = 0; i < lasts.length && lasts[i] < column; i++) {
      const corner = right.starts[j] * stride + left.starts[i]
      const perResponse = left.widths[(i + 1) * kinds - 1]
      for (let kind = 0, size = 0; kind < kinds; kind++) {
        const height = left.widths[i * kinds + kind]
        const width = right.widths[j * kinds + kind]
        if (height * width === size) continue
        size = height * width
        for (let response = 0; response < energies.length; response++) {
          const start = corner + response * perResponse
          energies[response] = sumOfSquares(values, start, height, width, stride) / rows
        }
        list.offer(left.groups[i], column, kind, size, energies)
      }
    }
  }
}

function sumOfSquares(
  values: Float64Array,
  start: number,
  height: number,
  width: number,
  stride: number,
): number {
  let sum = 0
  for (let top = start; top < start + width * stride; top += stride) {
    for (let at = top; at < top + height; at++) sum += values[at] * values[at]
  }
  return sum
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
