import { type Context, checkpoint, InputError } from '@vs/core'
import { countOf, formatCount } from '@vs/core/text'
import {
  checkSizes,
  countIndexSet,
  countPatterns,
  formatIndex,
  formatLogCount,
  logOf,
  type MultiIndex,
  type Observations,
} from '@vs/sequence-model'

const DEFAULT_MAX_READS = 2e8
/** The frequencies of one support are held in memory. */
const MOST_PATTERNS = 6e5
const READS_BETWEEN_PAUSES = 2 ** 16

/** Reads observations for a search: counts, checks, reports progress and hears an abort. */
export interface Reader {
  readonly d: number
  readonly n: number
  readonly reads: number
  /** Announces the reading of these orders of a ball, and refuses it if it is too large. */
  plan(firstOrder: number, lastOrder: number, budget: number): void
  /** √n y_k */
  score(index: MultiIndex): number
  /** A promise to await, once in many reads. */
  pause(): Promise<void> | undefined
}

export function checkObservations(owner: string, input: Observations): void {
  if (typeof input?.read !== 'function') {
    throw new InputError(
      `${owner} selects from Fourier coefficients, as given by observe() or fromCoefficients() of @vs/sequence-model. For a table, use blocks.`,
    )
  }
  checkSizes(input)
  if (input.names && (input.names.length !== input.d || new Set(input.names).size !== input.d)) {
    throw new InputError(`names must hold ${countOf(input.d, 'different name')}.`)
  }
}

export function createReader(
  input: Observations,
  { signal, onProgress }: Context,
  maxReads = DEFAULT_MAX_READS,
): Reader {
  const { d, n } = input
  const rootN = Math.sqrt(n)
  let planned = 0n
  let stage = ''
  let nextPause = 0
  const reader = {
    d,
    n,
    reads: 0,
    plan(firstOrder: number, lastOrder: number, budget: number) {
      stage = `Reading coefficients up to order ${lastOrder}`
      planned = countIndexSet(d, lastOrder, budget) - 1n
      const refuse = (size: bigint, where: string, advice: string) =>
        new InputError(
          `Up to order ${lastOrder}, the search would read ${formatLogCount(logOf(size))} coefficients${where}. Lower sparsity, maxOrder or the budget (now ${budget}; smoothness / kappa sets it in the paper's tuning)${advice}.`,
        )
      if (planned > maxReads) {
        const limit = `, over the limit of ${formatCount(maxReads)}`
        throw refuse(
          planned,
          limit,
          ', or raise maxReads. To study a known function, use simulateSelection',
        )
      }
      for (let order = firstOrder; order <= lastOrder; order++) {
        const count = countPatterns(order, budget)
        if (count > MOST_PATTERNS) throw refuse(count, ` of each set of ${order} variables`, '')
      }
    },
    score(index: MultiIndex) {
      const value = input.read(index)
      const score = value * rootN
      reader.reads++
      if (typeof value === 'number' && Number.isFinite(score * score)) return score
      throw new InputError(`The coefficient at ${formatIndex(index)} cannot be ${value}.`)
    },
    pause() {
      if (reader.reads < nextPause) return undefined
      nextPause = reader.reads + READS_BETWEEN_PAUSES
      onProgress?.({ fraction: reader.reads / Number(planned), stage })
      return checkpoint(signal)
    },
  }
  return reader
}
