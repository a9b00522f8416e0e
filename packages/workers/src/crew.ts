import { Helper } from './helper'
import { countCores } from './platform'
import { bytesOf } from './shared-input'

/** The work, done and foreseen, that pays for starting one more thread. */
const MILLISECONDS_PER_HELPER = 250
/**
 * Each thread's code is optimised anew, which keeps a second core busy for a second or so. A thread
 * that has no such core to spare slows the others down at first, and needs a longer run to pay.
 */
const MILLISECONDS_PER_CROWDED_HELPER = 2000
/** Until then, jobs run as cold code and say little about how long the rest will take. */
const WARM_UP_MILLISECONDS = 100
/** No job on this much data is small, so the first thread need not wait for a job to be timed. */
const LARGE_INPUT_BYTES = 50e6

/** Helpers that nobody asked for share this much memory. */
const MEMORY_BYTES = 1e9
const BYTES_PER_THREAD = 40e6
/** A task's own working copies of its input, such as a standardised design. */
const COPIES_PER_THREAD = 3

/** What is left of a batch. */
export interface Outlook {
  readonly input: object
  /** Jobs that nobody has claimed. */
  readonly unclaimed: number
  /** How long the calling thread's last job of this batch took; 0 before the first. */
  readonly lastMilliseconds: number
}

/** The threads of a pool, and the decision of how many to start. */
export class Crew {
  private readonly helpers: Helper[] = []
  private readonly cores = countCores()
  private spent = 0

  /** @param workers Counts the calling thread. Undefined means as many as pay off. */
  constructor(
    private readonly script: string | URL,
    private readonly workers: number | undefined,
  ) {}

  get size(): number {
    return this.helpers.length
  }

  /** Counts time that the calling thread spent on a job. */
  record(milliseconds: number): void {
    this.spent += milliseconds
  }

  /** The helpers that may join a batch, after starting those that it calls for. */
  async muster(outlook: Outlook): Promise<readonly Helper[]> {
    if (outlook.unclaimed <= 0) return []
    const wanted = this.workers === undefined ? this.worthHaving(outlook) : this.workers - 1
    this.grow(Math.min(wanted, outlook.unclaimed))
    // A new thread is not heard from during a job, so it would sit idle all through a long one.
    const isLong = outlook.lastMilliseconds > MILLISECONDS_PER_HELPER || this.spent === 0
    if (this.workers !== undefined || isLong) {
      await Promise.all(this.helpers.map(({ settled }) => settled))
    }
    // A thread that nobody asked for must not fail a run that can do without it.
    const failure = this.helpers.find((helper) => helper.failure)?.failure
    if (failure && this.workers !== undefined) throw failure
    return this.helpers.slice(0, wanted)
  }

  private worthHaving({ input, unclaimed, lastMilliseconds }: Outlook): number {
    const bytes = bytesOf(input)
    const foreseen = this.spent > WARM_UP_MILLISECONDS ? unclaimed * lastMilliseconds : 0
    const work = this.spent + foreseen
    const paidFor = Math.max(
      Math.floor(Math.min(work / MILLISECONDS_PER_HELPER, this.cores / 2 - 1)),
      Math.floor(work / MILLISECONDS_PER_CROWDED_HELPER),
      bytes > LARGE_INPUT_BYTES ? 1 : 0,
      this.size,
    )
    const fitting = Math.floor(MEMORY_BYTES / (BYTES_PER_THREAD + COPIES_PER_THREAD * bytes))
    return Math.min(paidFor, Math.max(fitting, 1), this.cores - 1)
  }

  grow(size: number): void {
    while (this.size < size) this.helpers.push(new Helper(this.script))
  }

  /** Stops every thread at once. A later batch starts new ones. */
  async dismiss(): Promise<void> {
    await Promise.all(this.helpers.splice(0).map((helper) => helper.close()))
  }
}
