import { hostname } from 'node:os'
import { type Catalog, checkNumber, type Executor, InputError, isInputError } from '@vs/core'
import { type PackedJob, packError, unpackArgs } from '@vs/core/remote'
import { UnrecoverableError, Worker } from 'bullmq'
import type { Redis } from 'ioredis'
import { type QueueOptions, settle, type Versions } from './options'
import {
  BULLMQ_OPTIONS,
  decode,
  encode,
  keyOf,
  PULSE_KEY,
  QUEUE_NAME,
  type Ticket,
} from './protocol'
import { Server } from './server'

/** Inputs kept in memory, so that a few runs can share the workers without fetching theirs anew. */
const INPUTS_KEPT = 3
/** A task that has outlived this many workers is probably what kills them. */
const MOST_STALLS = 3
const STALL_CHECKS_PER_LOCK = 4
const PULSE_MILLISECONDS = 500

export interface QueueWorkerOptions extends QueueOptions {
  /** All that this worker will ever run. A job names a task, never a module. */
  readonly catalog: Catalog
  /**
   * Where tasks compute. Locks are renewed from this thread, so `inlineExecutor` suits only tasks
   * far shorter than `lockSeconds`; `createBackgroundPool` of `@vs/workers` suits any.
   */
  readonly executor: Executor
  /** Jobs taken at once. Default: 1. */
  readonly concurrency?: number
  /** A job goes to another worker once its own has been silent for this long. Default: 10. */
  readonly lockSeconds?: number
  /** Told of failed jobs and of faults of the connection, which the worker outlives. */
  readonly onError?: (error: Error) => void
}

export interface QueueWorker {
  /** The server's URL without its credentials. */
  readonly address: string
  /** Finishes the jobs under way and disconnects. */
  close(): Promise<void>
}

/** Serves the jobs of every queue Executor on the same server and database, until it is closed. */
export async function startQueueWorker(options: QueueWorkerOptions): Promise<QueueWorker> {
  const ownNames = ['catalog', 'executor', 'concurrency', 'lockSeconds', 'onError']
  const server = new Server(settle('startQueueWorker', options, ownNames))
  const { catalog, executor, concurrency = 1, lockSeconds = 10, onError } = options
  if (!catalog || !executor) throw new InputError('A worker needs a catalog and an executor.')
  checkNumber('concurrency', concurrency, { integer: true, min: 1 })
  const lockDuration = Math.ceil(1000 * checkNumber('lockSeconds', lockSeconds, { above: 0 }))

  const connection = await server.connect()
  // Data has its own connection, or a long transfer would hold up the renewal of locks.
  const serve = createService(server, await server.connect(), options)
  const worker = new Worker<Ticket>(
    QUEUE_NAME,
    ({ id = '', data }) =>
      serve(id, data).catch((error) => {
        onError?.(error instanceof Error ? error : new Error(String(error)))
        const Failure = isInputError(error) ? UnrecoverableError : Error
        throw new Failure(JSON.stringify(packError(error)))
      }),
    {
      ...BULLMQ_OPTIONS,
      connection,
      concurrency,
      lockDuration,
      stalledInterval: Math.ceil(lockDuration / STALL_CHECKS_PER_LOCK),
      maxStalledCount: MOST_STALLS,
    },
  )
  worker.on('error', (error) => onError?.(server.fault(error)))
  await server.prepare(worker.waitUntilReady()).catch(async (error) => {
    await worker.close(true)
    throw error
  })
  const pulse = startPulse(connection, lockDuration)
  return {
    address: server.address.label,
    async close() {
      await worker.close(connection.status !== 'ready')
      clearInterval(pulse)
      server.disconnect()
    },
  }
}

/** Shows the runs that a worker is alive, for as long as its locks would last. */
function startPulse(redis: Redis, lockDuration: number): NodeJS.Timeout {
  const beat = () => {
    // Pulses would pile up while the server is away.
    if (redis.status !== 'ready') return
    redis.set(PULSE_KEY, '', 'PX', lockDuration).catch(() => {})
  }
  beat()
  return setInterval(beat, Math.min(PULSE_MILLISECONDS, lockDuration / 2))
}

/** Goes by version and not by name, since a plugin's path may differ between machines. */
function checkVersions(needed: Versions, own: Versions): void {
  const versions = Object.values(own)
  for (const [name, version] of Object.entries(needed)) {
    if (versions.includes(version)) continue
    const found = Object.hasOwn(own, name) ? `has ${own[name]}` : 'was not started with it'
    throw new InputError(
      `A worker on ${hostname()} refused the job: it needs ${name} ${version}, and the worker ${found}.`,
    )
  }
}

/** The function that runs one job and stores its result. */
function createService(server: Server, redis: Redis, { catalog, executor }: QueueWorkerOptions) {
  const { versions, expirySeconds } = server.settings
  const inputs = new Map<string, Promise<object | null>>()

  /** Null if the server has lost it. */
  function inputOf(hash: string): Promise<object | null> {
    const input =
      inputs.get(hash) ??
      server
        .ask(redis.getBuffer(keyOf('input', hash)))
        .then((bytes) => bytes && decode<object>(bytes))
    inputs.delete(hash)
    inputs.set(hash, input)
    const forget = () => inputs.delete(hash)
    input.then((found) => found ?? forget(), forget)
    for (const oldest of [...inputs.keys()].slice(0, -INPUTS_KEPT)) inputs.delete(oldest)
    return input
  }

  return async (id: string, ticket: Ticket): Promise<void> => {
    const key = keyOf('result', id)
    const [isWanted, isDone] = await server.ask(
      Promise.all([redis.exists(keyOf('lease', ticket.lease)), redis.exists(key)]),
    )
    if (isDone || !isWanted) return
    checkVersions(ticket.versions, versions)
    const { task, args, seed } = decode<PackedJob>(Buffer.from(ticket.job, 'base64'))
    const input = await inputOf(ticket.input)
    // The run sees that the job left no result, and sends both again.
    if (!input) return
    const [result] = await executor.run({
      task: catalog.task(task),
      input: input as never,
      jobs: [{ args: unpackArgs(catalog, args) as never, seed }],
    })
    await server.ask(redis.set(key, encode("A task's result", result), 'EX', expirySeconds))
  }
}
