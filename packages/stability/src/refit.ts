import {
  createRandom,
  type Dataset,
  isInputError,
  type Selector,
  type Task,
  takeRows,
} from '@vs/core'
import { compareGroups, type GroupAgreement, type Partition, toPartition } from './groups'

export interface RefitInput {
  readonly data: Dataset
  /** The groups of the fit to all the rows, if it has any. */
  readonly reference?: Partition
}

export interface RefitArgs {
  readonly selector: Selector
  /** The two halves of a pair share it. */
  readonly splitSeed: number
  readonly half: 0 | 1
}

/** What is kept of the fit to one subsample. A refused one selects nothing. */
export interface Refit {
  readonly selected: readonly string[]
  readonly groups?: GroupAgreement
  /** The message of the InputError that the selector threw. */
  readonly refusal?: string
}

/** One of two disjoint random sets of ⌊n/2⌋ rows, in the data's order. */
function halfOfRows(rowCount: number, { splitSeed, half }: RefitArgs): Int32Array {
  const size = rowCount >> 1
  const drawn = createRandom(splitSeed).sample(rowCount, (half + 1) * size)
  return Int32Array.from(drawn.slice(half * size)).sort()
}

export const refitTask: Task<RefitInput, RefitArgs, Refit> = {
  name: 'stability-refit',
  async run({ data, reference }, args, context) {
    const rows = halfOfRows(data.rowCount, args)
    try {
      const { selected, groups } = await args.selector.select(takeRows(data, rows), context)
      if (!reference || !groups) return { selected }
      return { selected, groups: compareGroups(reference, toPartition(groups), rows) }
    } catch (error) {
      if (isInputError(error)) return { selected: [], refusal: error.message }
      throw error
    }
  },
}
