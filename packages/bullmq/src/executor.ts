import type { Batch, Executor } from '@vs/core'
import { contentHash, packJob } from '@vs/core/remote'
import { openClient } from './client'
import { type QueueOptions, settle } from './options'
import { encode } from './protocol'
import { Server } from './server'
import { watch } from './watchdog'

/** A batch keeps this many jobs on the queue at most, so that a huge one does not flood it. */
const MOST_JOBS_QUEUED = 1000

export interface QueueExecutor extends Executor {
  /** How many jobs so far did not have to run, as the server already held their results. */
  readonly reused: number
  /** Stops the batches under way and disconnects. */
  close(): Promise<void>
}

/** An Executor whose jobs run on the workers of a Redis or Valkey server. */
export async function createQueueExecutor(options: QueueOptions): Promise<QueueExecutor> {
  const server = new Server(settle('createQueueExecutor', options))
  const { versions } = server.settings
  const client = await openClient(server)
  const closed = new AbortController()
  // Part of every job's id: results are shared among the Executors for which it is the same.
  const scope = options.versions ? Object.values(versions).sort() : crypto.randomUUID()

  async function runJobs<Input extends object, Args, Result>(
    { task, input, jobs, onDone }: Batch<Input, Args, Result>,
    lease: string,
    stop: AbortSignal,
  ): Promise<Result[]> {
    const [inputHash] = await Promise.all([client.inputs.share(input), client.renew(lease)])
    const results = new Array<Result>(jobs.length)
    let claimed = 0
    let finished = 0
    const feed = async () => {
      for (let index = claimed++; index < jobs.length; index = claimed++) {
        const packed = packJob(task, jobs[index])
        const id = await contentHash([scope, inputHash, packed])
        const job = encode("A task's arguments", packed).toString('base64')
        const ticket = { versions, input: inputHash, lease, job }
        results[index] = await client.resultOf<Result>(id, task.name, input, ticket, stop)
        stop.throwIfAborted()
        onDone?.(++finished)
      }
    }
    await Promise.all(Array.from({ length: Math.min(jobs.length, MOST_JOBS_QUEUED) }, feed))
    return results
  }

  return {
    async run(batch) {
      const ended = new AbortController()
      const stop = AbortSignal.any([closed.signal, ended.signal, batch.signal ?? []].flat())
      stop.throwIfAborted()
      const lease = crypto.randomUUID()
      const signs = {
        beat: () => client.renew(lease),
        hasWorkers: () => client.inputs.share(batch.input).then(() => client.hasWorkers()),
      }
      try {
        return await Promise.race([watch(server, signs, stop), runJobs(batch, lease, stop)])
      } finally {
        ended.abort()
        client.release(lease)
      }
    },
    get reused() {
      return client.reused
    },
    async close() {
      closed.abort(new Error('The queue Executor is closed.'))
      await client.close()
    },
  }
}
