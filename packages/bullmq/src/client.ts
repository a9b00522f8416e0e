import { type JobOutcome, unpackOutcome } from '@vs/core/remote'
import { Queue, QueueEvents } from 'bullmq'
import type { Redis } from 'ioredis'
import { Inputs } from './inputs'
import { BULLMQ_OPTIONS, decode, keyOf, PULSE_KEY, QUEUE_NAME, type Ticket } from './protocol'
import type { Server } from './server'

/** Results are kept apart, so that a job which has ended leaves nothing and can be added again. */
const JOB_OPTIONS = { attempts: 3, removeOnComplete: true, removeOnFail: true }
/** An event can be missed, as when the server restarts, so a job is looked at again this often. */
const RECHECK_MILLISECONDS = 10_000
/** Workers drop the waiting jobs of a run that has shown no sign of life for this long. */
const LEASE_SECONDS = 5

/** Our workers fail with a JobOutcome in JSON; BullMQ itself fails a stalled job in words. */
function failureOf(reason: string): JobOutcome {
  if (reason.startsWith('{')) return JSON.parse(reason)
  const message = `The queue gave up on a task whose workers kept dying (${reason}).`
  return { error: { name: 'InputError', message } }
}

/** A run's end of the queue: it stores inputs, adds jobs and fetches their results. */
export class Client {
  /** How many results were on the server before they were asked for. */
  reused = 0
  readonly inputs: Inputs
  private readonly queue: Queue<Ticket>
  private readonly events: QueueEvents
  /** Each ends one job's wait. */
  private readonly waits = new Set<() => void>()

  /**
   * @param control For leases alone, so that a long transfer is not taken for a silent server.
   * @param since The server's time in milliseconds, from which to hear events.
   */
  constructor(
    private readonly server: Server,
    private readonly redis: Redis,
    private readonly control: Redis,
    since: number,
  ) {
    this.inputs = new Inputs(server, redis)
    const shared = { connection: redis, ...BULLMQ_OPTIONS }
    this.queue = new Queue(QUEUE_NAME, { ...shared, defaultJobOptions: JOB_OPTIONS })
    this.events = new QueueEvents(QUEUE_NAME, { ...shared, lastEventId: `${since - 1}-0` })
    // Connections mend themselves, and the watchdog ends a run whose server stays away.
    this.queue.on('error', () => {})
    this.events.on('error', () => {}).setMaxListeners(0)
    // A server that comes back may have lost the jobs.
    redis.on('ready', () => {
      for (const end of [...this.waits]) end()
    })
  }

  /** Adds the job until its result is there. Adding one that the queue still has does nothing. */
  async resultOf<Result>(
    id: string,
    task: string,
    input: object,
    ticket: Ticket,
    stop: AbortSignal,
  ) {
    for (let isFirstLook = true; ; isFirstLook = false) {
      const bytes = await this.server.ask(this.redis.getBuffer(keyOf('result', id)))
      if (bytes && isFirstLook) this.reused++
      if (bytes) {
        this.inputs.markUsed(ticket.input)
        return decode<Result>(bytes)
      }
      stop.throwIfAborted()
      // A worker drops a job whose input or lease the server has lost.
      if (!isFirstLook) await Promise.all([this.inputs.share(input), this.renew(ticket.lease)])
      stop.throwIfAborted()
      const [reason] = await Promise.all([
        this.endOf(id),
        this.server.ask(this.queue.add(task, ticket, { jobId: id })),
      ])
      if (reason !== undefined) return unpackOutcome<Result>(failureOf(reason))
    }
  }

  /** Resolves when it is time to look for the job's result, or with the reason why it failed. */
  private endOf(id: string): Promise<string | undefined> {
    return new Promise((resolve) => {
      const end = (event?: { jobId: string; failedReason?: string }) => {
        clearTimeout(timer)
        this.waits.delete(end)
        this.events.off(`completed:${id}` as 'completed', end).off(`failed:${id}` as 'failed', end)
        resolve(event?.failedReason)
      }
      const timer = setTimeout(end, RECHECK_MILLISECONDS).unref()
      this.waits.add(end)
      this.events.on(`completed:${id}` as 'completed', end).on(`failed:${id}` as 'failed', end)
    })
  }

  renew(lease: string): Promise<unknown> {
    return this.server.ask(this.control.set(keyOf('lease', lease), '', 'EX', LEASE_SECONDS))
  }

  /** Does not wait, since a lease also runs out by itself. */
  release(lease: string): void {
    this.control.del(keyOf('lease', lease)).catch(() => {})
  }

  async hasWorkers(): Promise<boolean> {
    return (await this.server.ask(this.redis.exists(PULSE_KEY))) > 0
  }

  async close(): Promise<void> {
    await Promise.all([this.events.close(), this.queue.close()])
    this.server.disconnect()
  }
}

export async function openClient(server: Server): Promise<Client> {
  const redis = await server.connect()
  const control = await server.connect()
  const [seconds, microseconds] = await server.prepare(control.time())
  const now = Number(seconds) * 1000 + Math.floor(Number(microseconds) / 1000)
  return new Client(server, redis, control, now)
}
