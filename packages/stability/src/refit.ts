import {
  createRandom,
  type Dataset,
  isInputError,
  type Random,
  type Selector,
  splitUnits,
  type Task,
  takeRows,
} from '@vs/core'
import { unitsOf } from '@vs/core/columns'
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

/** A series is cut into so many runs, and each half gets half of them. */
const RUNS = 10

/** Each row's half. With an odd number of independent rows, one is in neither. */
function dealHalves(data: Dataset, random: Random): Int32Array {
  if (data.time && !data.subject) {
    const places = random.sample(RUNS, RUNS)
    return splitUnits(data, RUNS, random).map((run) => places[run] % 2)
  }
  const halves = splitUnits(data, 2, random)
  if (data.subject || data.rowCount % 2 === 0) return halves
  const larger = unitsOf(data).filter(([row]) => halves[row] === 0)
  halves[larger[random.integer(larger.length)][0]] = -1
  return halves
}

/** One of two disjoint random halves of the rows, in the data's order. */
function halfOfRows(data: Dataset, { splitSeed, half }: RefitArgs): Int32Array {
  const halves = dealHalves(data, createRandom(splitSeed))
  return halves.map((_, row) => row).filter((row) => halves[row] === half)
}

export const refitTask: Task<RefitInput, RefitArgs, Refit> = {
  name: 'stability-refit',
  async run({ data, reference }, args, context) {
    const rows = halfOfRows(data, args)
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
