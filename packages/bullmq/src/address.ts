import { isIP } from 'node:net'
import { InputError } from '@vs/core'
import type { RedisOptions } from 'ioredis'
import type { QueueOptions } from './options'

const REDIS_PORT = 6379

/** Never quotes the URL: in a malformed one, any part may be the password. */
const MALFORMED =
  'The queue URL must be redis://[user:password@]host[:port][/database], or rediss:// for TLS, ' +
  'with special characters in the password percent-encoded.'

export interface Address {
  /** The URL without its credentials, fit to print. */
  readonly label: string
  readonly options: RedisOptions & { db: number }
}

export function parseAddress({ url, password }: QueueOptions): Address {
  try {
    return addressOf(new URL(url), password)
  } catch {
    throw new InputError(MALFORMED)
  }
}

function addressOf(url: URL, password?: string): Address {
  const { protocol, hostname, pathname, search, hash } = url
  const isPlain = /^rediss?:$/.test(protocol) && /^\/?\d*$/.test(pathname + search + hash)
  if (!isPlain || !hostname) throw new URIError()
  const host = hostname.replace(/^\[|\]$/g, '')
  return {
    label: `${protocol}//${url.host}${pathname}`,
    options: {
      host,
      port: Number(url.port || REDIS_PORT),
      db: Number(pathname.slice(1)),
      username: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password) || password,
      ...(protocol === 'rediss:' && { tls: isIP(host) ? {} : { servername: host } }),
    },
  }
}
