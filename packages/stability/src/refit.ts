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

type Resampler = ReturnType<NonNullable<Selector['resampler']>>

/** What the jobs of one input share on a thread: the Selector's preparation, and the last split. */
interface Shared {
  readonly resamplers: Map<string, Resampler | undefined>
  split?: { readonly seed: number; readonly halves: Int32Array }
}

const sharedByInput = new WeakMap<RefitInput, Shared>()

/** One of two disjoint random halves of the rows, in the data's order. */
function halfOfRows(
  data: Dataset,
  { splitSeed: seed, half }: RefitArgs,
  shared: Shared,
): Int32Array {
  if (shared.split?.seed !== seed)
    shared.split = { seed, halves: dealHalves(data, createRandom(seed)) }
  const { halves } = shared.split
  const rows = new Int32Array(halves.length)
  let count = 0
  for (let row = 0; row < halves.length; row++) if (halves[row] === half) rows[count++] = row
  return rows.subarray(0, count)
}

function resamplerOf(selector: Selector, data: Dataset, { resamplers }: Shared) {
  const key = JSON.stringify(selector.spec)
  if (!resamplers.has(key)) resamplers.set(key, selector.resampler?.(data))
  return resamplers.get(key)
}

export const refitTask: Task<RefitInput, RefitArgs, Refit> = {
  name: 'stability-refit',
  async run(input, args, context) {
    const { data, reference } = input
    const shared = sharedByInput.get(input) ?? { resamplers: new Map() }
    sharedByInput.set(input, shared)
    const rows = halfOfRows(data, args, shared)
    try {
      const resampler = !reference && resamplerOf(args.selector, data, shared)
      if (resampler) return { selected: await resampler(rows, context) }
      const { selected, groups } = await args.selector.select(takeRows(data, rows), context)
      if (!reference || !groups) return { selected }
      return { selected, groups: compareGroups(reference, toPartition(groups), rows) }
    } catch (error) {
      if (isInputError(error)) return { selected: [], refusal: error.message }
      throw error
    }
  },
}
