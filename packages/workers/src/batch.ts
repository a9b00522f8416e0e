import { type Batch, checkpoint } from '@vs/core'
import { type PackedJob, packJob, unpackOutcome } from '@vs/core/remote'
import type { Crew } from './crew'
import type { Helper } from './helper'
import type { Reply } from './protocol'
import { CAN_SHARE_MEMORY, type SharedInput, shareInput } from './shared-input'

/** While there are threads, their messages wait no longer than this between two jobs. */
const LISTENING_MILLISECONDS = 5

/**
 * One batch under way. The calling thread and its helpers each claim the next job from one counter.
 * Where that counter can be in shared memory, a helper needs one message for the whole batch.
 * Elsewhere it is handed a few jobs at a time.
 */
export class BatchRun<Input extends object, Args, Result> {
  private readonly next = new Int32Array(
    new (CAN_SHARE_MEMORY ? SharedArrayBuffer : ArrayBuffer)(4),
  )
  private readonly results: Result[]
  private readonly helping = new Map<Helper, Promise<void>>()
  private packed?: PackedJob[]
  private finished = 0
  private failure?: { readonly index: number; readonly error: unknown }

  constructor(
    private readonly batch: Batch<Input, Args, Result>,
    private readonly crew: Crew,
  ) {
    this.results = new Array(batch.jobs.length)
  }

  async finish(): Promise<Result[]> {
    await this.workHere()
    await Promise.all(this.helping.values())
    this.batch.signal?.throwIfAborted()
    if (this.failure) throw this.failure.error
    return this.results
  }

  private get unclaimed(): number {
    return this.results.length - Atomics.load(this.next, 0)
  }

  private claim(count = 1): number {
    return Atomics.add(this.next, 0, count)
  }

  private async workHere(): Promise<void> {
    const { task, input, jobs, signal } = this.batch
    let lastMilliseconds = 0
    for (let index = this.claim(); index < jobs.length; index = this.claim()) {
      try {
        await checkpoint(signal, this.crew.size > 0 ? LISTENING_MILLISECONDS : undefined)
        await this.enlist(lastMilliseconds)
        const started = performance.now()
        const { args, seed } = jobs[index]
        this.accept(index, await task.run(input, args, { seed, signal }))
        lastMilliseconds = performance.now() - started
        this.crew.record(lastMilliseconds)
      } catch (error) {
        this.fail(index, error)
      }
    }
  }

  private async enlist(lastMilliseconds: number): Promise<void> {
    const { task, input, jobs } = this.batch
    const helpers = await this.crew.muster({ input, unclaimed: this.unclaimed, lastMilliseconds })
    for (const helper of helpers) {
      if (this.helping.has(helper) || !helper.canRun(task.name)) continue
      this.packed ??= jobs.map((job) => packJob(task, job))
      this.helping.set(helper, this.workThere(helper, await shareInput(input), this.packed))
    }
  }

  private async workThere(helper: Helper, input: SharedInput, jobs: PackedJob[]): Promise<void> {
    try {
      while (this.unclaimed > 0) {
        const count = CAN_SHARE_MEMORY ? 1 : Math.ceil(this.unclaimed / (this.crew.size + 2))
        const first = this.claim(count)
        const work = CAN_SHARE_MEMORY
          ? { first, jobs: jobs.slice(first), next: this.next }
          : { first, jobs: jobs.slice(first, first + count) }
        if (first < jobs.length) await helper.run(input, work, (reply) => this.receive(reply))
      }
    } catch (error) {
      this.fail(-1, error)
      await this.crew.dismiss()
    }
  }

  private receive({ index, outcome }: Reply): void {
    try {
      this.accept(index, unpackOutcome(outcome))
    } catch (error) {
      this.fail(index, error)
    }
  }

  private accept(index: number, result: Result): void {
    this.results[index] = result
    this.batch.onDone?.(++this.finished)
  }

  /** Lets no further job start. The earliest job's error wins, as it would on one thread. */
  private fail(index: number, error: unknown): void {
    Atomics.store(this.next, 0, this.results.length)
    if (!this.failure || index < this.failure.index) this.failure = { index, error }
  }
}
