import { logChoose } from '@vs/core/numeric'

/** The blocks of one depth K within a family, and their share of α. */
export interface Kind {
  readonly depth: number
  readonly share: number
}

/** The blocks that join so many selected columns ("members") with so many outside ones. */
export interface Family {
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
): Family => ({
  name,
  members,
  outside,
  budget,
  kinds: Object.entries(shares).map(([depth, share]) => ({ depth: Number(depth), share })),
})

// The shares of all the families add up to 1.

export const SINGLES = family('single columns', [0, 1], { 1: 0.2, 2: 0.1, 4: 0.1, 8: 0.07 })

/** Searched at every step. */
export const NEAR: readonly Family[] = [
  SINGLES,
  family('pairs with a selected column', [1, 1], { 1: 0.05, 2: 0.04 }),
  family('triples with two selected columns', [2, 1], { 1: 0.03 }),
]

/** Searched when no coarser block passes. */
export const FINE: readonly Family[] = [
  family('fine detail of single columns', [0, 1], { 24: 0.02 }),
  family('fine detail of pairs with a selected column', [1, 1], { 4: 0.03, 8: 0.01 }),
]

/** Searched last, one family after another. */
export const FAR: readonly Family[] = [
  family('all pairs', [0, 2], { 1: 0.15, 2: 0.08 }),
  family('triples with one selected column', [1, 2], { 1: 0.04 }, 4000),
  family('fine detail of all pairs', [0, 2], { 4: 0.03 }, 8000),
  family('all triples', [0, 3], { 1: 0.04 }, 4000),
  family('finest detail of all pairs', [0, 2], { 8: 0.01 }, 6400),
]

export const orderOf = ({ members, outside }: Family) => members + outside

export const depthOf = ({ kinds }: Family) => kinds[kinds.length - 1].depth

/** The number of triples grows with the square of the members, so only the latest take part. */
const MOST_MEMBERS_IN_TRIPLES = 16

export const membersIn = (order: number, members: readonly number[]) =>
  order < 3 ? members : members.slice(-MOST_MEMBERS_IN_TRIPLES)

/** The logarithm of the number of blocks of each kind, among `columns` columns. */
export function logBlockCount(family: Family, members: readonly number[], columns: number): number {
  const partners = membersIn(orderOf(family), members).length
  return logChoose(partners, family.members) + logChoose(columns - members.length, family.outside)
}
