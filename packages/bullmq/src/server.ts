import { InputError } from '@vs/core'
import { Redis } from 'ioredis'
import { type Address, parseAddress } from './address'
import type { Settings } from './options'

const RECONNECT_MILLISECONDS = 500
const RECONNECT_AND_RESEND = 2
const KEEP_ALIVE_MILLISECONDS = 10_000

/** One Redis server: it opens connections, and words their faults with no credential in them. */
export class Server {
  readonly address: Address
  private readonly connections: Redis[] = []

  constructor(readonly settings: Settings) {
    this.address = parseAddress(settings)
  }

  /** Fails at once if the server cannot be used. Once open, a connection mends itself. */
  async connect(): Promise<Redis> {
    const redis = new Redis({
      ...this.address.options,
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: () => RECONNECT_MILLISECONDS,
      keepAlive: KEEP_ALIVE_MILLISECONDS,
      disconnectTimeout: 0,
      // The ready check asks for INFO, so a server that is still reading its disk is retried instead.
      enableReadyCheck: false,
      reconnectOnError: ({ message }) => message.startsWith('LOADING') && RECONNECT_AND_RESEND,
    })
    this.connections.push(redis)
    await this.prepare(
      new Promise((resolve, reject) => redis.on('error', reject).connect().then(resolve, reject)),
    )
    return redis
  }

  /** Waits for a step of starting up. If it fails or stalls, nothing is left open. */
  async prepare<Answer>(step: Promise<Answer>): Promise<Answer> {
    let timer: NodeJS.Timeout | undefined
    const stall = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, this.settings.patienceSeconds * 1000, this.silence)
    })
    try {
      return await Promise.race([step, stall])
    } catch (error) {
      this.disconnect()
      throw this.fault(error)
    } finally {
      clearTimeout(timer)
    }
  }

  get silence(): Error {
    return new Error(`no answer for ${this.settings.patienceSeconds} s`)
  }

  /** The error to show for one from the client, whose own errors carry the failed command whole. */
  fault(error: unknown): InputError {
    const { message, code } = error as NodeJS.ErrnoException
    // A server repeats the arguments of a command that it does not know, and AUTH may be one.
    // Where in BullMQ's scripts it failed is of no use to anyone.
    const reason = (message || `${code}`).replace(
      /,? with args beginning with.*|\.? script: .*|\.$/s,
      '',
    )
    return new InputError(`Cannot use the queue at ${this.address.label}: ${reason}.`)
  }

  /** Gives the answer to a request, or throws its `fault`. */
  ask<Answer>(request: Promise<Answer>): Promise<Answer> {
    return request.catch((error) => Promise.reject(this.fault(error)))
  }

  disconnect(): void {
    for (const redis of this.connections.splice(0)) redis.disconnect()
  }
}
