/** What runs and workers agree on. Jobs only point to inputs and results, which expire. */
import { deserialize, serialize } from 'node:v8'
import { InputError } from '@vs/core'
import { trimViews } from '@vs/core/remote'
import type { Versions } from './options'

export const QUEUE_NAME = 'vs'

/** The check asks for INFO, which a user with `-@dangerous` may not. */
export const BULLMQ_OPTIONS = { skipVersionCheck: true }

/** Redis holds no longer string. */
const MOST_MEBIBYTES = 512

/** A job's data. Its id is the hash of all that its result depends on. */
export interface Ticket {
  readonly versions: Versions
  /** The input's content hash. */
  readonly input: string
  /** The job is wanted for as long as its batch renews this lease. */
  readonly lease: string
  /** The encoded PackedJob, in base 64. */
  readonly job: string
}

export const keyOf = (kind: 'input' | 'result' | 'lease', hash: string) => `vs:${kind}:${hash}`

/** Every worker keeps this key from expiring. A frozen or cut-off one may well stay connected. */
export const PULSE_KEY = 'vs:pulse'

/** Unlike JSON, this keeps typed arrays, NaN and infinities. */
export function encode(what: string, value: unknown): Buffer {
  const bytes = serialize(value)
  const mebibytes = Math.ceil(bytes.length / 2 ** 20)
  if (mebibytes < MOST_MEBIBYTES) return bytes
  throw new InputError(`${what} takes ${mebibytes} MiB; a queue holds less than ${MOST_MEBIBYTES}.`)
}

export function decode<Value>(bytes: Buffer): Value {
  return trimViews(deserialize(bytes)) as Value
}
