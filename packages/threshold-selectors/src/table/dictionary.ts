import { type FixedVector, fixedProduct } from '@vs/kernels'
import { DEEPEST, sizeOf } from './basis'
import { membersIn } from './families'
import type { Fit } from './fit'
import { crossings, subsets } from './lists'
import { mainProducts, type Screen } from './screen'
import type { Product } from './terms'

/** The depth of the products of two and of three members: lower when there are many of them. */
const depthIn = (order: number, members: number) =>
  order === 2 ? (members <= 8 ? 8 : members <= 24 ? 4 : 2) : members <= 8 ? 2 : 1

/** A product, with a rough value of its t² against the response that it suits best. */
export interface Lead {
  readonly factors: Product
  readonly energy: number
}

/** The products of members' functions from which a fit may take further terms. */
export class Dictionary {
  /** |D| */
  readonly size: number

  constructor(
    private readonly screen: Screen,
    private readonly members: readonly number[],
  ) {
    this.size = [1, 2, 3]
      .flatMap((order) => subsets(membersIn(order, members), order))
      .reduce(
        (sum, columns) =>
          sum + sizeOf(screen.bases, columns, this.depth(columns.length), columns.length),
        0,
      )
  }

  /** The products whose raw coefficient has an energy above `floor`, best first. */
  leads({ scores }: Fit, floor: number): Lead[] {
    const { screen, members } = this
    const leads: Lead[] = []
    for (const score of scores) {
      for (const column of members) {
        mainProducts(screen.bases[column], score, Infinity).forEach((sum, index) => {
          const energy = sum ** 2 / screen.rowCount
          if (energy > floor) leads.push({ factors: [{ column, index }], energy })
        })
      }
      screen.space.scoped(() => {
        const weights = screen.copy(score)
        for (const order of [2, 3]) {
          const columns = membersIn(order, members)
          for (const partners of subsets(columns.slice(0, -1), order - 1)) {
            const later = columns.slice(columns.indexOf(partners[order - 2]) + 1)
            screen.space.scoped(() => this.interactions(weights, partners, later, floor, leads))
          }
        }
      })
    }
    return leads.sort((a, b) => b.energy - a.energy)
  }

  private depth(order: number): number {
    return order === 1 ? DEEPEST : depthIn(order, this.members.length)
  }

  /** Adds to `leads` from the products of `partners` with each of the `later` members. */
  private interactions(
    weights: FixedVector,
    partners: number[],
    later: number[],
    floor: number,
    leads: Lead[],
  ) {
    const { screen } = this
    const order = partners.length + 1
    const functionsOf = (column: number) => screen.functions(column, this.depth(order), order)
    const factorsOf = (column: number) => functionsOf(column).map((_, index) => ({ column, index }))
    const lefts = crossings(partners.map(factorsOf))
    const weighted = partners.reduce((all, j) => screen.products(all, functionsOf(j)), [weights])
    const { values, stride } = fixedProduct(screen.space, weighted, later.flatMap(functionsOf)).sums
    later.flatMap(factorsOf).forEach((right, j) => {
      for (let i = 0; i < lefts.length; i++) {
        const energy = values[j * stride + i] ** 2 / screen.rowCount
        if (energy > floor) leads.push({ factors: [...lefts[i], right], energy })
      }
    })
  }
}
