import { type Batch, checkNumber, checkOptionNames, PluginError } from '@vs/core'
import { type JobOutcome, type PackedJob, packJob, unpackOutcome } from '@vs/core/remote'
import { Helper } from './helper'
import type { ThreadPool, ThreadPoolOptions } from './pool'
import { type SharedInput, shareInput } from './shared-input'

/** A place for one thread. The thread starts with the first job, and again after it has died. */
class Seat {
  helper?: Helper

  constructor(private readonly script: string | URL) {}

  async run(input: SharedInput, job: PackedJob, signal: AbortSignal): Promise<JobOutcome> {
    signal.throwIfAborted()
    const vacate = () => this.vacate()
    signal.addEventListener('abort', vacate)
    try {
      this.helper ??= new Helper(this.script)
      const { helper } = this
      await helper.settled
      signal.throwIfAborted()
      if (helper.failure) throw helper.failure
      if (!helper.canRun(job.task)) throw new PluginError(`No thread has the task "${job.task}".`)
      const outcomes: JobOutcome[] = []
      await helper.run(input, { first: 0, jobs: [job] }, ({ outcome }) => outcomes.push(outcome))
      return outcomes[0]
    } catch (error) {
      await this.vacate()
      signal.throwIfAborted()
      throw error
    } finally {
      signal.removeEventListener('abort', vacate)
    }
  }

  async vacate(): Promise<void> {
    const { helper } = this
    this.helper = undefined
    await helper?.close()
  }
}

/**
 * An Executor that leaves the calling thread free, for a server or a page that must keep answering.
 * The jobs of any number of batches queue for `workers` threads.
 */
export function createBackgroundPool(options: Required<ThreadPoolOptions>): ThreadPool {
  checkOptionNames('createBackgroundPool', options, ['script', 'workers'])
  const length = checkNumber('workers', options.workers, { integer: true, min: 1 })
  const seats = Array.from({ length }, () => new Seat(options.script))
  const free = [...seats]
  const waiting: ((seat: Seat) => void)[] = []
  const running = new Set<AbortController>()

  async function runJob(input: SharedInput, job: PackedJob, signal: AbortSignal) {
    const seat = free.pop() ?? (await new Promise<Seat>((resolve) => waiting.push(resolve)))
    try {
      return await seat.run(input, job, signal)
    } finally {
      const next = waiting.shift()
      if (next) next(seat)
      else free.push(seat)
    }
  }

  async function run<Input extends object, Args, Result>(batch: Batch<Input, Args, Result>) {
    const { task, jobs, signal, onDone } = batch
    const controller = new AbortController()
    const stop = () => controller.abort(signal?.reason)
    signal?.throwIfAborted()
    signal?.addEventListener('abort', stop)
    running.add(controller)
    const results = new Array<Result>(jobs.length)
    let claimed = 0
    let finished = 0
    const feed = async () => {
      for (let index = claimed++; index < jobs.length; index = claimed++) {
        const job = packJob(task, jobs[index])
        const outcome = await runJob(await shareInput(batch.input), job, controller.signal)
        results[index] = unpackOutcome(outcome)
        onDone?.(++finished)
      }
    }
    try {
      await Promise.all(seats.map(feed))
      return results
    } finally {
      controller.abort()
      running.delete(controller)
      signal?.removeEventListener('abort', stop)
    }
  }

  return {
    run,
    get started() {
      return seats.filter(({ helper }) => helper).length
    },
    async close() {
      for (const controller of running) controller.abort()
      await Promise.all(seats.map((seat) => seat.vacate()))
    },
  }
}
