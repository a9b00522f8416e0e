import { contentHash } from '@vs/core/remote'
import type { Redis } from 'ioredis'
import { encode, keyOf } from './protocol'
import type { Server } from './server'

/** An input sent this often, with no result in between, is being evicted. */
const MOST_UPLOADS = 5

/** A run's data on the server, sent once and again whenever the server has lost it. */
export class Inputs {
  private readonly hashes = new WeakMap<object, Promise<string>>()
  private readonly uploads = new Map<string, Promise<unknown>>()
  private readonly fruitlessUploads = new Map<string, number>()

  constructor(
    private readonly server: Server,
    private readonly redis: Redis,
  ) {}

  /** Notes that a job on this input has given a result. */
  markUsed(hash: string): void {
    this.fruitlessUploads.delete(hash)
  }

  /** Makes sure that the server holds the input, puts off its expiry, and gives its hash. */
  async share(input: object): Promise<string> {
    if (!this.hashes.has(input)) this.hashes.set(input, contentHash(input))
    const hash = (await this.hashes.get(input)) as string
    if (!this.uploads.has(hash)) {
      const upload = this.upload(hash, input)
      this.uploads.set(
        hash,
        upload.finally(() => this.uploads.delete(hash)),
      )
    }
    await this.uploads.get(hash)
    return hash
  }

  private async upload(hash: string, input: object): Promise<void> {
    const key = keyOf('input', hash)
    const { redis, server } = this
    const { expirySeconds } = server.settings
    if (await server.ask(redis.expire(key, expirySeconds))) return
    const count = (this.fruitlessUploads.get(hash) ?? 0) + 1
    this.fruitlessUploads.set(hash, count)
    if (count > MOST_UPLOADS) {
      this.fruitlessUploads.delete(hash)
      throw server.fault(new Error('it keeps losing the data, and may be short of memory'))
    }
    await server.ask(redis.set(key, encode('The data', input), 'EX', expirySeconds))
  }
}
