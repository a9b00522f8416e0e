import { type FixedVector, fixedMultiply, fixedProduct, fixedVector } from '@vs/kernels'
import { DEEPEST, widthOf } from './basis'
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
    const { bases } = screen
    const count = (columns: number[]) =>
      columns.reduce(
        (all, j) => all * widthOf(bases[j], this.depth(columns.length), columns.length),
        1,
      )
    this.size = [1, 2, 3]
      .flatMap((order) => subsets(membersIn(order, members), order))
      .reduce((sum, columns) => sum + count(columns), 0)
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
    const functionsOf = (column: number) =>
      screen
        .functions(column, this.depth(order), order)
        .map((values, index) => ({ column, index, values }))
    const lefts = crossings(partners.map(functionsOf))
    const rights = later.flatMap(functionsOf)
    const weighted = lefts.map((factors) => {
      const product = fixedVector(screen.space, screen.rowCount)
      factors.forEach(
        ({ values }, k) => void fixedMultiply(screen.space, k ? product : weights, values, product),
      )
      return product
    })
    const { sums } = fixedProduct(
      screen.space,
      weighted,
      rights.map(({ values }) => values),
    )
    rights.forEach((right, j) => {
      lefts.forEach((left, i) => {
        const energy = sums.values[j * sums.stride + i] ** 2 / screen.rowCount
        if (energy > floor) leads.push({ factors: [...left, right], energy })
      })
    })
  }
}
