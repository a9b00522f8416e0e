import { logChoose, sum } from '@vs/core/numeric'
import { crossings, subsets } from '../lists'
import { DEEPEST, hasManyLevels, TREND, widthOf } from '../problem/basis'
import { membersIn } from '../screen/kinds'
import type { Rough } from '../screen/rough'
import { interactionScores, mainScores } from '../screen/scores'
import type { Screen } from '../screen/screen'
import type { Product } from './factors'
import type { Fit } from './fit'

/** The depth of the products of two and of three members: lower when there are many of them. */
const depthIn = (order: number, members: number) =>
  order === 1
    ? DEEPEST
    : order === 2
      ? members <= 8
        ? 8
        : members <= 24
          ? 4
          : 2
      : members <= 8
        ? 2
        : 1

/** A product, with a rough value of its t² against the response that it suits best. */
export interface Lead {
  readonly factors: Product
  readonly energy: number
}

/** Some members, to be joined with each of some others. */
interface Strip {
  readonly partners: readonly number[]
  readonly others: readonly number[]
  readonly depth: number
}

/** The products of members' functions from which a fit may take further terms. */
export class Dictionary {
  /** About |D|, whatever the focus. */
  readonly size: number
  private readonly strips: Strip[]

  /** @param focus Only the products that hold one of these members are looked at. */
  constructor(
    private readonly screen: Screen,
    members: readonly number[],
    private readonly focus: readonly number[],
  ) {
    const sizes = [1, 2, 3].map((order) => {
      const columns = membersIn(order, members)
      const widths = columns.map((j) =>
        widthOf(screen.bases[j], depthIn(order, members.length), order),
      )
      return columns.length < order
        ? 0
        : Math.exp(logChoose(columns.length, order)) * (sum(widths) / widths.length) ** order
    })
    this.size = sum(sizes)
    this.strips = [2, 3].flatMap((order) => {
      const taking = membersIn(order, members)
      const columns = [
        ...taking.filter((j) => focus.includes(j)),
        ...taking.filter((j) => !focus.includes(j)),
      ]
      return subsets(columns.slice(0, -1), order - 1)
        .filter(([first]) => focus.includes(first))
        .map((partners) => ({
          partners,
          others: columns.slice(columns.indexOf(partners[order - 2]) + 1),
          depth: depthIn(order, members.length),
        }))
    })
    for (const column of members.filter((j) => hasManyLevels(screen.bases[j]))) {
      const others = (focus.includes(column) ? members : focus).filter((j) => j !== column)
      if (others.length > 0) this.strips.push({ partners: [column], others, depth: TREND })
    }
  }

  /** The products whose raw coefficient has an energy above `floor`, best first. */
  leads(fit: Fit, floor: number): Lead[] {
    const { screen } = this
    const leads: Lead[] = []
    for (const score of mainScores(fit)) {
      screen.space.scoped(() => {
        const copy = screen.space.copy(score)
        for (const column of this.focus) {
          const { length } = screen.bases[column].functions
          const products = screen.mainProducts(column, copy, length)
          for (let index = 0; index < length; index++) {
            const energy =
              products[index] ** 2 / (screen.rowCount * fit.terms.meanSquare(column, index))
            if (energy > floor) leads.push({ factors: [{ column, index }], energy })
          }
        }
      })
    }
    for (const score of this.strips.length > 0 ? interactionScores(fit) : []) {
      screen.space.scoped(() => {
        const weights = screen.algebra.copy(score)
        for (const strip of this.strips)
          screen.space.scoped(() => this.interactions(weights, strip, floor, leads))
      })
    }
    return leads.sort((a, b) => b.energy - a.energy)
  }

  private interactions(
    weights: Rough,
    { partners, others, depth }: Strip,
    floor: number,
    leads: Lead[],
  ) {
    const { screen } = this
    const functionsOf = (column: number) => screen.functions(column, depth, partners.length + 1)
    const factorsOf = (column: number) => functionsOf(column).map((_, index) => ({ column, index }))
    const weighted = partners.reduce(
      (all, j) => screen.algebra.products(all, functionsOf(j)),
      [weights],
    )
    const rights = others.flatMap(functionsOf)
    const { values, stride } = screen.algebra.cross(weighted, rights).sums
    const least = floor * screen.rowCount
    let names: { lefts: Product[]; rights: Product } | undefined
    for (let j = 0; j < rights.length; j++) {
      for (let i = 0; i < weighted.length; i++) {
        const square = values[j * stride + i] ** 2
        if (square <= least) continue
        names ??= { lefts: crossings(partners.map(factorsOf)), rights: others.flatMap(factorsOf) }
        leads.push({
          factors: [...names.lefts[i], names.rights[j]],
          energy: square / screen.rowCount,
        })
      }
    }
  }
}
