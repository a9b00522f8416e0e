import { once } from 'node:events'
import { type Batch, contentHash, type Executor, packJob } from '@vs/core'
import type { Redis } from 'ioredis'
import { Client } from './client'
import { type QueueOptions, settle } from './options'
import { encode, keyOf } from './protocol'
import { Server } from './server'
import { startWatchdog } from './watchdog'

/** A batch keeps this many jobs on the queue at most, so that a huge one does not flood it. */
const MOST_JOBS_QUEUED = 1000
/** Workers drop the waiting jobs of a run that has shown no sign of life for this long. */
const LEASE_SECONDS = 5

export interface QueueExecutor extends Executor {
  /** How many jobs so far did not have to run, as the server already held their results. */
  readonly reused: number
  /** Stops the batches under way and disconnects. */
  close(): Promise<void>
}

interface Session {
  readonly server: Server
  readonly client: Client
  /** For leases alone, so that a long upload or download is not taken for a silent server. */
  readonly control: Redis
  /** Part of every job's id: results are shared among the Executors for which it is the same. */
  readonly scope: unknown
}

/** An Executor whose jobs run on the workers of a Redis or Valkey server. */
export async function createQueueExecutor(options: QueueOptions): Promise<QueueExecutor> {
  const server = new Server(settle('createQueueExecutor', options))
  const control = await server.connect()
  const [seconds, microseconds] = await server.ask(control.time())
  const now = Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000)
  const client = new Client(server, await server.connect(), now)
  const scope = options.versions
    ? Object.values(server.settings.versions).sort()
    : crypto.randomUUID()
  const running = new Set<AbortController>()
  let isClosed = false

  return {
    async run(batch) {
      const { signal } = batch
      signal?.throwIfAborted()
      if (isClosed) throw new Error('The queue Executor is closed.')
      const controller = new AbortController()
      const abort = () => controller.abort(signal?.reason)
      const stopped = once(controller.signal, 'abort').then(() =>
        Promise.reject(controller.signal.reason),
      )
      signal?.addEventListener('abort', abort)
      running.add(controller)
      try {
        return await Promise.race([
          stopped,
          runBatch({ server, client, control, scope }, batch, controller),
        ])
      } finally {
        controller.abort()
        running.delete(controller)
        signal?.removeEventListener('abort', abort)
      }
    },
    get reused() {
      return client.reused
    },
    async close() {
      isClosed = true
      for (const controller of running) controller.abort()
      await client.close()
      server.disconnect()
    },
  }
}

async function runBatch<Input extends object, Args, Result>(
  { server, client, control, scope }: Session,
  { task, input, jobs, onDone }: Batch<Input, Args, Result>,
  controller: AbortController,
): Promise<Result[]> {
  const { signal } = controller
  const { versions } = server.settings
  const batch = crypto.randomUUID()
  const lease = keyOf('lease', batch)
  const beat = () => server.ask(control.set(lease, '', 'EX', LEASE_SECONDS))
  const stopWatchdog = startWatchdog(server, {
    beat,
    hasWorkers: () => client.share(input).then(() => client.hasWorkers()),
    fail: (error) => controller.abort(error),
  })
  signal.addEventListener('abort', () => {
    stopWatchdog()
    control.del(lease).catch(() => {})
  })

  const [inputHash] = await Promise.all([client.share(input), beat()])
  const results = new Array<Result>(jobs.length)
  let claimed = 0
  let finished = 0
  const feed = async () => {
    for (let index = claimed++; index < jobs.length; index = claimed++) {
      const packed = packJob(task, jobs[index])
      const id = await contentHash([scope, inputHash, packed])
      const job = encode("A task's arguments", packed).toString('base64')
      const ticket = { versions, input: inputHash, batch, job }
      results[index] = await client.resultOf<Result>(id, task.name, ticket, signal)
      signal.throwIfAborted()
      onDone?.(++finished)
    }
  }
  await Promise.all(Array.from({ length: Math.min(jobs.length, MOST_JOBS_QUEUED) }, feed))
  return results
}
