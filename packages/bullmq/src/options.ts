import { checkNumber, checkOptionNames } from '@vs/core'
import { version } from '../package.json'

const HOUR = 3600
/** What is stored for a run is renewed every second, and must outlast a busy spell. */
const SHORTEST_EXPIRY_SECONDS = 10

/** For each piece of code that results depend on: its name in messages, and a version or a hash. */
export type Versions = Readonly<Record<string, string>>

export interface QueueOptions {
  /** `redis://[user:password@]host[:port][/database]`, or `rediss://` for TLS. */
  readonly url: string
  /** For a URL that holds none. */
  readonly password?: string
  /**
   * The code that defines your tasks. A worker refuses a job unless it has each of these versions
   * and this package's. An Executor reuses the results of earlier ones with the same versions, and
   * of none if this is left out: nothing would tell it that a task was edited.
   */
  readonly versions?: Versions
  /** How long the server keeps a result, and an input after its last use. Default: a day. */
  readonly expirySeconds?: number
  /** How long to wait for a silent server or, in a run, for a first worker. Default: 10. */
  readonly patienceSeconds?: number
}

export type Settings = QueueOptions & Required<Omit<QueueOptions, 'password'>>

/** Checks the options that both ends share, and fills in their defaults. */
export function settle(owner: string, options: QueueOptions, ownNames: string[] = []): Settings {
  const names = ['url', 'password', 'versions', 'expirySeconds', 'patienceSeconds']
  checkOptionNames(owner, options, [...names, ...ownNames])
  const { versions, expirySeconds = 24 * HOUR, patienceSeconds = 10 } = options
  return {
    ...options,
    versions: { vs: version, ...versions },
    expirySeconds: checkNumber('expirySeconds', expirySeconds, {
      integer: true,
      min: SHORTEST_EXPIRY_SECONDS,
    }),
    patienceSeconds: checkNumber('patienceSeconds', patienceSeconds, { above: 0, max: 24 * HOUR }),
  }
}
