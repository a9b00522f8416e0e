import { type Batch, checkNumber, checkOptionNames, type Executor } from '@vs/core'
import { BatchRun } from './batch'
import { Crew } from './crew'

export interface ThreadPoolOptions {
  /** The ES module that each thread runs, which calls `serveTasks` from `@vs/workers/thread`. */
  readonly script: string | URL
  /**
   * How many threads compute, the calling one included: 1 starts none. By default a run begins on
   * the calling thread alone, and gets more as it proves long enough to pay for them.
   */
  readonly workers?: number
}

export interface ThreadPool extends Executor {
  /** How many threads it has started, besides the calling one. */
  readonly started: number
  /** Stops the threads and frees their memory. */
  close(): Promise<void>
}

/** An Executor on threads. A task that the threads' Catalog lacks runs on the calling thread. */
export function createThreadPool(options: ThreadPoolOptions): ThreadPool {
  checkOptionNames('createThreadPool', options, ['script', 'workers'])
  const { script, workers } = options
  if (workers !== undefined) checkNumber('workers', workers, { integer: true, min: 1 })
  const crew = new Crew(script, workers)
  const close = () => crew.dismiss()
  // Threads that were asked for start now, while the caller is still getting its data ready.
  crew.grow((workers ?? 1) - 1)
  let turn = Promise.resolve()

  async function runNow<Input extends object, Args, Result>(batch: Batch<Input, Args, Result>) {
    batch.signal?.addEventListener('abort', close)
    try {
      return await new BatchRun(batch, crew).finish()
    } finally {
      batch.signal?.removeEventListener('abort', close)
    }
  }

  return {
    // Batches take turns, so that aborting one cannot stop a thread that another is using.
    run(batch) {
      const results = turn.then(() => runNow(batch))
      turn = results.then(
        () => {},
        () => {},
      )
      return results
    },
    get started() {
      return crew.size
    },
    close,
  }
}
