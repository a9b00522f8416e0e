import { logChoose } from '@vs/core/numeric'
import { type CellBasis, hasManyLevels, TREND } from '../problem/basis'

/** The blocks of one depth K within a family, and their share of α. */
export interface Kind {
  readonly depth: number
  readonly share: number
}

/** The blocks that join so many selected columns ("members") with so many outside ones. */
export interface BlockFamily {
  readonly name: string
  readonly members: number
  readonly outside: number
  /** In order of depth. */
  readonly kinds: readonly Kind[]
  /**
   * The most multiplications to spend for each cell of the table. A family that has one is left out
   * on wide tables, and screened on part of the rows of very long ones.
   */
  readonly budget?: number
}

const family = (
  name: string,
  [members, outside]: [number, number],
  shares: Record<number, number>,
  budget?: number,
): BlockFamily => ({
  name,
  members,
  outside,
  budget,
  kinds: Object.entries(shares).map(([depth, share]) => ({ depth: Number(depth), share })),
})

// The shares of all the families add up to less than 1, as the search itself spends a little.

export const TRENDS = family('trends of single columns', [0, 1], { [TREND]: 0.3 })

export const SINGLES: readonly BlockFamily[] = [
  TRENDS,
  family('single columns', [0, 1], { 1: 0.06, 2: 0.1, 4: 0.06, 8: 0.03 }),
]

/** Searched when no single column passes. */
export const NEAR: readonly BlockFamily[] = [
  family('pairs with a selected column', [1, 1], { 1: 0.04, 2: 0.025 }),
  family('triples with two selected columns', [2, 1], { 1: 0.015 }),
]

/** Searched when no coarser block passes. */
export const FINE: readonly BlockFamily[] = [
  family('fine detail of single columns', [0, 1], { 24: 0.01 }),
  family('fine detail of pairs with a selected column', [1, 1], { 4: 0.01, 8: 0.005 }),
  family('slopes by level, with a selected column', [1, 1], { [TREND]: 0.005 }),
]

/** Searched last, one family after another. */
export const FAR: readonly BlockFamily[] = [
  family('all pairs', [0, 2], { 1: 0.14, 2: 0.05 }),
  family('slopes by level, in all pairs', [0, 2], { [TREND]: 0.005 }, 8000),
  family('triples with one selected column', [1, 2], { 1: 0.02 }, 4000),
  family('fine detail of all pairs', [0, 2], { 4: 0.015 }, 8000),
  family('all triples', [0, 3], { 1: 0.025 }, 4000),
  family('finest detail of all pairs', [0, 2], { 8: 0.005 }, 6400),
]

/** Whether a family holds any block that the others lack, on these columns. */
export const appliesTo = (family: BlockFamily, bases: readonly CellBasis[]) =>
  orderOf(family) === 1 || depthOf(family) !== TREND || bases.some(hasManyLevels)

export const orderOf = ({ members, outside }: BlockFamily) => members + outside

export const depthOf = ({ kinds }: BlockFamily) => kinds[kinds.length - 1].depth

/** The number of triples grows with the square of the members, so only the latest take part. */
const MOST_MEMBERS_IN_TRIPLES = 16

export const membersIn = (order: number, members: readonly number[]) =>
  order < 3 ? members : members.slice(-MOST_MEMBERS_IN_TRIPLES)

/** The logarithm of the number of blocks of each kind, among `columns` columns. */
export function logBlockCount(
  family: BlockFamily,
  members: readonly number[],
  columns: number,
): number {
  const partners = membersIn(orderOf(family), members).length
  return logChoose(partners, family.members) + logChoose(columns - members.length, family.outside)
}
