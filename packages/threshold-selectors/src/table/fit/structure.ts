import type { Term } from './terms'

/** What a working fit is made from. */
export interface Structure {
  /** S, in order of entry. */
  readonly members: readonly number[]
  /** The terms that were found to be needed, besides those that the members start with. */
  readonly refinements: readonly Term[]
}

export const EMPTY: Structure = { members: [], refinements: [] }

/** Other members, with the refinements that are still theirs. */
export const withMembers = ({ refinements }: Structure, members: readonly number[]): Structure => ({
  members,
  refinements: refinements.filter(({ factors }) =>
    factors.every(({ column }) => members.includes(column)),
  ),
})

export const withMore = (structure: Structure, columns: readonly number[]) =>
  withMembers(structure, [...structure.members, ...columns])
